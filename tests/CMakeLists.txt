find_package(Catch2 CONFIG REQUIRED)

# Each folder here adds its files to these. Tests use the public API, so they run against a shared build too.
add_library(sheaf_test_support STATIC support/main.cpp support/rendering.cpp support/scratch_folder.cpp)
sheaf_configure_target(sheaf_test_support)
target_link_libraries(sheaf_test_support PUBLIC sheaf::sheaf Catch2::Catch2)
# Optimising the tests would take far longer than running them.
target_compile_options(sheaf_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# The second has loaders/build_options.hpp, which says what the build can read and write.
target_include_directories(sheaf_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/src)
set(SHEAF_TEST_DATA ${CMAKE_CURRENT_SOURCE_DIR}/data CACHE STRING "Where the tests will find the folder tests/data")
target_compile_definitions(sheaf_test_support PUBLIC
    SHEAF_CATCH_VERSION=${Catch2_VERSION_MAJOR} SHEAF_TEST_DATA="${SHEAF_TEST_DATA}")

sheaf_add_program(sheaf_cpu_tests support/allocations.cpp)
target_link_libraries(sheaf_cpu_tests PRIVATE sheaf_test_support)
sheaf_add_program(sheaf_gpu_tests)
target_link_libraries(sheaf_gpu_tests PRIVATE sheaf_test_support)

if(EMSCRIPTEN)
    add_subdirectory(web)
else()
    include(runs.cmake)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(drivers)
endif()

foreach(layer core geometry resource loaders gpu batch frame scene engine)
    add_subdirectory(${layer})
endforeach()
add_subdirectory(fuzz)
if(NOT CMAKE_UNITY_BUILD)
    add_subdirectory(manual)
endif()
if(SHEAF_BUILD_CLI)
    add_subdirectory(cli)
endif()
