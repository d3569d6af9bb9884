target_sources(sheaf_gpu_tests PRIVATE
    capture_test.cpp deformation_test.cpp engine_test.cpp input_cases_test.cpp live_test.cpp tier_test.cpp)
add_test(NAME tiers COMMAND sheaf_gpu_tests [tiers])
set_property(SOURCE input_cases_test.cpp TARGET_DIRECTORY sheaf_gpu_tests
    PROPERTY COMPILE_DEFINITIONS SHEAF_WITH_ASSIMP=$<BOOL:${SHEAF_WITH_ASSIMP}>)
