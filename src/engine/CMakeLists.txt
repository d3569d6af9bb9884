target_sources(sheaf PRIVATE engine.cpp scene_mirror.cpp)
