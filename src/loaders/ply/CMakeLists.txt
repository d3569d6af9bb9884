target_sources(sheaf PRIVATE ply_body.cpp ply_header.cpp ply_loader.cpp ply_records.cpp)
