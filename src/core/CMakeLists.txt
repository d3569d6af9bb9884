target_sources(sheaf PRIVATE
    bounds.cpp color.cpp error.cpp fork_count.cpp glsl_scanner.cpp large_array.cpp log.cpp parallel.cpp paths.cpp slot_map.cpp
    thread_pool.cpp transform.cpp)
