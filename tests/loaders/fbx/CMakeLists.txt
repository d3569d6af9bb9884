target_sources(sheaf_cpu_tests PRIVATE animation_test.cpp file_test.cpp material_test.cpp mesh_test.cpp node_test.cpp)
