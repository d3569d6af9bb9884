target_sources(sheaf PRIVATE
    cff_outlines.cpp character_map.cpp charstring.cpp font_loader.cpp kerning.cpp truetype_outlines.cpp)
