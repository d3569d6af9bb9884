target_sources(sheaf_gpu_tests PRIVATE pipeline_test.cpp renderer_test.cpp)

# This stands devices of its own before Sheaf, which the public API cannot, and a shared library hides what can.
if(NOT BUILD_SHARED_LIBS)
    target_sources(sheaf_gpu_tests PRIVATE gl/device_choice_test.cpp)
endif()

# The tests that play an application need a window of their own, and their own copy of glad.
if(SHEAF_WITH_EGL)
    find_package(OpenGL REQUIRED COMPONENTS EGL)
    target_sources(sheaf_gpu_tests PRIVATE gl/egl_window.cpp)
    target_link_libraries(sheaf_gpu_tests PRIVATE OpenGL::EGL)
elseif(WIN32)
    target_sources(sheaf_gpu_tests PRIVATE gl/wgl_window.cpp)
    target_link_libraries(sheaf_gpu_tests PRIVATE opengl32)
endif()
if(SHEAF_WITH_EGL OR WIN32)
    set(glad ${PROJECT_SOURCE_DIR}/src/gpu/gl/glad)
    target_sources(sheaf_gpu_tests PRIVATE gl/driver_quirks_test.cpp gl/host_context_test.cpp gl/out_of_memory_test.cpp
        gl/shared_depth_test.cpp ${glad}/src/gl.c)
    target_include_directories(sheaf_gpu_tests SYSTEM PRIVATE ${glad}/include)
endif()

if(SHEAF_BUILD_VIEWER AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(glfw3 CONFIG REQUIRED)
    sheaf_add_program(sheaf_window_tests glfw/beside_window_test.cpp)
    target_link_libraries(sheaf_window_tests PRIVATE sheaf_test_support glfw)
    add_test(NAME beside_window COMMAND xvfb-run -a $<TARGET_FILE:sheaf_window_tests>)
    set_tests_properties(beside_window PROPERTIES RESOURCE_LOCK display)
endif()
