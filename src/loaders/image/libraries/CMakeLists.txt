find_package(libavif CONFIG QUIET)
sheaf_use_library(AVIF OPTION "Read AVIF images, with libavif" PACKAGE libavif TARGETS avif libavif::libavif
    SOURCES avif_decoder.cpp)

find_package(OpenEXR CONFIG QUIET)
sheaf_use_library(EXR OPTION "Read and write OpenEXR images" PACKAGE OpenEXR TARGETS OpenEXR::OpenEXR
    SOURCES exr_reader.cpp exr_writer.cpp)

find_package(JPEG QUIET)
sheaf_use_library(LIBJPEG OPTION "Read and write JPEG images faster, and scale huge ones down, with libjpeg-turbo"
    PACKAGE JPEG TARGETS JPEG::JPEG SOURCES libjpeg_codec.cpp)

find_package(SPNG CONFIG QUIET)
sheaf_use_library(SPNG OPTION "Scale huge PNG images down as they are read, and write them by rows, with libspng"
    PACKAGE SPNG TARGETS spng::spng spng::spng_static HEADER spng.h LIBRARY spng
    SOURCES spng_decoder.cpp spng_encoder.cpp)

# Before 4.5, libtiff reports errors only through handlers that the whole process shares.
find_package(TIFF QUIET)
if(NOT TIFF_VERSION_STRING OR TIFF_VERSION_STRING VERSION_GREATER_EQUAL 4.5)
    set(tiff_target TIFF::TIFF)
endif()
sheaf_use_library(TIFF OPTION "Read TIFF images, with libtiff 4.5 or later" PACKAGE TIFF TARGETS ${tiff_target}
    SOURCES tiff_decoder.cpp tiff_file.cpp)

find_package(WebP CONFIG QUIET)
sheaf_use_library(WEBP OPTION "Read and write WebP images, with libwebp" PACKAGE WebP TARGETS WebP::webp
    HEADER webp/decode.h LIBRARY webp SOURCES webp_codec.cpp)

find_package(zstd CONFIG QUIET)
sheaf_use_library(ZSTD OPTION "Read KTX2 textures that are compressed with Zstandard"
    PACKAGE zstd TARGETS zstd::libzstd_shared zstd::libzstd_static HEADER zstd.h LIBRARY zstd SOURCES zstd_expander.cpp)
