# The rendering tests on other drivers. They run only with `ctest -C drivers`, after ./dev has installed those.
set(installed ${PROJECT_SOURCE_DIR}/build)
set(shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders)

# add_driver_run(NAME VARIABLE=VALUE...). SHEAF_TEST_DRIVER is a part of the driver's name, and tests_on_NAME may
# be a filter.
function(add_driver_run name)
    add_test(NAME driver_${name} COMMAND sheaf_gpu_tests ${tests_on_${name}} CONFIGURATIONS drivers)
    set_tests_properties(driver_${name} PROPERTIES ENVIRONMENT "XDG_RUNTIME_DIR=${CMAKE_CURRENT_BINARY_DIR};${ARGN}")
endfunction()

# Under Zink, the lavapipe of Mesa 22.3 crashes in the test of lit trails, and on the lower tiers in that of lit smoke too.
set(tests_on_zink "~[.]~A mark is lit and shadowed*")
add_driver_run(zink SHEAF_TEST_DRIVER=zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 SHEAF_GL=4.5
    SHEAF_SOFTWARE_PATHS=0)

# Mesa writes out each shader that it is given, here along both kinds of path and in both dialects. conda-forge's has no ES.
set(dump SHEAF_TEST_DRIVER=llvmpipe MESA_SHADER_DUMP_PATH=${shaders})
add_driver_run(mesa_26 ${dump} LD_LIBRARY_PATH=${installed}/conda/mesa/lib SHEAF_GL=4.5 SHEAF_SOFTWARE_PATHS=1
    # Two versions of Mesa that share a cache resize it under each other.
    MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa_26_cache)
add_driver_run(mesa_es ${dump} SHEAF_GL=es3.0 SHEAF_SOFTWARE_PATHS=0 GALLIVM_PERF=nopt)
add_test(NAME driver_no_shaders COMMAND sh -c "rm -rf '${shaders}' && mkdir '${shaders}'" CONFIGURATIONS drivers)
add_test(NAME driver_glslang COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_shaders ${shaders} CONFIGURATIONS drivers)
set_tests_properties(driver_no_shaders PROPERTIES FIXTURES_SETUP empty_folder)
set_tests_properties(driver_mesa_26 driver_mesa_es PROPERTIES FIXTURES_REQUIRED empty_folder FIXTURES_SETUP shaders)
set_tests_properties(driver_glslang PROPERTIES FIXTURES_REQUIRED shaders)

# Chromium's build of ANGLE exports a C++ runtime of its own, which must not take the place of ours.
add_driver_run(angle SHEAF_TEST_DRIVER=ANGLE LD_LIBRARY_PATH=${installed}/angle LD_PRELOAD=libstdc++.so.6
    ANGLE_DEFAULT_PLATFORM=vulkan SHEAF_GL=es3.0 SHEAF_SOFTWARE_PATHS=0)
# Debian may withdraw the last package that has ANGLE. The summary then lists this run as disabled.
if(NOT EXISTS ${installed}/angle/libEGL.so.1)
    set_tests_properties(driver_angle PROPERTIES DISABLED ON)
endif()
