target_sources(sheaf_cpu_tests PRIVATE
    animation_test.cpp background_test.cpp game_effects_test.cpp resolver_test.cpp resource_manager_test.cpp
    text_layout_test.cpp)
if(UNIX AND NOT EMSCRIPTEN)
    target_sources(sheaf_cpu_tests PRIVATE full_disk_test.cpp replacing_test.cpp)
endif()
