target_sources(sheaf PRIVATE bounds.cpp color.cpp error.cpp log.cpp parallel.cpp transform.cpp)
