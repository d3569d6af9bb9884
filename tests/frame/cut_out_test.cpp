#include "frame/reference_scenes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

constexpr int leafImageSize = 256;

/// White where `isSolid` says, and elsewhere clear and black.
template <class IsSolid>
std::shared_ptr<Image> cutOutImage(const IsSolid& isSolid) {
    std::vector<glm::u8vec4> pixels;
    for (int y = 0; y < leafImageSize; ++y)
        for (int x = 0; x < leafImageSize; ++x) pixels.emplace_back(isSolid(x, y) ? 255 : 0);
    return std::make_shared<Image>(ImageFormat{leafImageSize, leafImageSize}, std::as_bytes(std::span(pixels)));
}

std::shared_ptr<Image> scatteredLeaves(int count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<bool> isLeaf(std::size_t{leafImageSize} * leafImageSize);
    for (int leaf = 0; leaf < count; ++leaf) {
        const glm::ivec2 corner{random() % (leafImageSize - 8), random() % (leafImageSize - 8)};
        for (int i = 0; i < 64; ++i)
            if (glm::length(glm::vec2(i % 8, i / 8) - 3.5f) < 3.8f)
                isLeaf[(corner.y + i / 8) * leafImageSize + corner.x + i % 8] = true;
    }
    return cutOutImage([&](int x, int y) { return isLeaf[y * leafImageSize + x]; });
}

std::shared_ptr<Material> cutOutOf(std::shared_ptr<Image> picture, std::shared_ptr<Material> material,
                                   float cutoff = 0.5f) {
    material->setTexture("baseColorMap", {std::move(picture)}).setAlphaMode(AlphaMode::Mask, cutoff);
    return material;
}

double meanRed(const Image& picture) {
    double sum = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) sum += srgbToLinear(picture.pixel(x, y).r);
    return sum / (picture.width() * picture.height());
}

/// How much of the picture a white cut-out covers, when it is repeated every so many pixels.
double coverageAt(Stage& stage, const std::shared_ptr<Material>& material, float pixels) {
    const float times = static_cast<float>(stage.settings.width) / pixels;
    const MeshData plane = makePlane({.normal = {0, 0, 1}, .size = {2, 2}, .tiling = {times, times}});
    const PartId part = stage.manager.addPart({mesh(plane), material});
    stage.manager.submit(part, {});
    const double coverage = meanRed(stage.draw());
    stage.manager.removePart(part);
    return coverage;
}

TEST_CASE("A cut-out covers as much, in the same colour, from afar as from nearby") {
    Stage stage;
    stage.settings = plainSettings(128);
    stage.settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    const auto fence = cutOutImage([](int x, int y) { return x % 16 == 0 || y % 16 == 0; });
    for (const auto& [picture, cutoff] : {std::pair(scatteredLeaves(170, 1), 0.5f), std::pair(fence, 0.3f),
                                          std::pair(scatteredLeaves(2000, 2), 0.5f)}) {
        const double truth = meanRed(*picture);
        const auto material = cutOutOf(picture, unlit(glm::vec4(1)), cutoff);
        for (const float pixels : {61.f, 23.f, 9.3f, 4.1f}) {
            CAPTURE(truth, pixels);
            CHECK(coverageAt(stage, material, pixels) == Approx(truth).margin(0.5 * std::min(truth, 1 - truth)));
        }
    }
}

/// BC2, with mipmaps in which nothing is left.
std::shared_ptr<Image> compressedCopy(const Image& picture) {
    constexpr int blocksAcross = leafImageSize / 4, count = blocksAcross * blocksAcross;
    const auto words = std::make_shared<std::vector<std::uint64_t>>(4 * count);
    for (std::size_t block = 0; block < count; ++block) {
        const glm::ivec2 corner(4 * (block % blocksAcross), 4 * (block / blocksAcross));
        for (int i = 0; i < 16; ++i)
            if (picture.pixel(corner.x + i % 4, corner.y + i / 4).a > 0) (*words)[2 * block] |= 15ULL << 4 * i;
        (*words)[2 * block + 1] = 0xFFFFFFFF;
    }
    Blocks blocks{.format = BlockFormat::Bc2, .width = leafImageSize, .height = leafImageSize, .owner = words};
    const std::span bytes = std::as_bytes(std::span(*words));
    blocks.levels = {bytes.first(blocks.levelBytes())};
    for (int level = 1; level < blocks.fullLevelCount(); ++level)
        blocks.levels.push_back(bytes.last(blocks.levelBytes(level)));
    return std::make_shared<Image>(blocks);
}

std::shared_ptr<Image> copyIn16Bits(const Image& picture) {
    std::vector<std::uint16_t> values;
    for (const std::byte value : picture.pixels()) values.push_back(value == std::byte{0} ? 0 : 0xFFFF);
    return std::make_shared<Image>(ImageFormat{leafImageSize, leafImageSize, 4, ChannelType::UInt16},
                                   std::as_bytes(std::span(values)));
}

TEST_CASE("Compressed and 16-bit cut-outs keep their coverage too") {
    Stage stage;
    const auto picture = scatteredLeaves(170, 5);
    for (const auto& copy : {compressedCopy(*picture), copyIn16Bits(*picture)})
        CHECK(coverageAt(stage, cutOutOf(copy, unlit(glm::vec4(1))), 9.3f) == Approx(meanRed(*picture)).epsilon(0.5));
}

TEST_CASE("The mipmaps of a cut-out leave other materials with the same image alone") {
    Stage stage;
    const auto picture = scatteredLeaves(170, 3);
    const auto blended = unlit(glm::vec4(1));
    blended->setTexture("baseColorMap", {picture}).setAlphaMode(AlphaMode::Blend);
    const double alone = coverageAt(stage, blended, 8);
    stage.add({square(), cutOutOf(picture, unlit(glm::vec4(1)))}, at(9, 0));
    CHECK(coverageAt(stage, blended, 8) == alone);
}

TEST_CASE("Multisampling smooths the edge of a cut-out, and leaves the picture opaque") {
    Stage stage;
    stage.settings.antiAliasing = AntiAliasing::Msaa;
    stage.settings.toneMapping = GENERATE(ToneMapping::None, ToneMapping::Neutral);
    stage.settings.background = Background::solid(blue);
    stage.settings.bloom = stage.settings.toneMapping == ToneMapping::None ? 0 : 1e-6f;
    stage.add({square(2), unlit({0, 0, 0, 1})}, at(0, 0, -1));
    const auto ramp = image(2, {{255, 0, 0, 0}, {255, 0, 0, 255}});
    const auto material = cutOutOf(ramp, unlit({0.5, 0, 0, 1}));
    material->setTexture("baseColorMap", {ramp, {Wrap::Clamp, Wrap::Clamp}});
    stage.add({square(4), material}, Pose{.rotation = glm::angleAxis(0.1f, glm::vec3(0, 0, 1))});

    const Image picture = stage.draw();
    int rowsWithGrey = 0;
    for (int y = 0; y < picture.height(); ++y) {
        const float full = picture.pixel(60, y).r;
        for (int x = 0; x < picture.width(); ++x) {
            const glm::vec4 pixel = picture.pixel(x, y);
            if (pixel.r > 0.1f && pixel.r < full - 0.05f) ++rowsWithGrey;
            if (pixel.b != 0) FAIL("the background shows at " << x << ", " << y);
        }
    }
    CHECK(rowsWithGrey == Approx(0.75 * picture.height()).margin(8));
}

TEST_CASE("A cut-out shows what is rendered into its image") {
    Studio studio;
    const auto screen = image(1, {{255, 0, 0, 255}});
    studio.scene.add({square(2), cutOutOf(screen, unlit(glm::vec4(1)))});
    CHECK(colorAt(studio.draw()) == looks(red));
    studio.engine.renderToTexture(Scene(), flatCamera(), screen, {.background = Background::solid(green)});
    CHECK(colorAt(studio.draw()) == looks(green));
}

TEST_CASE("Small leaves and their shadow look as their reference picture does", "[pictures]") {
    checkReferencePicture({"leaves", [](StillLife& life) {
                               const auto leaves = cutOutOf(scatteredLeaves(500, 4), matte({0.1, 0.5, 0.05}));
                               leaves->setDoubleSided(true);
                               life.scene.add({square(1.4f), leaves}, {.transform = at(0.3, 0.7, 0.8)});
                           }});
}

} // namespace
} // namespace sheaf::test
