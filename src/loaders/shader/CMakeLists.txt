target_sources(sheaf PRIVATE shader_loader.cpp)
