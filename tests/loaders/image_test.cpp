#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <array>
#include <random>

using namespace sheaf;
using test::checkError;
using test::Near;
using test::ResourceFixture;

namespace {

std::string sample(const char* name) {
    return test::readFile(std::filesystem::path(SHEAF_TEST_DATA) / "images" / name);
}

/// Each is 33x32, with red and green over blue and yellow.
constexpr std::array quadrantFiles{"rgb.png",  "palette.png",   "interlaced.png",   "baseline.jpg", "progressive.jpg",
                                   "cmyk.jpg", "bottom-up.tga", "top-down-rle.tga", "palette.tga",  "unused-alpha.tga",
                                   "rgb.bmp",  "palette.bmp",   "top-down.bmp"};

} // namespace

TEST_CASE("an image checks its size, and reads any layout as RGBA") {
    const std::vector<std::byte> two{std::byte{51}, std::byte{102}};
    checkError([&] { return Image({1, 1, 3}, two); }, ErrorCode::InvalidArgument, {"needs 3 bytes"});
    checkError([&] { return Image({0, 1, 1}, two); }, ErrorCode::InvalidArgument, {"0x1"});
    CHECK(Image({1, 1, 2}, two).pixel(0, 0) == Near(glm::vec4(0.2, 0.2, 0.2, 0.4)));

    Image borrowing({2, 1, 1}, two, nullptr);
    CHECK(borrowing.pixels().data() == two.data());
    borrowing.setPixels(std::vector<std::byte>(2));
    CHECK(borrowing.pixel(1, 0) == glm::vec4(0, 0, 0, 1));
    checkError([&] { return borrowing.pixel(2, 0); }, ErrorCode::InvalidArgument, {"outside"});
}

TEST_CASE_METHOD(ResourceFixture, "every kind of image gives the same picture, whatever it is called") {
    for (const char* file : quadrantFiles) {
        CAPTURE(file);
        const auto image = fromText<Image>(sample(file), "misnamed.png");
        REQUIRE((image->width() == 33 && image->height() == 32));
        CHECK(image->pixel(0, 0) == Near(glm::vec4(1, 0, 0, 1), 0.02));
        CHECK(image->pixel(32, 0) == Near(glm::vec4(0, 1, 0, 1), 0.02));
        CHECK(image->pixel(0, 31) == Near(glm::vec4(0, 0, 1, 1), 0.02));
        CHECK(image->pixel(32, 31) == Near(glm::vec4(1, 1, 0, 1), 0.02));
    }
    const auto deep = fromText<Image>(sample("grey-alpha-16.png"), "deep");
    CHECK(deep->format() == ImageFormat{1, 1, 2, ChannelType::UInt16});
    CHECK(deep->pixel(0, 0) == Near(glm::vec4(0x1234, 0x1234, 0x1234, 0x8000) / 65535.0f, 1e-6));
    const auto keyed = fromText<Image>(sample("colour-key.png"), "keyed");
    CHECK((keyed->pixel(0, 0).a == 0 && keyed->pixel(1, 0).a == 1));
}

TEST_CASE_METHOD(ResourceFixture, "an image that is cut short, oversized or no image is refused") {
    for (const char* file : quadrantFiles) {
        CAPTURE(file);
        const std::string whole = sample(file);
        checkError([&] { return fromText<Image>(whole.substr(0, whole.size() * 3 / 4), file); }, ErrorCode::InvalidData,
                   {file});
    }
    checkError([&] { return fromText<Image>(sample("inflates-too-far.png"), "a.png"); }, ErrorCode::InvalidData,
               {"corrupt"});
    checkError([&] { return fromText<Image>("", "a.png"); }, ErrorCode::UnknownFormat, {"a.png", "empty"});
    checkError([&] { return fromText<Image>("version https://git-lfs.github.com/spec/v1", "a.png"); },
               ErrorCode::UnknownFormat, {"git lfs pull"});
    checkError([&] { return fromText<Image>("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9000 +X 9000\n", "a.hdr"); },
               ErrorCode::InvalidData, {"9000x9000", "cannot hold"});

    std::string greedy = sample("rgb.png");
    greedy[greedy.find("IDAT") - 4] = 0x3F; // A chunk of a gigabyte.
    checkError([&] { return fromText<Image>(greedy, "a.png"); }, ErrorCode::InvalidData, {"ends early"});

    resources.setLimits({.imageSide = 32});
    checkError([&] { return fromText<Image>(sample("rgb.png"), "a.png"); }, ErrorCode::LimitExceeded,
               {"33x32", "imageSide"});
    resources.setLimits({.imagePixels = 1000});
    checkError([&] { return fromText<Image>(sample("rgb.bmp"), "a.bmp"); }, ErrorCode::LimitExceeded, {"imagePixels"});
}

TEST_CASE_METHOD(ResourceFixture, "HDR keeps bright values, and what a format cannot hold is refused") {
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
    checkError([&] { resources.save(image, at("sky.jpg")); }, ErrorCode::UnknownFormat,
               {"sky.jpg", "use .png or .hdr"});
    resources.save(image, at("sky.png"), {.dropUnsupported = true});
    CHECK(resources.load<Image>(at("sky.png"))->pixel(0, 0) == Near(glm::vec4(0.7354, 0, 0.5371, 1)));
    CHECK(warnings.size() == 1);
}

TEST_CASE_METHOD(ResourceFixture, "PNG keeps every integer image exactly") {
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
