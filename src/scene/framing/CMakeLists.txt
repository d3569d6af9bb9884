target_sources(sheaf PRIVATE framing.cpp strays.cpp subject.cpp)
