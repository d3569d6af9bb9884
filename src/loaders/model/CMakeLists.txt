target_sources(sheaf PRIVATE model_reader.cpp model_writer.cpp)
