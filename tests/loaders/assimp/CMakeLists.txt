target_sources(sheaf_cpu_tests PRIVATE
    assimp_test.cpp collada_test.cpp cut_files_test.cpp map_coordinates_test.cpp x_test.cpp)
if(UNIX)
    target_sources(sheaf_cpu_tests PRIVATE isolation_test.cpp)
endif()
