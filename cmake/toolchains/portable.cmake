# Programs for any x86-64 Linux: conda-forge's compiler, which ./dev installs with the C library of 2012.
set(portable ${CMAKE_CURRENT_LIST_DIR}/../../build/conda/portable)
set(CMAKE_C_COMPILER ${portable}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${portable}/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed")
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries_only.cmake)
