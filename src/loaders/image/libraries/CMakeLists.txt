# An option that is on where its library is found, and that then links it and adds its sources. The library is the first
# of TARGETS that PACKAGE gives, or else, for systems that have no such package, a HEADER and a LIBRARY.
function(sheaf_image_option name description)
    cmake_parse_arguments(PARSE_ARGV 2 its "" "PACKAGE;HEADER;LIBRARY" "TARGETS;SOURCES")
    foreach(target IN LISTS its_TARGETS)
        if(TARGET ${target} AND NOT found_target)
            set(found_target ${target})
        endif()
    endforeach()
    if(NOT found_target AND its_HEADER)
        find_path(SHEAF_${name}_INCLUDE_DIR ${its_HEADER})
        find_library(SHEAF_${name}_LIBRARY ${its_LIBRARY})
    endif()
    set(found OFF)
    if(found_target OR (SHEAF_${name}_INCLUDE_DIR AND SHEAF_${name}_LIBRARY))
        set(found ON)
    endif()
    option(SHEAF_WITH_${name} "${description}" ${found})

    if(NOT SHEAF_WITH_${name})
        return()
    elseif(found_target)
        sheaf_link_private(${its_PACKAGE} ${found_target})
    elseif(found)
        target_include_directories(sheaf SYSTEM PRIVATE ${SHEAF_${name}_INCLUDE_DIR})
        target_link_libraries(sheaf PRIVATE ${SHEAF_${name}_LIBRARY})
    else()
        message(FATAL_ERROR "SHEAF_WITH_${name} is on, but ${its_PACKAGE} was not found")
    endif()
    target_sources(sheaf PRIVATE ${its_SOURCES})
endfunction()

find_package(libavif CONFIG QUIET)
sheaf_image_option(AVIF "Read AVIF images, with libavif" PACKAGE libavif TARGETS avif libavif::libavif
    SOURCES avif_decoder.cpp)

find_package(OpenEXR CONFIG QUIET)
sheaf_image_option(EXR "Read and write OpenEXR images" PACKAGE OpenEXR TARGETS OpenEXR::OpenEXR
    SOURCES exr_reader.cpp exr_writer.cpp)

find_package(JPEG QUIET)
sheaf_image_option(LIBJPEG "Read and write JPEG images faster, and scale huge ones down, with libjpeg-turbo"
    PACKAGE JPEG TARGETS JPEG::JPEG SOURCES libjpeg_codec.cpp)

find_package(SPNG CONFIG QUIET)
sheaf_image_option(SPNG "Scale huge PNG images down as they are read, with libspng"
    PACKAGE SPNG TARGETS spng::spng spng::spng_static HEADER spng.h LIBRARY spng SOURCES spng_decoder.cpp)

# Before 4.5, libtiff reports errors only through handlers that the whole process shares.
find_package(TIFF QUIET)
if(NOT TIFF_VERSION_STRING OR TIFF_VERSION_STRING VERSION_GREATER_EQUAL 4.5)
    set(tiff_target TIFF::TIFF)
endif()
sheaf_image_option(TIFF "Read TIFF images, with libtiff 4.5 or later" PACKAGE TIFF TARGETS ${tiff_target}
    SOURCES tiff_decoder.cpp tiff_file.cpp)

find_package(WebP CONFIG QUIET)
sheaf_image_option(WEBP "Read and write WebP images, with libwebp" PACKAGE WebP TARGETS WebP::webp
    HEADER webp/decode.h LIBRARY webp SOURCES webp_codec.cpp)

find_package(zstd CONFIG QUIET)
sheaf_image_option(ZSTD "Read KTX2 textures that are compressed with Zstandard"
    PACKAGE zstd TARGETS zstd::libzstd_shared zstd::libzstd_static HEADER zstd.h LIBRARY zstd SOURCES zstd_expander.cpp)
