target_sources(sheaf_gpu_tests PRIVATE
    compressed_texture_test.cpp device_memory_test.cpp effect_test.cpp following_test.cpp mesh_render_manager_test.cpp
    triangle_cull_test.cpp visibility_test.cpp)
target_sources(sheaf_cpu_tests PRIVATE cap_batching_test.cpp programs_test.cpp recorded_frame_test.cpp recorded_text_test.cpp)
# These ask about single rays, which the public API cannot, and a shared library hides what can.
if(NOT BUILD_SHARED_LIBS)
    target_sources(sheaf_gpu_tests PRIVATE ray_hits_test.cpp ray_surfaces_test.cpp)
    # Both programs get these, since clang-tidy reads the whole folder with the flags of its first file.
    foreach(program sheaf_cpu_tests sheaf_gpu_tests)
        target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    endforeach()
endif()
