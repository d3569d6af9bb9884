target_sources(sheaf_cpu_tests PRIVATE processing_test.cpp simplification_test.cpp)
# This asks about single edges, which the public API cannot, and a shared library hides what can.
if(NOT BUILD_SHARED_LIBS)
    target_sources(sheaf_cpu_tests PRIVATE edges_test.cpp)
    target_include_directories(sheaf_cpu_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
