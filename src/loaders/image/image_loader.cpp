#include "loaders/image/image_loader.hpp"

#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_saving.hpp"

namespace sheaf {
namespace {
using namespace std::string_view_literals;

bool isWebp(std::string_view file) {
    return file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP";
}

bool isTiff(std::string_view file) {
    // Little-endian and big-endian, and both again as BigTIFF.
    return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, file.substr(0, 4)) > 0;
}

/// The first box lists the brands that the file conforms to.
bool isAvif(std::string_view file) {
    if (file.size() < 12 || file.substr(4, 4) != "ftyp") return false;
    const std::string_view box = file.substr(0, readNumber<std::uint32_t>(file.data(), std::endian::big));
    return box.find("avif") != std::string_view::npos || box.find("avis") != std::string_view::npos;
}

struct ImageFileFormat {
    std::string_view name;
    bool (*hasSignature)(std::string_view file);
    /// Null if this build lacks `option`.
    ImageDecoder* decode;
    std::string_view option;
};

constexpr ImageFileFormat imageFileFormats[] = {
    {"PNG", [](std::string_view file) { return file.starts_with("\x89PNG"); }, decodePng},
    {"JPEG", [](std::string_view file) { return file.starts_with("\xFF\xD8"); },
     SHEAF_WITH_LIBJPEG ? decodeJpegWithLibjpeg : decodeJpegWithStb},
    {"BMP", [](std::string_view file) { return file.starts_with("BM"); }, decodeBmp},
    {"HDR", [](std::string_view file) { return file.starts_with("#?"); }, decodeHdr},
    {"DDS", [](std::string_view file) { return file.starts_with("DDS "); }, decodeDds},
    {"KTX2", [](std::string_view file) { return file.starts_with("\xABKTX "); }, decodeKtx2},
    {"OpenEXR", [](std::string_view file) { return file.starts_with("v/1\1"); }, SHEAF_WITH_EXR ? decodeExr : nullptr,
     "SHEAF_WITH_EXR"},
    {"WebP", isWebp, SHEAF_WITH_WEBP ? decodeWebp : nullptr, "SHEAF_WITH_WEBP"},
    {"TIFF", isTiff, SHEAF_WITH_TIFF ? decodeTiff : nullptr, "SHEAF_WITH_TIFF"},
    {"AVIF", isAvif, SHEAF_WITH_AVIF ? decodeAvif : nullptr, "SHEAF_WITH_AVIF"},
};

class ImageLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Image); }

    // Images are misnamed so often that only their contents count.
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        for (const ImageFileFormat& format : imageFileFormats) {
            if (!format.hasSignature(data.text())) continue;
            if (format.decode) return format.decode(data, context);
            fail(ErrorCode::Unsupported, "this build of Sheaf reads no ", format.name, " images; build it with ",
                 format.option, ", or convert the image to PNG");
        }
        return decodeTga(data, context);
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override { return canSaveImage(extension); }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        return saveImage(static_cast<const Image&>(resource), context);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeImageLoader() {
    return std::make_shared<ImageLoader>();
}

} // namespace sheaf
