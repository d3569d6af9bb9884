target_sources(sheaf PRIVATE accessor.cpp animation_pointers.cpp animations.cpp asset.cpp geometries.cpp
    gltf_loader.cpp material_sources.cpp materials.cpp meshopt.cpp meshopt_attributes.cpp scene.cpp uri.cpp
    vertices.cpp)

find_package(draco CONFIG QUIET)
option(SHEAF_WITH_DRACO "Read glTF meshes compressed with Draco" ${draco_FOUND})
if(SHEAF_WITH_DRACO)
    find_package(draco CONFIG REQUIRED)
    sheaf_link_private(draco draco::draco)
    target_sources(sheaf PRIVATE draco.cpp)
endif()
