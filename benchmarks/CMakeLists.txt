sheaf_add_program(sheaf_frame_bench frame/frame_bench.cpp)
file(GLOB features CONFIGURE_DEPENDS features/*.cpp)
sheaf_add_program(sheaf_feature_bench ${features})
sheaf_add_program(sheaf_scale_bench scale/drawing_jobs.cpp scale/file_jobs.cpp scale/main.cpp scale/scene_jobs.cpp)
add_subdirectory(load)
if(SHEAF_WITH_ASSIMP AND UNIX)
    sheaf_add_program(sheaf_isolation_bench isolation/isolation_bench.cpp)
endif()

# compare/build_peers builds the peers. This gives clang-tidy the one that needs no other engine.
add_library(sheaf_plain_gl_lint OBJECT EXCLUDE_FROM_ALL compare/peers/plain_gl.cpp)
sheaf_configure_target(sheaf_plain_gl_lint)
