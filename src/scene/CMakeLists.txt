target_sources(sheaf PRIVATE camera.cpp scene.cpp scene_objects.cpp scene_queries.cpp scene_state.cpp)
