target_sources(sheaf PRIVATE deformer_mirror.cpp engine.cpp scene_mirror.cpp)
