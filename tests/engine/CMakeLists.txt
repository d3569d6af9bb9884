target_sources(sheaf_gpu_tests PRIVATE
    capture_test.cpp deformation_test.cpp engine_test.cpp input_cases_test.cpp live_test.cpp long_use_test.cpp
    style_test.cpp tier_test.cpp)
if(UNIX)
    target_sources(sheaf_gpu_tests PRIVATE fork_test.cpp)
endif()
add_test(NAME tiers COMMAND sheaf_gpu_tests [tiers])
# A sanitizer keeps its own heap, which the soak cannot measure.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME soak COMMAND sheaf_gpu_tests [soak])
endif()
