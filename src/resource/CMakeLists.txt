file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
target_sources(sheaf PRIVATE ${sources})

# For names and numbers, here and in the loaders.
find_package(FastFloat CONFIG REQUIRED)
target_link_libraries(sheaf PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)

# Debian's utf8proc has no CMake package.
find_package(utf8proc CONFIG QUIET)
sheaf_use_library(UTF8PROC PACKAGE utf8proc TARGETS utf8proc::utf8proc HEADER utf8proc.h LIBRARY utf8proc)
