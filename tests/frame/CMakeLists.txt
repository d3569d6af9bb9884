target_sources(sheaf_gpu_tests PRIVATE
    animated_material_test.cpp depth_range_test.cpp light_test.cpp material_test.cpp pass_test.cpp picture_test.cpp
    reference_picture_test.cpp reference_scenes.cpp resolve_test.cpp shadow_test.cpp translucency_test.cpp view_test.cpp
    refinement_test.cpp traced_light_test.cpp)
