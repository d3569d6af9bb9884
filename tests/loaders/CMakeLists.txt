target_sources(sheaf_cpu_tests PRIVATE image_test.cpp)
