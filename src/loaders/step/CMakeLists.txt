target_sources(sheaf PRIVATE cad_refusal.cpp)
