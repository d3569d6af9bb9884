target_sources(sheaf PRIVATE deformation.cpp normals.cpp primitives.cpp tangents.cpp validate.cpp vertices.cpp weld.cpp)
