find_package(Catch2 CONFIG REQUIRED)

# Each folder here adds its files to these. Tests use the public API, so they run against a shared build too.
add_library(sheaf_test_support STATIC support/main.cpp support/scratch_folder.cpp)
sheaf_configure_target(sheaf_test_support)
target_link_libraries(sheaf_test_support PUBLIC sheaf::sheaf Catch2::Catch2)
target_include_directories(sheaf_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(sheaf_test_support PUBLIC
    SHEAF_CATCH_VERSION=${Catch2_VERSION_MAJOR} SHEAF_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

sheaf_add_program(sheaf_cpu_tests)
target_link_libraries(sheaf_cpu_tests PRIVATE sheaf_test_support)
add_test(NAME cpu COMMAND sheaf_cpu_tests)

foreach(layer core geometry resource loaders)
    add_subdirectory(${layer})
endforeach()
