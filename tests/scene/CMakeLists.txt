target_sources(sheaf_cpu_tests PRIVATE animation_test.cpp scene_test.cpp)
