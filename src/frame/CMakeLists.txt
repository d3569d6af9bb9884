target_sources(sheaf PRIVATE
    bloom_pass.cpp brdf_table.cpp cube_map.cpp environment_light.cpp environment_map.cpp frame_renderer.cpp frustum.cpp
    light_grid.cpp lighting.cpp occlusion_pass.cpp output_passes.cpp render_surface.cpp screen_pass.cpp shadow_atlas.cpp
    shadow_pass.cpp shadow_views.cpp straight_alpha.cpp studio.cpp
    validation.cpp)
