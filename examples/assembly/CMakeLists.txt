sheaf_add_program(sheaf_example_assembly
    gearbox.cpp hud.cpp machine_parts.cpp main.cpp outlines.cpp
    selection.cpp solids.cpp tour.cpp triangulation.cpp viewer.cpp)
target_include_directories(sheaf_example_assembly PRIVATE ..)
if(SHEAF_BUILD_VIEWER)
    target_link_libraries(sheaf_example_assembly PRIVATE sheaf_example_window)
endif()
if(SHEAF_BUILD_TESTS)
    add_test(NAME example_assembly COMMAND sheaf_example_assembly assembly.png 180)
endif()
