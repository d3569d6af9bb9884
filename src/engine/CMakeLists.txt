target_sources(sheaf PRIVATE deformer_mirror.cpp engine.cpp live_reload.cpp scene_mirror.cpp)
