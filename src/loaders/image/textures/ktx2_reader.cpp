#include "core/normal_z.hpp"
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/pixel_edits.hpp"
#include "loaders/image/textures/basis_lz.hpp"
#include "loaders/image/textures/ktx2.hpp"

#include <libdeflate.h>

namespace sheaf {
namespace {

/// What compresses each level as a whole.
enum class Supercompression : std::uint32_t { None, BasisLz, Zstandard, Zlib };

class Ktx2File {
public:
    explicit Ktx2File(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[nodiscard]] std::uint32_t vulkanFormat() const { return word(12); }
    [[nodiscard]] std::uint32_t width() const { return word(20); }
    /// Sizes that a texture does not have are zero.
    [[nodiscard]] std::uint32_t height() const { return std::max(word(24), 1u); }
    [[nodiscard]] std::uint32_t levelCount() const { return std::max(word(40), 1u); }
    [[nodiscard]] Supercompression supercompression() const { return Supercompression{word(44)}; }
    [[nodiscard]] std::span<const std::byte> descriptor() const { return part(word(48), word(52)); }
    [[nodiscard]] std::span<const std::byte> globalData() const { return part(longWord(64), longWord(72)); }
    [[nodiscard]] std::span<const std::byte> level(int number) const {
        return part(longWord(80 + 24 * number), longWord(88 + 24 * number));
    }

    /// How many slices, faces and layers a level has.
    [[nodiscard]] std::uint64_t picturesIn(std::uint32_t level) const {
        const std::uint64_t depth = word(28), layers = std::max(word(32), 1u), faces = word(36);
        constexpr std::uint64_t mostAlongOneAxis = 1 << 16;
        if (depth > mostAlongOneAxis || layers > mostAlongOneAxis || (faces != 1 && faces != 6) || level >= 32)
            fail(ErrorCode::InvalidData, "the KTX2 header has impossible counts of slices, layers, faces or levels");
        return std::max<std::uint64_t>(depth >> level, 1) * layers * faces;
    }
    [[nodiscard]] std::uint64_t picturesBefore(std::uint32_t level) const {
        std::uint64_t count = 0;
        for (std::uint32_t earlier = 0; earlier < level; ++earlier) count += picturesIn(earlier);
        return count;
    }

    /// The text under a key of the metadata, or nothing.
    [[nodiscard]] std::string_view valueOf(std::string_view key) const {
        const std::span<const std::byte> entries = part(word(56), word(60));
        for (std::size_t at = 0; at + 4 <= entries.size();) {
            const std::size_t length =
                std::min<std::size_t>(readNumber<std::uint32_t>(&entries[at]), entries.size() - at - 4);
            const std::string_view entry(reinterpret_cast<const char*>(entries.data() + at + 4), length);
            if (entry.size() > key.size() && entry.starts_with(key) && entry[key.size()] == '\0') {
                const std::string_view value = entry.substr(key.size() + 1);
                return value.substr(0, value.find('\0'));
            }
            at += 4 + (length + 3) / 4 * 4;
        }
        return {};
    }

private:
    [[nodiscard]] std::span<const std::byte> part(std::uint64_t start, std::uint64_t length) const {
        if (start > bytes_.size() || length > bytes_.size() - start) failAsCutShort("KTX2");
        return bytes_.subspan(toSize(start), toSize(length));
    }
    [[nodiscard]] std::uint32_t word(std::size_t at) const { return readNumber<std::uint32_t>(part(at, 4).data()); }
    [[nodiscard]] std::uint64_t longWord(std::size_t at) const { return readNumber<std::uint64_t>(part(at, 8).data()); }

    std::span<const std::byte> bytes_;
};

bool expandLevel(Supercompression scheme, std::span<const std::byte> compressed, std::span<std::byte> expanded) {
    if (scheme == Supercompression::Zlib) {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        return libdeflate_zlib_decompress(inflater.get(), compressed.data(), compressed.size(), expanded.data(),
                                          expanded.size(), nullptr) == LIBDEFLATE_SUCCESS;
    }
#if SHEAF_WITH_ZSTD
    return expandZstd(compressed, expanded);
#else
    fail(ErrorCode::Unsupported, "this build of Sheaf reads no KTX2 images that are compressed with Zstandard; build "
                                 "it with SHEAF_WITH_ZSTD");
#endif
}

/// Gives the first picture of each level.
class Ktx2Levels {
public:
    Ktx2Levels(const Ktx2File& file, const StoredFormat& format, const ImagePlan& plan, const Limits& limits)
        : file_(file), plan_(plan), limits_(limits), hasAlpha_(format.blocks == BlockFormat::Etc1sAlpha) {
        const Supercompression scheme = file.supercompression();
        if (scheme > Supercompression::Zlib)
            fail(ErrorCode::Unsupported, "the KTX2 image has supercompression scheme ",
                 static_cast<std::uint32_t>(scheme),
                 ", which cannot be read; save it with BasisLZ, Zstandard, ZLIB or none");
        if ((scheme == Supercompression::BasisLz) != (hasAlpha_ || format.blocks == BlockFormat::Etc1s))
            fail(ErrorCode::InvalidData, "the KTX2 image has only one of ETC1S and BasisLZ, which go together");
        if (scheme == Supercompression::BasisLz)
            codebooks_.emplace(file.globalData(), file.picturesBefore(file.levelCount()));
    }

    FileData operator()(int level, std::size_t size) const {
        const std::span<const std::byte> stored = file_.level(level);
        if (file_.supercompression() == Supercompression::None) {
            plan_.checkFileSize(stored.size(), size);
            return {stored.first(size)};
        }
        const glm::ivec2 pixels = glm::max(glm::ivec2(plan_.stored().width, plan_.stored().height) >> level, 1);
        plan_.checkHeldAtOnce(std::uint64_t(pixels.x) * pixels.y, stored.size(), "save it with mipmaps");
        if (codebooks_)
            return FileData::from(
                codebooks_->decodeImage(file_.picturesBefore(level), stored, (pixels - 1) / 4 + 1, hasAlpha_));
        return expand(stored, size, std::uint64_t(pixels.x) * pixels.y, file_.picturesIn(level));
    }

private:
    /// The pictures of a level are compressed together.
    [[nodiscard]] FileData expand(std::span<const std::byte> stored, std::size_t size, std::uint64_t pixels,
                                  std::uint64_t pictures) const {
        if (pictures > limits_.decodedBytes / size)
            fail(ErrorCode::LimitExceeded, "the KTX2 image expands to more than ", limits_.decodedBytes,
                 " bytes (Limits::decodedBytes)");
        plan_.checkHeldAtOnce(pixels * pictures, stored.size(), "save its first picture alone");
        const std::size_t total = toSize(size * pictures);
        const std::size_t bestRatio = file_.supercompression() == Supercompression::Zlib ? 1032 : 32768;
        plan_.checkFileSize(stored.size(), total / bestRatio);
        const std::shared_ptr<std::byte[]> memory = allocatePixels(total);
        if (!expandLevel(file_.supercompression(), stored, {memory.get(), total}))
            fail(ErrorCode::InvalidData, "the compressed data of the KTX2 image is corrupt");
        if (pictures > 1) return FileData::from({memory.get(), memory.get() + size});
        return {{memory.get(), size}, memory};
    }

    const Ktx2File& file_;
    const ImagePlan& plan_;
    const Limits& limits_;
    bool hasAlpha_;
    std::optional<basis::Codebooks> codebooks_;
};

/// What the metadata asks for, in terms of the decoded pixel. `own` says where the format itself keeps its channels.
std::string combineSwizzles(std::string_view asked, const std::string& own) {
    if (asked.size() != 4 || asked.find_first_not_of("rgba01") != std::string_view::npos) return own;
    std::string swizzle(asked);
    for (char& letter : swizzle)
        if (const std::size_t channel = std::string_view("rgba").find(letter); channel < 4) letter = own[channel];
    return swizzle;
}

std::shared_ptr<Image> swizzled(std::shared_ptr<Image> image, std::string_view swizzle) {
    ImageFormat format = image->format();
    const bool keepsColors = swizzle.starts_with("rgb") || (swizzle.starts_with("rrr") && format.channels < 3);
    if (keepsColors && (swizzle[3] == 'a' || (swizzle[3] == '1' && format.channels % 2 != 0))) return image;

    format.channels = swizzle[3] == '1' ? 3 : 4;
    return std::make_shared<Image>(paintImage(format, [&](int x, int y) {
        const glm::vec4 stored = image->pixel(x, y);
        glm::vec4 pixel(0);
        for (int channel = 0; channel < 4; ++channel) {
            const char letter = swizzle[channel];
            if (const std::size_t from = std::string_view("rgba").find(letter); from < 4)
                pixel[channel] = stored[static_cast<int>(from)];
            if (letter == '1') pixel[channel] = 1;
            if (letter == 'z') pixel[channel] = storedNormalZ(pixel.x, pixel.y);
        }
        return pixel;
    }));
}

} // namespace

std::shared_ptr<Image> decodeKtx2(const FileData& data, LoadContext& context) {
    if (data.text().starts_with("\xABKTX 11"))
        fail(ErrorCode::Unsupported, "the image is of KTX version 1; convert it to KTX2, for example with ktx2ktx2");
    const Ktx2File file(data.bytes);
    const ktx2::Format format = ktx2::formatOf(file.vulkanFormat(), file.descriptor());
    const StoredTexture texture(format.stored, file.width(), file.height(), "KTX2", context);
    const Ktx2Levels levels(file, format.stored, texture.plan(), context.limits());
    if (file.picturesIn(0) > 1)
        context.warn("the KTX2 file holds a cube, an array or a volume, of which only the first picture is read");

    const int levelCount = texture.usefulLevels(file.levelCount());
    std::shared_ptr<Image> image = texture.read(levelCount, std::cref(levels), data.bytes, ".ktx2");
    image = swizzled(std::move(image), combineSwizzles(file.valueOf("KTXswizzle"), format.swizzle));
    if (format.isMultiplied && image->format().channels % 2 == 0) image = dividedByAlpha(*image);
    // The ways that columns and rows run: right or left, and down or up.
    const std::string_view directions = file.valueOf("KTXorientation");
    return oriented(std::move(image), {.mirrorsX = directions.starts_with('l'),
                                       .mirrorsY = directions.size() > 1 && directions[1] == 'u'});
}

} // namespace sheaf
