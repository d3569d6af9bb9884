target_sources(sheaf PRIVATE
    camera/depth_slices.cpp camera/frustum.cpp camera/view.cpp
    output/readback.cpp output/straight_alpha.cpp
    planning/frame_inputs.cpp planning/pass_context.cpp planning/pass_plan.cpp planning/pass_runner.cpp
    planning/pass_timer.cpp planning/quality.cpp
    planning/schedule.cpp planning/screen_drawer.cpp planning/texture_pool.cpp
    views/implicit_views.cpp views/picture_key.cpp views/refiner.cpp views/render_view.cpp
    frame_renderer.cpp pass_list.cpp validation.cpp)

# So that a new pass needs no line here.
file(GLOB passes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS lighting/*.cpp environment/*.cpp tracing/*.cpp passes/*.cpp)
target_sources(sheaf PRIVATE ${passes})
