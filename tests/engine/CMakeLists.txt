target_sources(sheaf_gpu_tests PRIVATE
    capture_test.cpp deformation_test.cpp engine_test.cpp input_cases_test.cpp live_test.cpp long_use_test.cpp
    style_test.cpp tier_test.cpp)
if(UNIX AND NOT EMSCRIPTEN)
    target_sources(sheaf_gpu_tests PRIVATE fork_test.cpp)
endif()
