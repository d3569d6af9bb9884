target_sources(sheaf_gpu_tests PRIVATE light_test.cpp material_test.cpp picture_test.cpp shadow_test.cpp)
