#include "loaders/image/image_fixture.hpp"

#include <sheaf/resource/material.hpp>

using namespace sheaf;
using test::areEqual;
using test::checkError;
using test::ImageFixture;
using test::Near;
using test::noiseImage;

TEST_CASE_METHOD(ImageFixture, "HDR keeps bright values, and what a format cannot hold is refused") {
    const int width = GENERATE(3, 300); // Without and with runs.
    std::vector<glm::vec3> pixels(std::size_t(width) * 2, {1000, 500, 0});
    for (int x = 0; x < width; ++x) pixels[x] = {0.5f, float(x % 128) / 256, 0.25f};
    const Image image({width, 2, 3, ChannelType::Float32}, std::as_bytes(std::span(pixels)));
    resources.save(image, at("sky.HDR"));
    CHECK(std::ranges::equal(resources.load<Image>(at("sky.HDR"))->pixels(), image.pixels()));
    const std::string file = test::readFile(at("sky.HDR"));
    for (std::size_t size = 2; size < file.size(); size += 7)
        checkError([&] { return fromText<Image>(file.substr(0, size), "a.hdr"); }, ErrorCode::InvalidData,
                   {"incomplete"});

    checkError([&] { resources.save(image, at("sky.png")); }, ErrorCode::Unsupported, {"sky.png", ".hdr"});
    checkError([&] { resources.save(image, at("sky.gif")); }, ErrorCode::UnknownFormat,
               {"sky.gif", "use .png or .hdr"});
    resources.save(image, at("sky.png"), {.dropUnsupported = true});
    CHECK(resources.load<Image>(at("sky.png"))->pixel(0, 0) == Near(glm::vec4(0.7354, 0, 0.5371, 1)));
    CHECK(warnings.size() == 1);
}

TEST_CASE_METHOD(ImageFixture, "PNG keeps every integer image exactly") {
    std::mt19937 random(1);
    for (const ChannelType type : {ChannelType::UInt8, ChannelType::UInt16}) {
        for (int channels = 1; channels <= 4; ++channels) {
            const ImageFormat format{int(1 + random() % 40), int(1 + random() % 9), channels, type};
            std::vector<std::byte> pixels(format.totalBytes());
            for (std::byte& byte : pixels) byte = static_cast<std::byte>(random());
            resources.save(Image(format, pixels), at("noise.png"));
            const auto loaded = resources.load<Image>(at("noise.png"));
            CHECK(loaded->format() == format);
            CHECK(std::ranges::equal(loaded->pixels(), pixels));
        }
    }
}

TEST_CASE_METHOD(ImageFixture, "JPEG keeps the picture, better at a higher quality, and refuses what it cannot hold") {
    test::checkQuadrants(*decode(encode(*decode(test::imageFile("rgb.png")), "a.JPEG")));
    CHECK(decode(encode(*test::greyPixel(51), "a.jpg"))->pixel(0, 0) == Near(glm::vec4(0.2, 0.2, 0.2, 1), 0.005));

    const Image noise = noiseImage({200, 100, 3});
    const std::string best = encode(noise, "a.jpg", {.quality = 100});
    CHECK(decode(best)->pixel(199, 99) == Near(noise.pixel(199, 99), 0.02));
    CHECK(encode(noise, "a.jpg", {.quality = 20}).size() < best.size() / 4);
    checkError([&] { return encode(noise, "a.jpg", {.quality = 0}); }, ErrorCode::Unsupported, {"1 to 100"});
    checkError([&] { return encode(noiseImage({65501, 1, 1}), "a.jpg"); }, ErrorCode::Unsupported, {"65500"});
    checkError([&] { return encode(noiseImage({2, 2, 4}), "a.jpg"); }, ErrorCode::Unsupported, {"alpha"});
    CHECK(decode(encode(noiseImage({2, 2, 4}), "a.jpg", {.dropUnsupported = true}))->format().channels == 3);
}

TEST_CASE_METHOD(ImageFixture, "DDS keeps grey, RGB and RGBA images of every depth exactly") {
    const ChannelType type = GENERATE(ChannelType::UInt8, ChannelType::UInt16, ChannelType::Float32);
    const Image image = noiseImage({7, 3, GENERATE(1, 3, 4), type});
    CHECK(areEqual(*decode(encode(image, "a.dds")), image));
}

TEST_CASE_METHOD(ImageFixture, "a material's float image is saved without rounding") {
    const auto image = std::make_shared<Image>(noiseImage({5, 4, GENERATE(1, 3, 4), ChannelType::Float32}));
    Material material;
    material.setTexture("emissiveMap", {image});
    resources.save(material, at("glow.mat"));
    CHECK(areEqual(*resources.load<Material>(at("glow.mat"))->texture("emissiveMap").image, *image));
}

#if SHEAF_WITH_WEBP
TEST_CASE_METHOD(ImageFixture, "WebP keeps the picture and its alpha, and at quality 100 every bit") {
    test::checkQuadrants(*decode(encode(*decode(test::imageFile("rgb.png")), "a.webp")));
    const Image noise = noiseImage({9, 7, GENERATE(3, 4)});
    CHECK(areEqual(*decode(encode(noise, "a.webp", {.quality = 100})), noise));
    CHECK(decode(encode(noise, "a.webp"))->pixel(8, 6).a == noise.pixel(8, 6).a);
    checkError([&] { return encode(noiseImage({16384, 1, 1}), "a.webp"); }, ErrorCode::Unsupported, {"16383"});
}
#else
TEST_CASE_METHOD(ImageFixture, "saving WebP names its option") {
    checkError([&] { return encode(*test::greyPixel(0), "a.webp"); }, ErrorCode::UnknownFormat, {"SHEAF_WITH_WEBP"});
}
#endif

#if SHEAF_WITH_EXR
TEST_CASE_METHOD(ImageFixture, "OpenEXR keeps every float image exactly, and takes integers for sRGB") {
    const Image image = noiseImage({3, 300, GENERATE(1, 2, 3, 4), ChannelType::Float32});
    CHECK(areEqual(*decode(encode(image, "a.exr")), image));
    CHECK(decode(encode(*test::greyPixel(188), "a.exr"))->pixel(0, 0) == Near(glm::vec4(0.503, 0.503, 0.503, 1), 1e-3));
}

TEST_CASE_METHOD(ImageFixture, "other programs find OpenEXR's colours multiplied by alpha") {
    const std::array pixels{glm::vec4(0.1f, 2, 3, 0.3f), glm::vec4(5, 6, 7, 0)};
    std::string file = encode(Image({2, 1, 4, ChannelType::Float32}, std::as_bytes(std::span(pixels))), "a.exr");
    // Without the layer that only Sheaf knows, what was multiplied by zero is gone.
    for (std::size_t at = 0; (at = file.find("straight.", at)) != std::string::npos;) file[at] = 'x';
    const auto image = decode(file);
    CHECK(image->pixel(0, 0) == Near(pixels[0]));
    CHECK(image->pixel(1, 0) == glm::vec4(0));
}
#else
TEST_CASE_METHOD(ImageFixture, "saving OpenEXR names its option") {
    checkError([&] { return encode(*test::greyPixel(0), "a.exr"); }, ErrorCode::UnknownFormat, {"SHEAF_WITH_EXR"});
}
#endif
