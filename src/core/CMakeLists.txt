target_sources(sheaf PRIVATE bounds.cpp color.cpp error.cpp large_array.cpp log.cpp parallel.cpp transform.cpp)
