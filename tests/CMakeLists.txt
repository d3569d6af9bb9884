find_package(Catch2 CONFIG REQUIRED)

# Each folder here adds its files to these. Tests use the public API, so they run against a shared build too.
add_library(sheaf_test_support STATIC support/main.cpp support/rendering.cpp support/scratch_folder.cpp)
sheaf_configure_target(sheaf_test_support)
target_link_libraries(sheaf_test_support PUBLIC sheaf::sheaf Catch2::Catch2)
# Optimising the tests would take far longer than running them.
target_compile_options(sheaf_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# The second has loaders/build_options.hpp, which says what the build can read and write.
target_include_directories(sheaf_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/src)
target_compile_definitions(sheaf_test_support PUBLIC
    SHEAF_CATCH_VERSION=${Catch2_VERSION_MAJOR} SHEAF_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

sheaf_add_program(sheaf_cpu_tests support/allocations.cpp)
target_link_libraries(sheaf_cpu_tests PRIVATE sheaf_test_support)
add_test(NAME cpu COMMAND sheaf_cpu_tests)

# The rendering tests run on every tier, both along the paths that a GPU takes and along those of a software driver. Mesa
# is told to hide what a device of that tier would lack.
sheaf_add_program(sheaf_gpu_tests)
target_link_libraries(sheaf_gpu_tests PRIVATE sheaf_test_support)
set(hidden base_instance clip_control compute_shader draw_indirect multi_draw_indirect shader_storage_buffer_object
    shading_language_420pack)
list(JOIN hidden " -GL_ARB_" hidden)
set(limits_3.3 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 "MESA_EXTENSION_OVERRIDE=-GL_ARB_${hidden}")
set(limits_es3.0 MESA_GLES_VERSION_OVERRIDE=3.0
    "MESA_EXTENSION_OVERRIDE=-GL_EXT_base_instance -GL_EXT_clip_control -GL_OES_texture_float_linear -GL_OES_draw_buffers_indexed")
# llvmpipe spends a third of a run on optimising shaders that draw a few pixels. One tier runs as users have it.
list(APPEND limits_3.3 GALLIVM_PERF=nopt)
list(APPEND limits_es3.0 GALLIVM_PERF=nopt)
foreach(tier 4.5 3.3 es3.0)
    add_test(NAME gpu_${tier} COMMAND sheaf_gpu_tests)
    add_test(NAME gpu_${tier}_software COMMAND sheaf_gpu_tests)
    set(environment SHEAF_GL=${tier} ${limits_${tier}})
    set_tests_properties(gpu_${tier} PROPERTIES ENVIRONMENT "${environment};SHEAF_SOFTWARE_PATHS=0")
    set_tests_properties(gpu_${tier}_software PROPERTIES ENVIRONMENT "${environment};SHEAF_SOFTWARE_PATHS=1")
endforeach()

# Everything again with no threads, as on the web.
foreach(kind cpu gpu)
    add_test(NAME ${kind}_no_threads COMMAND sheaf_${kind}_tests)
    set_tests_properties(${kind}_no_threads PROPERTIES ENVIRONMENT SHEAF_THREADS=0)
endforeach()

# Everything again where numbers are written as 1.234,5.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME make_locale COMMAND localedef -i de_DE -f UTF-8 ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
    set_tests_properties(make_locale PROPERTIES FIXTURES_SETUP locale)
    foreach(kind cpu gpu)
        add_test(NAME ${kind}_decimal_comma COMMAND sheaf_${kind}_tests)
        set_tests_properties(${kind}_decimal_comma PROPERTIES FIXTURES_REQUIRED locale
            ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR};SHEAF_TEST_LOCALE=de_DE.UTF-8")
    endforeach()
endif()

foreach(layer core geometry resource loaders gpu batch frame scene engine)
    add_subdirectory(${layer})
endforeach()
add_subdirectory(fuzz)
if(NOT CMAKE_UNITY_BUILD)
    add_subdirectory(manual)
endif()
if(SHEAF_BUILD_CLI AND UNIX)
    add_subdirectory(cli)
endif()
