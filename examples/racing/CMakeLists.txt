sheaf_add_program(sheaf_example_racing
    autopilot.cpp car.cpp car_actor.cpp car_model.cpp clouds.cpp forest.cpp game.cpp hud.cpp main.cpp modelling.cpp race.cpp
    road.cpp terrain.cpp track.cpp trackside.cpp)
if(SHEAF_BUILD_VIEWER)
    target_sources(sheaf_example_racing PRIVATE play.cpp)
    target_link_libraries(sheaf_example_racing PRIVATE sheaf_example_window)
endif()
if(SHEAF_BUILD_TESTS)
    add_test(NAME example_racing COMMAND sheaf_example_racing racing.png 180)
endif()
