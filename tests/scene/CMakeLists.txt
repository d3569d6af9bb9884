target_sources(sheaf_cpu_tests PRIVATE scene_test.cpp)
