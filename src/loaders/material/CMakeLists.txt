target_sources(sheaf PRIVATE effect_loader.cpp inline_effect.cpp material_reader.cpp material_writer.cpp)
