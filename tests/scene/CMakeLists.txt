file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
target_sources(sheaf_cpu_tests PRIVATE ${sources})
