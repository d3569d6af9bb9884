target_sources(sheaf_cpu_tests PRIVATE
    gltf_geometry_test.cpp gltf_meshopt_test.cpp gltf_pointer_test.cpp gltf_scene_test.cpp)

# They compress their own data.
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(sheaf_cpu_tests PRIVATE meshoptimizer::meshoptimizer)
