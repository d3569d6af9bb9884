# Clang with libc++, the standard library of Apple's systems, Android and the web.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
# As in MSVC's library, no iterator is then a pointer, and headers bring in fewer others.
string(JOIN " " CMAKE_CXX_FLAGS_INIT -stdlib=libc++ -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
    -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES)
# llvmpipe registers its code as GCC's unwinder expects, and LLVM's would complain.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--push-state,--no-as-needed -lgcc_s -Wl,--pop-state")
