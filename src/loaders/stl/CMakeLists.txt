target_sources(sheaf PRIVATE stl_loader.cpp stl_parser.cpp)
