target_sources(sheaf_gpu_tests PRIVATE
    capture_test.cpp deformation_test.cpp engine_test.cpp input_cases_test.cpp live_test.cpp tier_test.cpp)
add_test(NAME tiers COMMAND sheaf_gpu_tests [tiers])
target_compile_definitions(sheaf_gpu_tests PRIVATE SHEAF_WITH_ASSIMP=$<BOOL:${SHEAF_WITH_ASSIMP}>)
