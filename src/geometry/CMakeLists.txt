target_sources(sheaf PRIVATE
    clusters.cpp deformation.cpp fans.cpp normals.cpp primitives.cpp simplification.cpp surface_fit.cpp tangents.cpp
    validate.cpp vertices.cpp weld.cpp)

find_package(meshoptimizer CONFIG REQUIRED)
sheaf_link_private(meshoptimizer meshoptimizer::meshoptimizer)
