target_sources(sheaf PRIVATE animation.cpp animation_validation.cpp)
target_sources(sheaf PRIVATE builtin_effects.cpp effect.cpp material.cpp material_factory.cpp resource.cpp shader.cpp)
