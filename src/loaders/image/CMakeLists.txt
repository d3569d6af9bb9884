target_sources(sheaf PRIVATE
    hdr_codec.cpp image_loader.cpp image_plan.cpp image_saving.cpp jpeg_writer.cpp pixel_edits.cpp png_decoder.cpp
    png_filters.cpp png_writer.cpp stb_decoder.cpp
    textures/basis_lz.cpp textures/dds_formats.cpp textures/dds_reader.cpp textures/dds_writer.cpp textures/huffman.cpp
    textures/ktx2_formats.cpp textures/ktx2_reader.cpp textures/stored_texture.cpp textures/texel_layout.cpp)
add_subdirectory(libraries)

find_path(SHEAF_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(sheaf SYSTEM PRIVATE ${SHEAF_STB_INCLUDE_DIR})

# libdeflate has had a CMake package since 1.15; Debian 12 has 1.14.
find_package(libdeflate CONFIG QUIET)
sheaf_use_library(DEFLATE PACKAGE libdeflate TARGETS libdeflate::libdeflate_shared libdeflate::libdeflate_static
    HEADER libdeflate.h LIBRARY deflate)
