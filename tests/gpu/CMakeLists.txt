find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
target_sources(sheaf_gpu_tests PRIVATE
    gl/host_context_test.cpp gl/out_of_memory_test.cpp gl/shared_depth_test.cpp pipeline_test.cpp renderer_test.cpp)
target_link_libraries(sheaf_gpu_tests PRIVATE OpenGL::OpenGL OpenGL::EGL)
