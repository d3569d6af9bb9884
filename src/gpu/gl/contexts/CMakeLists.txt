target_sources(sheaf PRIVATE context.cpp headless.cpp host_context.cpp own_context.cpp)

if(EMSCRIPTEN)
    target_link_options(sheaf INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
    target_sources(sheaf PRIVATE webgl_devices.cpp webgl_functions.cpp)
    return()
endif()
target_sources(sheaf PRIVATE unlisted_functions.cpp)

# These systems have a way of their own to render with no display. EGL, which there means ANGLE, can take its place.
if(WIN32 OR CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    option(SHEAF_WITH_EGL "Render with no display, through EGL" OFF)
endif()
find_package(OpenGL QUIET COMPONENTS EGL)
sheaf_use_library(EGL OPTION "Render with no display, through EGL" PACKAGE "OpenGL COMPONENTS EGL" TARGETS OpenGL::EGL
    HEADER EGL/egl.h LIBRARY EGL libEGL SOURCES egl_context.cpp egl_devices.cpp glx_context.cpp)

if(SHEAF_WITH_EGL)
    target_link_libraries(sheaf PRIVATE ${CMAKE_DL_LIBS})
elseif(WIN32)
    target_sources(sheaf PRIVATE wgl_devices.cpp)
    target_link_libraries(sheaf PRIVATE gdi32 opengl32 user32)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    target_sources(sheaf PRIVATE cgl_devices.cpp)
    target_link_libraries(sheaf PRIVATE "-framework OpenGL")
else()
    target_sources(sheaf PRIVATE without_headless.cpp)
endif()
