target_sources(sheaf PRIVATE
    animation.cpp
    animation_validation.cpp
    archive_models.cpp
    archive_source.cpp
    background_load.cpp
    builtin_effects.cpp
    companion_folder.cpp
    disk_source.cpp
    effect.cpp
    file_load.cpp
    file_names.cpp
    file_resolver.cpp
    file_save.cpp
    finish_model.cpp
    folder_listings.cpp
    helper_parts.cpp
    image.cpp
    image_names.cpp
    loader.cpp
    loads_in_flight.cpp
    manager_state.cpp
    material.cpp
    material_factory.cpp
    mesh.cpp
    model.cpp
    pending_file.cpp
    resource.cpp
    resource_cache.cpp
    resource_manager.cpp
    shader.cpp)
add_subdirectory(blocks)

# For names and numbers, here and in the loaders.
find_package(FastFloat CONFIG REQUIRED)
target_link_libraries(sheaf PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)

# Debian's utf8proc has no CMake package.
find_package(utf8proc CONFIG QUIET)
sheaf_use_library(UTF8PROC PACKAGE utf8proc TARGETS utf8proc::utf8proc HEADER utf8proc.h LIBRARY utf8proc)
