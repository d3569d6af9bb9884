target_sources(sheaf_gpu_tests PRIVATE
    depth_range_test.cpp light_test.cpp material_test.cpp picture_test.cpp reference_picture_test.cpp
    reference_scenes.cpp shadow_test.cpp)
