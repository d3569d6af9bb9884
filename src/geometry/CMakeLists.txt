target_sources(sheaf PRIVATE normals.cpp primitives.cpp tangents.cpp validate.cpp vertices.cpp weld.cpp)
