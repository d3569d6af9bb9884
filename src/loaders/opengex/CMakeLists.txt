target_sources(sheaf PRIVATE geometry.cpp materials.cpp openddl.cpp openddl_literals.cpp openddl_parser.cpp
    opengex_loader.cpp optics.cpp scene.cpp tracks.cpp transforms.cpp)
