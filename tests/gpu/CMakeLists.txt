target_sources(sheaf_gpu_tests PRIVATE renderer_test.cpp)
