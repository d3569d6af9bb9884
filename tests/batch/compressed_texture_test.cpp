// The driver decodes each format too, so random blocks must look the same whether they reach it compressed or decoded.
#include "support/stage.hpp"

#include <random>

namespace sheaf::test {
namespace {

using BlockBytes = std::array<std::uint8_t, 16>;

/// Random bytes, but for what would leave most blocks invalid, or most modes untried.
BlockBytes randomBlock(BlockFormat format, std::mt19937& random) {
    BlockBytes block{};
    for (std::uint8_t& byte : block) byte = static_cast<std::uint8_t>(random());
    if (format == BlockFormat::Bc7) block[0] = static_cast<std::uint8_t>((block[0] | 1) << random() % 8);
    if (format == BlockFormat::Etc1s || format == BlockFormat::Etc1sAlpha) {
        for (const int start : {0, 8}) {
            for (int channel = 0; channel < 3; ++channel) block[start + channel] &= 0xF8;
            // The tables of great contrast are rare in real images, and lose most in other formats.
            const int table = block[start + 3] % 4;
            block[start + 3] = static_cast<std::uint8_t>(table << 5 | table << 2 | 2);
        }
    }
    return block;
}

/// Whether Sheaf finds an error in it. Drivers do not all agree on what those look like.
bool isInvalidAstc(const BlockBytes& block) {
    const Image alone(
        Blocks{.format = BlockFormat::Astc, .width = 4, .height = 4, .levels = {std::as_bytes(std::span(block))}});
    const bool isOneColor = block[0] == 0xFC && block[1] % 2 == 1;
    for (int i = 0; i < 16; ++i)
        if (isOneColor || alone.pixel(i % 4, i / 4) == glm::vec4(1, 0, 1, 1)) return true;
    return false;
}

/// With all its mipmaps.
Blocks randomBlocks(BlockFormat format, int width, int height) {
    std::mt19937 random(static_cast<unsigned>(format));
    Blocks blocks{.format = format, .width = width, .height = height};
    const auto levels = std::make_shared<std::vector<std::vector<std::uint8_t>>>(blocks.fullLevelCount());
    for (std::vector<std::uint8_t>& level : *levels) {
        while (level.size() < blocks.levelBytes(static_cast<int>(blocks.levels.size()))) {
            const BlockBytes block = randomBlock(format, random);
            if (format == BlockFormat::Astc && isInvalidAstc(block)) continue;
            level.insert(level.end(), block.begin(), block.begin() + std::ptrdiff_t(blocks.blockBytes()));
        }
        blocks.levels.push_back(std::as_bytes(std::span(level)));
    }
    blocks.owner = levels;
    return blocks;
}

std::shared_ptr<Image> decodedCopy(const Blocks& blocks) {
    const Image compressed(blocks);
    return std::make_shared<Image>(compressed.format(), compressed.pixels());
}

struct TextureStage : Stage {
    /// Makes the device deny that it has any other compressed formats.
    void keepOnly(std::initializer_list<TextureFormat> formats) {
        std::erase_if(const_cast<Capabilities&>(device->capabilities()).compressedFormats,
                      [&](TextureFormat format) { return std::ranges::count(formats, format) == 0; });
    }

    /// Each byte of the picture is 255 times a number of `value`, which is GLSL.
    static std::shared_ptr<Effect> showing(const std::string& value, MapContent content = MapContent::Data) {
        const std::string code =
            "#define UNLIT\nvoid surface(inout Surface s) { vec3 v = " + value +
            ";\ns.baseColor = vec4(mix(v / 12.92, pow((v + 0.055) / 1.055, vec3(2.4)), step(0.04045, v)), 1.0); }";
        return std::make_shared<Effect>(
            EffectDescription{.name = "show", .surface = shader("show.glsl", code), .maps = {{"picture", content}}});
    }

    /// With one pixel for each texel of a level.
    Image show(const std::shared_ptr<Effect>& effect, const std::shared_ptr<Image>& picture, int level = 0) {
        settings.width = settings.height = picture->width() >> level;
        const auto material = std::make_shared<Material>(effect);
        // Maps are read half a level sharper than they are seen, so the texture is laid out a little smaller.
        const Sampler nearest{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::Nearest};
        material->setTexture("picture", {picture, nearest, 0, glm::mat3x2(level > 0 ? 1.25f : 1)});
        const PartId part = manager.addPart({square(2), material});
        manager.submit(part, {});
        Image shown = draw();
        uploaded = device->statistics().uploadedBytes;
        manager.removePart(part);
        return shown;
    }

    /// By the last `show`.
    std::uint64_t uploaded = 0;
};

/// In steps of 255.
double rootMeanSquareDifference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        sum += std::pow(std::to_integer<int>(a.pixels()[i]) - std::to_integer<int>(b.pixels()[i]), 2);
    return std::sqrt(sum / (3.0 * a.width() * a.height()));
}

TEST_CASE_METHOD(TextureStage, "Blocks stay compressed where the device takes them, and look as they do decoded") {
    struct Way {
        BlockFormat from;
        TextureFormat to;
        /// The most that the colour and the alpha of any texel may differ.
        int colorSteps, alphaSteps;
    };
    using From = BlockFormat;
    using To = TextureFormat;
    const Way way = GENERATE(
        Way{From::Bc1, To::Bc1, 2, 0}, Way{From::Bc2, To::Bc2, 2, 0}, Way{From::Bc3, To::Bc3, 2, 2},
        Way{From::Bc4, To::Bc4, 2, 0}, Way{From::Bc7, To::Bc7, 1, 1}, Way{From::Etc2, To::Etc2Rgb, 1, 0},
        Way{From::Etc2Alpha, To::Etc2Rgba, 1, 1}, Way{From::Astc, To::Astc4x4, 1, 1}, Way{From::Bc6h, To::Bc6h, 1, 0},
        Way{From::Bc6hSigned, To::Bc6hSigned, 1, 0}, Way{From::Uastc, To::Astc4x4, 1, 1},
        Way{From::Uastc, To::Bc7, 12, 12}, Way{From::Etc1s, To::Etc2Rgb, 1, 0}, Way{From::Etc1s, To::Bc7, 24, 0},
        Way{From::Etc1sAlpha, To::Etc2Rgba, 1, 8}, Way{From::Etc1sAlpha, To::Bc7, 24, 12});
    CAPTURE(way.from, traitsOf(way.to).name);
    keepOnly({way.to});
    const Blocks blocks = randomBlocks(way.from, 192, 192);
    const auto compressed = std::make_shared<Image>(blocks), decoded = decodedCopy(blocks);
    const bool isFloat = decoded->format().type == ChannelType::Float32;

    const auto color =
        showing(isFloat ? "0.5 + sign(picture().rgb) * log2(1.0 + abs(picture().rgb) * 1e3) / 52.0" : "picture().rgb");
    const Image fromBlocks = show(color, compressed);
    const std::uint64_t bytesOfBlocks = uploaded;
    const Image fromPixels = show(color, decoded);
    CAPTURE(rootMeanSquareDifference(fromBlocks, fromPixels));
    CHECK(countDifferent(fromBlocks, fromPixels, way.colorSteps) == 0);
    CHECK(rootMeanSquareDifference(fromBlocks, fromPixels) < 2.5);
    const bool isAvoided = way.to == To::Bc7 && way.from != From::Bc7 && takesSoftwarePaths(*device);
    CHECK((bytesOfBlocks < 2 * 192 * 192) == (device->capabilities().supports(way.to) && !isAvoided));

    const auto alpha = showing("picture().aaa");
    CHECK(countDifferent(show(alpha, compressed), show(alpha, decoded), way.alphaSteps) == 0);
}

TEST_CASE_METHOD(TextureStage, "A compressed map is read as its role asks, at any size") {
    const BlockFormat format = GENERATE(BlockFormat::Bc1, BlockFormat::Bc3, BlockFormat::Bc4, BlockFormat::Bc5);
    const MapContent content = GENERATE(MapContent::Color, MapContent::Data, MapContent::Opacity);
    CAPTURE(format, content);
    Blocks blocks = randomBlocks(format, 30, 30);
    blocks.isOpaque = format == BlockFormat::Bc1;
    // Squared, since the Z of a normal changes fast where it is small.
    const auto effect = showing("vec3(picture().g, picture().a, pow(abs(picture().b * 2.0 - 1.0), 2.0))", content);
    const Image fromBlocks = show(effect, std::make_shared<Image>(blocks));
    CHECK(rootMeanSquareDifference(fromBlocks, show(effect, decodedCopy(blocks))) < 2);
}

TEST_CASE_METHOD(TextureStage, "A texture's own mipmaps are shown, compressed or not") {
    if (GENERATE(false, true)) keepOnly({});
    const Blocks blocks = randomBlocks(BlockFormat::Bc7, 64, 64);
    const auto effect = showing("picture().rgb");
    const Image distant = show(effect, std::make_shared<Image>(blocks), 2);
    // The bottom left pixel shows the same texel, however the texture is stretched.
    CHECK(glm::vec3(distant.pixel(0, 15)) == Near(glm::vec3(Image(blocks.fromLevel(2)).pixel(0, 15)), 0.005));
}

TEST_CASE_METHOD(TextureStage, "A compressed texture without mipmaps gets some") {
    using enum BlockFormat;
    const BlockFormat format = GENERATE(Bc1, Bc2, Bc3, Bc4, Bc5, Bc7, Etc2, Etc1sAlpha, Uastc);
    CAPTURE(format);
    // Squares of 8 pixels repeat one of two blocks, so that the third mipmap has two colours, which any format can
    // hold.
    Blocks blocks = randomBlocks(format, 64, 64);
    const std::array<std::uint8_t, 16> holeAndRed{0, 0, 0, 0, 255, 255, 255, 255, 0, 0xF8};
    const std::span<const std::byte> two = format == Bc1 ? std::as_bytes(std::span(holeAndRed)) : blocks.levels[0];
    std::vector<std::byte> squares;
    for (int i = 0; i < 16 * 16; ++i) {
        const std::size_t which = (i % 16 / 2 + i / 32) % 3 == 0 ? 0 : 1;
        std::ranges::copy(two.subspan(which * blocks.blockBytes(), blocks.blockBytes()), std::back_inserter(squares));
    }
    blocks.levels = {squares};

    const auto effect = showing("vec3(picture().g, picture().a, picture().r)");
    const Image fromBlocks = show(effect, std::make_shared<Image>(blocks), 3);
    CHECK(countDifferent(fromBlocks, show(effect, decodedCopy(blocks), 3), 8) == 0);
}

TEST_CASE_METHOD(TextureStage, "A texture that is too large for the device starts at a mipmap") {
    const Blocks blocks = randomBlocks(BlockFormat::Bc1, 256, 256);
    const auto effect = showing("picture().rgb");
    const auto large = std::make_shared<Image>(blocks), fitting = std::make_shared<Image>(blocks.fromLevel(1));
    const Image expected = show(effect, fitting, 1);
    const_cast<Capabilities&>(device->capabilities()).maxTextureSize = 128;
    CHECK(countDifferent(show(effect, large, 2), expected) == 0);
}

TEST_CASE_METHOD(TextureStage, "A material follows its image from blocks to pixels, to a drawn picture, and back") {
    // Red over blue.
    const std::array<std::uint8_t, 16> bytes{0, 0xF8, 0, 0, 0, 0, 0, 0, 0x1F};
    const Image original(Blocks{.width = 4, .height = 8, .levels = {std::as_bytes(std::span(bytes))}});
    const auto picture = std::make_shared<Image>(original);
    const auto material = unlit({white, 1});
    material->setTexture("baseColorMap", {picture});
    add({square(2), material});
    CHECK(colorAt(draw(), 0, 0.5) == looks(red));

    picture->setPixels(original.pixels());
    CHECK(colorAt(draw(), 0, 0.5) == looks(red));
    picture->assign(original);
    CHECK(colorAt(draw(), 0, -0.5) == looks(blue));

    MeshRenderManager painted = manager.createSibling();
    painted.addInstance(painted.addPart({square(2), unlit({green, 1})}), at(0, 1));
    FrameRenderer painter(*device);
    RenderSettings small = plainSettings(8);
    small.width = 4;
    manager.showInPlaceOf(picture, painter.render(painted, {camera}, small));
    CHECK(colorAt(draw(), 0, 0.5) == looks(green));
    picture->assign(original);
    CHECK(colorAt(draw(), 0, 0.5) == looks(red));
}

TEST_CASE_METHOD(TextureStage, "Blocks go to the device within the budget of each frame") {
    const auto picture = std::make_shared<Image>(randomBlocks(BlockFormat::Bc7, 126, 126));
    const auto material = unlit({white, 1});
    material->setTexture("baseColorMap", {picture});
    add({square(2), material});
    const Image atOnce = draw();

    manager = MeshRenderManager(*device, {.uploadBudget = 3000});
    add({square(2), material});
    int drawn = 1;
    while (drawn < 100 && countDifferent(draw(), atOnce) > 0) ++drawn;
    CHECK((drawn > 4 && drawn < 100));
}

} // namespace
} // namespace sheaf::test
