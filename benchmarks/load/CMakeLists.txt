# Assimp is the yardstick, so there is nothing to compare without it. Processes are measured in Linux's way.
if(SHEAF_WITH_ASSIMP AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(assimp CONFIG REQUIRED)
    sheaf_add_program(sheaf_load_bench main.cpp sample_files.cpp)
    target_link_libraries(sheaf_load_bench PRIVATE assimp::assimp)
endif()
