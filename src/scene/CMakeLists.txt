target_sources(sheaf PRIVATE
    animated_properties.cpp camera.cpp camera_controller.cpp curve_sampling.cpp pose_blender.cpp posing.cpp scene.cpp
    scene_animation.cpp scene_geometry.cpp scene_models.cpp scene_objects.cpp scene_queries.cpp scene_state.cpp
    scene_styles.cpp)
add_subdirectory(framing)
