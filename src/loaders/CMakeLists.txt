find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(sheaf PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
find_package(simdjson CONFIG REQUIRED)
sheaf_link_private(simdjson simdjson::simdjson)
target_sources(sheaf PRIVATE builtin_loaders.cpp json/json_syntax.cpp json/json_value.cpp json/json_writing.cpp)

add_subdirectory(image)
add_subdirectory(material)
add_subdirectory(mesh)
add_subdirectory(model)
add_subdirectory(shader)
add_subdirectory(gltf)
add_subdirectory(opengex)
add_subdirectory(webp)
add_subdirectory(common)
add_subdirectory(fbx)
add_subdirectory(obj)
add_subdirectory(ply)
add_subdirectory(stl)
if(SHEAF_WITH_ASSIMP)
    add_subdirectory(isolation)
    add_subdirectory(assimp)
endif()

set_property(SOURCE builtin_loaders.cpp gltf/gltf_loader.cpp gltf/materials.cpp gltf/vertices.cpp
    TARGET_DIRECTORY sheaf APPEND PROPERTY COMPILE_DEFINITIONS
    SHEAF_WITH_ASSIMP=$<BOOL:${SHEAF_WITH_ASSIMP}>
    SHEAF_WITH_DRACO=$<BOOL:${SHEAF_WITH_DRACO}> SHEAF_WITH_WEBP=$<BOOL:${SHEAF_WITH_WEBP}>)
