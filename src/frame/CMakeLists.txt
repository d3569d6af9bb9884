target_sources(sheaf PRIVATE
    bloom_pass.cpp brdf_table.cpp cube_map.cpp data_pass.cpp depth_slices.cpp environment_light.cpp environment_map.cpp
    frame_renderer.cpp frustum.cpp light_grid.cpp lighting.cpp motion_blur_pass.cpp occlusion_pass.cpp output_passes.cpp
    pass_timer.cpp readback.cpp render_surface.cpp screen_pass.cpp shadow_atlas.cpp shadow_pass.cpp shadow_views.cpp
    straight_alpha.cpp studio.cpp validation.cpp view.cpp)
