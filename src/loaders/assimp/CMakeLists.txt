find_package(assimp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
sheaf_link_private(assimp assimp::assimp)
sheaf_link_private(pugixml pugixml::pugixml)
sheaf_link_private(ZLIB ZLIB::ZLIB)
target_sources(sheaf PRIVATE
    assimp_loader.cpp file_bridge.cpp format_traits.cpp import_animations.cpp import_lights.cpp import_materials.cpp
    import_meshes.cpp scene_import.cpp)
include(own_parsers.cmake)
target_sources(sheaf PRIVATE ${SHEAF_PARSERS_BEFORE_ASSIMP})
