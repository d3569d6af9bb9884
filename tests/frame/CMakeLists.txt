target_sources(sheaf_gpu_tests PRIVATE
    animated_material_test.cpp depth_range_test.cpp light_test.cpp material_test.cpp pass_test.cpp picture_test.cpp
    reference_picture_test.cpp reference_scenes.cpp resolve_test.cpp shadow_test.cpp translucency_test.cpp view_test.cpp
    refinement_test.cpp traced_light_test.cpp occlusion_test.cpp sized_light_test.cpp soft_shadow_test.cpp
    background_test.cpp environment_test.cpp exposure_test.cpp lightmap_test.cpp validation_test.cpp
    temporal_test.cpp)
