# The runs of the two test programs, each in its own surroundings.
add_test(NAME cpu COMMAND sheaf_cpu_tests)

# The rendering tests run on every tier, both along the paths that a GPU takes and along those of a software driver. Mesa
# is told to hide what a device of that tier would lack.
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

add_test(NAME tiers COMMAND sheaf_gpu_tests [tiers])
# A sanitizer keeps its own heap, which the soak cannot measure.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME soak COMMAND sheaf_gpu_tests [soak])
endif()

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
