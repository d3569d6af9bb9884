# The CPU tests run in Node.js, and the rendering tests in a browser. Neither has threads.
# They keep to the 64 kB of stack that a program gets by default, and check that.
set(common -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sEXIT_RUNTIME -O1 -sSTACK_OVERFLOW_CHECK=2 --profiling-funcs)
target_link_options(sheaf_cpu_tests PRIVATE ${common} -sNODERAWFS)
add_test(NAME cpu COMMAND sheaf_cpu_tests ~[threads])

target_link_options(sheaf_gpu_tests PRIVATE ${common} -sENVIRONMENT=web,worker -sEXPORTED_RUNTIME_METHODS=ENV
    "SHELL:--embed-file ${PROJECT_SOURCE_DIR}/tests/data@${SHEAF_TEST_DATA}")

# These need playwright-core, which ./dev installs into the build folder.
find_program(SHEAF_NODE node REQUIRED)
find_program(SHEAF_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
set(SHEAF_NATIVE_COMMAND ${PROJECT_SOURCE_DIR}/build/release/sheaf CACHE FILEPATH "Draws what the viewer is compared with")
add_test(NAME gpu_webgl COMMAND ${SHEAF_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/rendering_tests.mjs --use-colour no "~[threads]~[.]")
add_test(NAME viewer COMMAND ${SHEAF_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/viewer_test.mjs)
set_tests_properties(gpu_webgl viewer PROPERTIES WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    ENVIRONMENT "CHROMIUM=${SHEAF_CHROMIUM};SHEAF_COMMAND=${SHEAF_NATIVE_COMMAND}")
