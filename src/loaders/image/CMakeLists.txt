target_sources(sheaf PRIVATE
    hdr_codec.cpp image_loader.cpp image_plan.cpp image_saving.cpp jpeg_writer.cpp pixel_edits.cpp png_decoder.cpp
    png_filters.cpp png_writer.cpp stb_decoder.cpp
    textures/basis_lz.cpp textures/dds_formats.cpp textures/dds_reader.cpp textures/dds_writer.cpp textures/huffman.cpp
    textures/ktx2_formats.cpp textures/ktx2_reader.cpp textures/stored_texture.cpp textures/texel_layout.cpp)
add_subdirectory(libraries)
configure_file(image_options.hpp.in image_options.hpp)

find_path(SHEAF_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(sheaf SYSTEM PRIVATE ${SHEAF_STB_INCLUDE_DIR})

# libdeflate has had a CMake package since 1.15; Debian 12 has 1.14.
find_package(libdeflate CONFIG QUIET)
if(TARGET libdeflate::libdeflate_shared)
    sheaf_link_private(libdeflate libdeflate::libdeflate_shared)
elseif(TARGET libdeflate::libdeflate_static)
    sheaf_link_private(libdeflate libdeflate::libdeflate_static)
else()
    find_path(SHEAF_DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
    find_library(SHEAF_DEFLATE_LIBRARY deflate REQUIRED)
    target_include_directories(sheaf SYSTEM PRIVATE ${SHEAF_DEFLATE_INCLUDE_DIR})
    target_link_libraries(sheaf PRIVATE ${SHEAF_DEFLATE_LIBRARY})
endif()
