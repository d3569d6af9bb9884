target_sources(sheaf_cpu_tests PRIVATE parallel_test.cpp transform_test.cpp)
