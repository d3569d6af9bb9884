#include "loaders/image/codecs.hpp"

#if !SHEAF_WITH_LIBJPEG
// Static, so that neither Sheaf nor the application binds to the other's copy.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
#endif

namespace sheaf {
namespace {

std::vector<std::byte> compressJpeg(const Image& image, int quality) {
#if SHEAF_WITH_LIBJPEG
    return encodeJpegWithLibjpeg(image, quality);
#else
    const auto append = [](void* file, void* start, int count) {
        auto& bytes = *static_cast<std::vector<std::byte>*>(file);
        bytes.insert(bytes.end(), static_cast<std::byte*>(start), static_cast<std::byte*>(start) + count);
    };
    std::vector<std::byte> file;
    stbi_write_jpg_to_func(append, &file, image.width(), image.height(), image.format().channels, image.pixels().data(),
                           quality);
    return file;
#endif
}

} // namespace

std::vector<std::byte> encodeJpeg(const Image& image, int quality) {
    std::vector<std::byte> file = compressJpeg(image, quality);
    // The command replaces no picture that lacks this comment, unless the user has named it.
    constexpr std::string_view comment("\xFF\xFE\0\7Sheaf", 9);
    constexpr int startAndJfifBytes = 20;
    const auto bytes = std::as_bytes(std::span(comment));
    file.insert(file.begin() + startAndJfifBytes, bytes.begin(), bytes.end());
    return file;
}

} // namespace sheaf
