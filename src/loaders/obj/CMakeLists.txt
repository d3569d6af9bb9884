target_sources(sheaf PRIVATE mtl_parser.cpp obj_loader.cpp obj_meshes.cpp obj_parser.cpp)
