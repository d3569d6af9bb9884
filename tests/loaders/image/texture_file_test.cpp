// DDS and KTX2. Each block format is compared with the driver's decoder in tests/batch/compressed_texture_test.cpp.
#include "loaders/image/image_fixture.hpp"

#include <sheaf/resource/material.hpp>

namespace sheaf::test {
namespace {

/// Little-endian, of `size` bytes each.
std::string packed(std::initializer_list<std::uint64_t> numbers, int size = 4) {
    std::string bytes;
    for (const std::uint64_t number : numbers)
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

struct DdsFile {
    std::uint32_t width = 4, height = 4, levels = 1;
    /// Four letters, or else the masks count.
    std::string code;
    std::uint32_t dxgi = 0, alphaMode = 0, caps2 = 0;
    std::uint32_t flags = 4, bits = 0;
    std::array<std::uint32_t, 4> masks{};

    [[nodiscard]] std::string with(const std::string& data) const {
        const std::string letters = dxgi != 0 ? "DX10" : code.empty() ? packed({0}) : code;
        return "DDS " + packed({124, 0x1007, height, width, 0, 0, levels}) + std::string(44, '\0') +
               packed({32, flags}) + letters +
               packed({bits, masks[0], masks[1], masks[2], masks[3], 0x1000, caps2, 0, 0, 0}) +
               (dxgi != 0 ? packed({dxgi, 3, 0, 1, alphaMode}) : "") + data;
    }
};

/// With one level, which is not compressed as a whole.
struct KtxFile {
    std::uint32_t format = 0, width = 4, height = 4, colorModel = 166, channel = 3, scheme = 0;
    std::string key = "KTXwriter", value = "test";

    [[nodiscard]] std::string with(const std::string& data) const {
        const std::string descriptor = packed({44, 0, 40 << 16 | 2, colorModel, 0, 0, 0, channel << 24, 0, 0, 0});
        const std::string metadata = packed({key.size() + value.size() + 2}) + key + '\0' + value + '\0';
        return "\xABKTX 20\xBB\r\n\x1A\n" + packed({format, 1, width, height, 0, 0, 1, 1, scheme}) +
               packed({104, 44, 148, metadata.size()}) + packed({0, 0, 148 + metadata.size(), data.size(), 0}, 8) +
               descriptor + metadata + data;
    }
};

std::string solidBc1(std::uint64_t color565) {
    return packed({color565, 0});
}

std::string solidUastc(std::uint64_t red, std::uint64_t green, std::uint64_t blue, std::uint64_t alpha) {
    return packed({0x17 | red << 5 | green << 13 | blue << 21 | alpha << 29, 0}, 8);
}

/// 8x8 in quadrants, and then levels of white, black and blue.
std::string bc1WithMipmaps() {
    return DdsFile{8, 8, 4, "DXT1"}.with(solidBc1(0xF800) + solidBc1(0x07E0) + solidBc1(0x001F) + solidBc1(0xFFE0) +
                                         solidBc1(0xFFFF) + solidBc1(0) + solidBc1(0x001F));
}

TEST_CASE_METHOD(ImageFixture, "a DDS image keeps its blocks and mipmaps, and gives pixels like any other") {
    std::string file = bc1WithMipmaps();
    const auto image = decode(file);
    std::ranges::fill(file, 'x');
    REQUIRE(image->blocks());
    CHECK((image->blocks()->format == BlockFormat::Bc1 && image->blocks()->levels.size() == 4));
    CHECK(image->pixels().size() == 8 * 8 * 4);
    checkQuadrants(*image);
    CHECK(Image(image->blocks()->fromLevel(3)).pixel(0, 0) == glm::vec4(0, 0, 1, 1));

    Image copy = *greyPixel(0);
    copy.assign(*image);
    copy.setPixels(copy.pixels());
    CHECK(copy.blocks() == nullptr);
    CHECK(areEqual(copy, *image));
}

TEST_CASE("an image checks its blocks") {
    const std::array<std::byte, 16> two{};
    const auto check = [](const Blocks& blocks, std::string_view words) {
        checkError([&] { return Image(blocks); }, ErrorCode::InvalidArgument, {words});
    };
    check({.width = 9, .height = 4, .levels = {two}}, "needs 24 bytes, not 16");
    check({.width = 8, .height = 4}, "1 to 4 levels");
    check({.width = 0, .height = 4, .levels = {two}}, "0x4");
    check({.width = 8, .height = 4, .blockWidth = 5, .levels = {two}}, "blocks of 5x4");
}

TEST_CASE_METHOD(ImageFixture, "each kind of DDS pixel has its known value") {
    const auto check = [&](const DdsFile& header, const std::string& data, int channels, const glm::vec4& value) {
        CAPTURE(header.code, header.dxgi, header.flags, header.bits);
        DdsFile onePixel = header;
        onePixel.width = onePixel.height = 1;
        const auto image = decode(onePixel.with(data));
        CHECK(image->format().channels == channels);
        CHECK(image->pixel(0, 0) == Near(value, 0.004));
    };
    const std::string fifth = packed({51}, 8), red = solidBc1(0xF800);
    check({.code = "DXT1"}, packed({0xFFFF0000, 3}), 4, glm::vec4(0));
    check({.code = "DXT3"}, packed({3}, 8) + red, 4, {1, 0, 0, 0.2});
    check({.code = "DXT5"}, fifth + red, 4, {1, 0, 0, 0.2});
    check({.code = "DXT4"}, fifth + solidBc1(3 << 11), 4, {24 / 51.0, 0, 0, 0.2});
    check({.code = "RXGB"}, fifth + solidBc1(0xFFE0), 3, {0.2, 1, 0, 1});
    check({.code = "ATI1"}, fifth, 1, {0.2, 0.2, 0.2, 1});
    check({.code = "ATI2"}, fifth + packed({128}, 8), 3, {0.2, 0.5, 0.9, 1});
    check({.code = "BC5S"}, packed({256 - 76, 0}, 8), 3, {0.2, 0.5, 0.9, 1});
    check({.dxgi = 78, .alphaMode = 3}, fifth + red, 3, {1, 0, 0, 1});
    check({.dxgi = 95}, packed({3 | 495 << 5 | 528 << 15, 0}, 8), 3, {1, 2, 0, 1});
    check({.dxgi = 99}, packed({0x1FFFC0, 0}, 8), 4, {254 / 255.0, 0, 0, 0});

    check({.flags = 0x40, .bits = 24, .masks = {0xFF0000, 0xFF00, 0xFF}}, packed({0xFF3300}, 3), 3, {1, 0.2, 0, 1});
    check({.flags = 0x41, .bits = 16, .masks = {0xF00, 0xF0, 0xF, 0xF000}}, packed({0x3F06}, 2), 4, {1, 0, 0.4, 0.2});
    check({.flags = 0x41, .bits = 32, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}, packed({51}), 4, {0.2, 0, 0, 1});
    check({.flags = 0x20001, .bits = 16, .masks = {0xFF, 0, 0, 0xFF00}}, packed({0x6633}, 2), 2, {0.2, 0.2, 0.2, 0.4});
    check({.flags = 2, .bits = 8, .masks = {0, 0, 0, 0xFF}}, "\x33", 2, {1, 1, 1, 0.2});
    check({.flags = 0x80000, .bits = 16, .masks = {0xFF, 0xFF00}}, packed({76}, 2), 3, {0.8, 0.5, 0.9, 1});
    check({.dxgi = 87}, packed({0x66FF3300}), 4, {1, 0.2, 0, 0.4});
    check({.dxgi = 24}, packed({0x400003FF}), 4, {1, 0, 0, 1.0 / 3});
    check({.code = packed({113})}, packed({0x4000, 0xBC00, 0, 0x3800}, 2), 4, {2, -1, 0, 0.5});
    check({.dxgi = 26}, packed({15 << 6 | 16 << 17 | 17u << 27}), 3, {1, 2, 4, 1});
    check({.dxgi = 67}, packed({1 | 2 << 9 | 3 << 18 | 25u << 27}), 3, {2, 4, 6, 1});
}

TEST_CASE_METHOD(ImageFixture, "a DDS file that is broken or of an unknown kind says so") {
    const std::string whole = bc1WithMipmaps();
    for (std::size_t size = 4; size < 128 + 32; size += 3)
        checkRefusal(whole.substr(0, size), ErrorCode::InvalidData, {"DDS", "incomplete"});
    checkRefusal(DdsFile{30000, 30000, 1, "DXT5"}.with(""), ErrorCode::InvalidData, {"30000x30000", "cannot hold"});
    checkRefusal(DdsFile{0xFFFFFFFF, 4, 1, "DXT5"}.with(""), ErrorCode::LimitExceeded, {"imageSide"});
    checkRefusal(DdsFile{.code = "YUY2"}.with(""), ErrorCode::Unsupported, {"YUY2"});
    checkRefusal(DdsFile{.dxgi = 103}.with(""), ErrorCode::Unsupported, {"DXGI format 103"});
    CHECK(warnings.empty());

    CHECK(decode(whole.substr(0, whole.size() - 1))->blocks()->levels.size() == 3);
    CHECK(hasWarned("only 3 of its 4 levels"));
    CHECK(decode(DdsFile{.code = "DXT1", .caps2 = 0xFE00}.with(solidBc1(0x1F) + noiseBytes(40)))->pixel(0, 0).b == 1);
    CHECK(hasWarned("cube"));
}

TEST_CASE_METHOD(ImageFixture, "a texture that is to be scaled down starts at a mipmap, or else is averaged") {
    const auto fromMipmap = decode(bc1WithMipmaps(), {.shrinkImagesTo = 16});
    REQUIRE((fromMipmap->blocks() && fromMipmap->width() == 4));
    CHECK(fromMipmap->pixel(0, 0) == glm::vec4(1));
    const auto averaged = decode(DdsFile{8, 8, 1, "DXT1"}.with(bc1WithMipmaps().substr(128)), {.shrinkImagesTo = 4});
    REQUIRE(averaged->width() == 2);
    checkQuadrants(*averaged);
}

TEST_CASE_METHOD(ImageFixture, "ETC1S and ASTC textures decode to their twins") {
    const std::string name = GENERATE("etc1s-alpha", "astc-6x5", "astc-12x10");
    CAPTURE(name);
    const std::string file = imageFile(name + ".ktx2");
    const auto image = decode(file), twin = decode(imageFile(name + ".png"));
    REQUIRE((image->blocks() && image->format() == twin->format()));
    // Arm's decoder rounds where the specification cuts off.
    const int allowed = name.starts_with("astc") ? 1 : 0;
    CHECK(std::ranges::equal(image->pixels(), twin->pixels(), [&](std::byte a, std::byte b) {
        return std::abs(std::to_integer<int>(a) - std::to_integer<int>(b)) <= allowed;
    }));
    for (std::size_t size = 5; size < file.size(); size += 11)
        checkRefusal(file.substr(0, size), ErrorCode::InvalidData, {"KTX2", "incomplete"});
}

TEST_CASE_METHOD(ImageFixture, "each kind of KTX2 pixel has its known value") {
    const auto check = [&](KtxFile header, const std::string& data, int channels, const glm::vec4& value) {
        CAPTURE(header.format, header.channel, header.value);
        header.width = header.height = 1;
        const auto image = decode(header.with(data));
        CHECK(image->format().channels == channels);
        CHECK(image->pixel(0, 0) == Near(value, 0.004));
    };
    check({}, solidUastc(255, 51, 0, 102), 4, {1, 0.2, 0, 0.4});
    check({.channel = 0}, solidUastc(255, 51, 0, 102), 3, {1, 0.2, 0, 1});
    check({.channel = 5}, solidUastc(51, 51, 51, 128), 3, {0.2, 0.5, 0.9, 1});
    // Mode 1 with red from 0 to 255, and a weight of 21; and the mode that is reserved.
    check({}, packed({0x35 | std::uint64_t{255} << 29, 1 << 5}, 8), 4, {21 / 64.0, 0, 0, 1});
    check({}, packed({0x45, 0}, 8), 4, {1, 0, 1, 1});

    check({.format = 131}, packed({0xFFFF0000, 3}), 3, {0, 0, 0, 1});
    check({.format = 9}, "\x33", 1, {0.2, 0.2, 0.2, 1});
    check({.format = 50}, packed({0x66FF3300}), 4, {1, 0.2, 0, 0.4});
    check({.format = 97}, packed({0x4000, 0xBC00, 0, 0x3800}, 2), 4, {2, -1, 0, 0.5});
    check({.format = 22, .key = "KTXswizzle", .value = "rrrg"}, packed({0x6633}, 2), 4, {0.2, 0.2, 0.2, 0.4});
    check({.key = "KTXswizzle", .value = "a0r1"}, solidUastc(255, 51, 0, 102), 3, {0.4, 0, 1, 1});
}

TEST_CASE_METHOD(ImageFixture, "a KTX2 file that is broken or of an unknown kind says so") {
    checkRefusal(KtxFile{.format = 153}.with(""), ErrorCode::Unsupported, {"Vulkan format 153"});
    checkRefusal(KtxFile{.colorModel = 167}.with(""), ErrorCode::Unsupported, {"colour model 167"});
    checkRefusal(KtxFile{.scheme = 4}.with(""), ErrorCode::Unsupported, {"scheme 4"});
    checkRefusal(KtxFile{.scheme = 1}.with(""), ErrorCode::InvalidData, {"ETC1S and BasisLZ"});
    checkRefusal(KtxFile{.scheme = 3}.with("not zlib"), ErrorCode::InvalidData, {"corrupt"});
    checkRefusal(KtxFile{.width = 16000, .height = 16000, .scheme = 3}.with("x"), ErrorCode::InvalidData,
                 {"cannot hold"});
    checkRefusal(KtxFile{.width = 8}.with(solidUastc(0, 0, 0, 0)), ErrorCode::InvalidData, {"cannot hold"});
    checkRefusal("\xABKTX 11\xBB\r\n\x1A\n", ErrorCode::Unsupported, {"version 1"});
}

TEST_CASE_METHOD(ImageFixture, "a saved material keeps the blocks and mipmaps of its images, wherever they lay") {
    const bool isKtx = GENERATE(false, true), isEmbedded = GENERATE(false, true);
    const std::string file = isKtx ? imageFile("etc1s-alpha.ktx2") : bc1WithMipmaps();
    const auto image = isEmbedded ? decode(file) : resources.load<Image>(folder.write("source/map.texture", file));
    Material material;
    material.setTexture("baseColorMap", {image});
    resources.save(material, at("saved/paint.mat"));

    const auto again = resources.load<Material>(at("saved/paint.mat"))->texture("baseColorMap").image;
    REQUIRE((again != image && again->blocks()));
    CHECK(again->blocks()->levels.size() == (isKtx ? 6 : 4));
    CHECK(std::ranges::equal(again->blocks()->levels, image->blocks()->levels, std::ranges::equal));

    // One that has been changed is saved as it now is.
    image->setPixels(std::vector<std::byte>(image->pixels().size(), std::byte{7}));
    resources.save(material, at("changed/paint.mat"));
    CHECK(areEqual(*resources.load<Material>(at("changed/paint.mat"))->texture("baseColorMap").image, *image));
}

TEST_CASE_METHOD(ImageFixture, "an OBJ file's compressed map is cut out where it has holes") {
    const bool hasHoles = GENERATE(false, true);
    std::string blocks;
    for (int i = 0; i < 300 * 2; ++i) blocks += hasHoles && i % 300 > 200 ? packed({0, 0xFFFFFFFF}) : solidBc1(0x1F);
    folder.write("leaf.dds", DdsFile{1200, 6, 1, "DXT1"}.with(blocks));
    folder.write("leaf.mtl", "newmtl leaf\nmap_Kd leaf.dds\n");
    const auto model = resources.load<Model>(
        folder.write("leaf.obj", "mtllib leaf.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    CHECK(model->data().geometries[0].parts[0].material->alphaMode() ==
          (hasHoles ? AlphaMode::Mask : AlphaMode::Opaque));
}

} // namespace
} // namespace sheaf::test
