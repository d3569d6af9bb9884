sheaf_add_program(sheaf_frame_bench frame/frame_bench.cpp)
sheaf_add_program(sheaf_feature_bench features/feature_bench.cpp)
add_subdirectory(load)
