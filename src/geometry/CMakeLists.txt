file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
target_sources(sheaf PRIVATE ${sources})

find_package(meshoptimizer CONFIG REQUIRED)
sheaf_link_private(meshoptimizer meshoptimizer::meshoptimizer)
