target_sources(sheaf PRIVATE cad_refusal.cpp step_schema.cpp)
