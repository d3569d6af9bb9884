target_sources(sheaf PRIVATE mesh_loader.cpp)
