target_sources(sheaf_cpu_tests PRIVATE image_test.cpp material_test.cpp model_test.cpp)
