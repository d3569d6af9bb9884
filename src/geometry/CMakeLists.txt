target_sources(sheaf PRIVATE normals.cpp tangents.cpp validate.cpp vertices.cpp weld.cpp)
