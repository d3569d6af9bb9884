sheaf_add_program(sheaf_frame_bench frame/frame_bench.cpp)
add_subdirectory(load)
