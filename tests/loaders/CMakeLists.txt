target_sources(sheaf_cpu_tests PRIVATE image_test.cpp material_test.cpp model_test.cpp)
target_sources(sheaf_cpu_tests PRIVATE obj_test.cpp ply_stl_test.cpp)
if(SHEAF_WITH_ASSIMP)
    target_sources(sheaf_cpu_tests PRIVATE assimp_test.cpp cut_files_test.cpp)
endif()
if(SHEAF_WITH_ASSIMP AND UNIX)
    target_sources(sheaf_cpu_tests PRIVATE isolation_test.cpp)
endif()
target_sources(sheaf_cpu_tests PRIVATE gltf_geometry_test.cpp gltf_scene_test.cpp opengex_test.cpp)

# The glTF tests compress their own data, and know which codecs the library has.
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(sheaf_cpu_tests PRIVATE meshoptimizer::meshoptimizer)
set_property(SOURCE gltf_geometry_test.cpp gltf_scene_test.cpp TARGET_DIRECTORY sheaf_cpu_tests
    APPEND PROPERTY COMPILE_DEFINITIONS
    SHEAF_WITH_DRACO=$<BOOL:${SHEAF_WITH_DRACO}> SHEAF_WITH_WEBP=$<BOOL:${SHEAF_WITH_WEBP}>)
target_sources(sheaf_cpu_tests PRIVATE udim_test.cpp ../scene/subject_test.cpp)
add_subdirectory(fbx)
