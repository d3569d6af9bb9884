# sheaf::cad is a plugin like any of a user's: it sees Sheaf's public headers alone. OpenCASCADE is linked only into
# the program sheaf-cad-reader, which the library starts for each file.
set(found OFF)
if(UNIX AND NOT (ANDROID OR EMSCRIPTEN OR IOS))
    find_package(OpenCASCADE CONFIG QUIET)
    if(TARGET TKRWMesh)
        set(found ON)
    endif()
endif()
option(SHEAF_WITH_CAD "Build sheaf::cad, which reads STEP and IGES with OpenCASCADE" ${found})
if(NOT SHEAF_WITH_CAD)
    return()
elseif(NOT found)
    message(FATAL_ERROR "SHEAF_WITH_CAD needs OpenCASCADE 7.6 or later, and a system with posix_spawn")
endif()
find_package(glm CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Version 7.8 renamed the libraries of the formats.
set(opencascade TKernel TKMath TKG2d TKG3d TKGeomBase TKBRep TKTopAlgo TKPrim TKMesh
    TKCDF TKLCAF TKXCAF TKXSBase TKRWMesh)
if(TARGET TKDESTEP)
    list(APPEND opencascade TKDESTEP TKDEIGES)
else()
    list(APPEND opencascade TKSTEP TKSTEPBase TKIGES TKXDESTEP TKXDEIGES)
endif()
# Their targets also name all that they were built with, which shared libraries find by themselves.
if(OpenCASCADE_BUILD_SHARED_LIBS)
    list(TRANSFORM opencascade REPLACE ".+" "$<TARGET_LINKER_FILE:\\0>")
endif()
add_library(sheaf_opencascade INTERFACE)
target_include_directories(sheaf_opencascade SYSTEM INTERFACE ${OpenCASCADE_INCLUDE_DIR})
target_link_libraries(sheaf_opencascade INTERFACE ${opencascade})
# The iterators of version 7.6 derive from std::iterator, and Clang reports that wherever they are used.
target_compile_options(sheaf_opencascade INTERFACE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-deprecated-declarations>)

add_executable(sheaf_cad_reader
    reader/assembly.cpp reader/document.cpp reader/main.cpp reader/part_files.cpp reader/shapes.cpp reader/watchdog.cpp)
add_executable(sheaf::cad_reader ALIAS sheaf_cad_reader)
sheaf_configure_target(sheaf_cad_reader)
set_target_properties(sheaf_cad_reader PROPERTIES
    OUTPUT_NAME sheaf-cad-reader EXPORT_NAME cad_reader INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(sheaf_cad_reader PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sheaf_cad_reader PRIVATE sheaf_opencascade glm::glm Threads::Threads)
# That check opens a pipe, and the reader gives up its right to.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*undefined")
    target_compile_options(sheaf_cad_reader PRIVATE -fno-sanitize=vptr)
endif()

add_library(sheaf_cad loader/cad_loader.cpp loader/model_builder.cpp loader/reader_process.cpp)
add_library(sheaf::cad ALIAS sheaf_cad)
sheaf_configure_target(sheaf_cad)
set_target_properties(sheaf_cad PROPERTIES
    EXPORT_NAME cad
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(sheaf_cad PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
target_include_directories(sheaf_cad
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sheaf_cad PUBLIC sheaf::sheaf)
# Whatever links the library learns where the reader is, wherever the package has been moved to.
target_compile_definitions(sheaf_cad INTERFACE
    $<BUILD_INTERFACE:SHEAF_CAD_READER="$<TARGET_FILE:sheaf_cad_reader>">
    $<INSTALL_INTERFACE:SHEAF_CAD_READER="$<TARGET_FILE:sheaf::cad_reader>">)
add_dependencies(sheaf_cad sheaf_cad_reader)

if(SHEAF_INSTALL)
    install(TARGETS sheaf_cad sheaf_cad_reader EXPORT sheaf-targets)
    install(DIRECTORY include/sheaf TYPE INCLUDE)
endif()
if(SHEAF_BUILD_TESTS)
    sheaf_add_program(sheaf_cad_tests tests/cad_test.cpp tests/damage_test.cpp tests/sample_files.cpp)
    target_link_libraries(sheaf_cad_tests PRIVATE sheaf::cad sheaf_test_support sheaf_opencascade)
    add_test(NAME cad COMMAND sheaf_cad_tests)
endif()
