#include "loaders/webp/webp_loader.hpp"

#include "core/text.hpp"
#include "loaders/image/codecs.hpp"

#include <webp/decode.h>

namespace sheaf {
namespace {

class WebpLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Image); }

    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& data) const override {
        const std::string_view start = data.text();
        return start.size() >= 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP";
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(data.bytes.data());
        WebPBitstreamFeatures features;
        if (WebPGetFeatures(bytes, data.bytes.size(), &features) != VP8_STATUS_OK)
            fail(ErrorCode::InvalidData, "the WebP header is broken");
        if (features.has_animation != 0) fail(ErrorCode::Unsupported, "the WebP image is animated; save one frame");
        const ImageFormat format{features.width, features.height, features.has_alpha != 0 ? 4 : 3};
        checkImageLimits(format, "WebP", context.limits());

        // The library's own buffer is not cleared first, so a broken file costs only what was decoded.
        const auto decode = format.channels == 4 ? WebPDecodeRGBA : WebPDecodeRGB;
        const std::shared_ptr<std::uint8_t> pixels(decode(bytes, data.bytes.size(), nullptr, nullptr), WebPFree);
        if (!pixels) fail(ErrorCode::InvalidData, "cannot decode the WebP image; the file may be incomplete");
        return std::make_shared<Image>(format, std::as_bytes(std::span(pixels.get(), format.totalBytes())), pixels);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeWebpLoader() {
    return std::make_shared<WebpLoader>();
}

} // namespace sheaf
