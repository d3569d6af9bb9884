target_sources(sheaf PRIVATE model_animations.cpp model_fields.cpp model_reader.cpp model_writer.cpp morph_files.cpp)
