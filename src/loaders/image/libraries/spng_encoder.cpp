#include "core/text.hpp"
#include "loaders/image/codecs.hpp"

#include <spng.h>

namespace sheaf {
namespace {

/// Nothing may be thrown through the library.
int appendToPngFile(spng_ctx* /*context*/, void* file, void* data, std::size_t length) noexcept try {
    auto& bytes = *static_cast<std::vector<std::byte>*>(file);
    bytes.insert(bytes.end(), static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + length);
    return 0;
} catch (const std::bad_alloc&) {
    return SPNG_IO_ERROR;
}

} // namespace

std::vector<std::byte> encodePngWithSpng(const Image& image) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    if (!context) throw std::bad_alloc();
    const auto check = [](int result) {
        if (result != 0) fail(ErrorCode::Io, "cannot encode the PNG image: ", spng_strerror(result));
    };
    std::vector<std::byte> file;
    check(spng_set_png_stream(context.get(), appendToPngFile, &file));

    constexpr std::array<std::uint8_t, 4> colorTypes{SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                                     SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ihdr header{.width = static_cast<std::uint32_t>(image.width()),
                     .height = static_cast<std::uint32_t>(image.height()),
                     .bit_depth = static_cast<std::uint8_t>(image.format().type == ChannelType::UInt16 ? 16 : 8),
                     .color_type = colorTypes[image.format().channels - 1]};
    check(spng_set_ihdr(context.get(), &header));
    // As `encodePng` writes it.
    std::string name = "Sheaf";
    spng_text software{.keyword = "Software", .type = SPNG_TEXT, .length = name.size(), .text = name.data()};
    check(spng_set_text(context.get(), &software, 1));

    check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 2));
    check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
    check(spng_encode_image(context.get(), image.pixels().data(), image.pixels().size(), SPNG_FMT_PNG,
                            SPNG_ENCODE_FINALIZE));
    return file;
}

} // namespace sheaf
