#include "loaders/image/image_fixture.hpp"

#include <array>

using namespace sheaf;
using test::checkError;
using test::checkQuadrants;
using test::imageFile;
using test::ImageFixture;
using test::Near;

namespace {

/// Each is 33x32, with red and green over blue and yellow.
std::vector<const char*> quadrantFiles() {
    std::vector files{"rgb.png",         "palette.png",      "interlaced.png", "ios.png",      "baseline.jpg",
                      "progressive.jpg", "cmyk.jpg",         "bottom-up.tga",  "palette.tga",  "top-down-rle.tga",
                      "rgb.bmp",         "unused-alpha.tga", "palette.bmp",    "top-down.bmp", "rgb-zlib.ktx2"};
    const auto add = [&](int isBuilt, std::initializer_list<const char*> names) {
        if (isBuilt != 0) files.insert(files.end(), names);
    };
    add(SHEAF_WITH_AVIF, {"lossless.avif", "deep-420.avif", "turned.avif"});
    add(SHEAF_WITH_EXR, {"piz-tiles.exr", "dwaa.exr"});
    add(SHEAF_WITH_TIFF, {"lzw-strips.tif", "planar-tiles.tif", "big-planar.tif", "ycbcr-jpeg.tif", "palette.tif",
                          "cmyk.tif", "half.tif", "turned.tif"});
    add(SHEAF_WITH_ZSTD, {"uastc-zstd.ktx2"});
    return files;
}

/// A PNG file that claims another size than it has.
std::string withPngSize(std::string file, std::uint32_t width, std::uint32_t height) {
    for (int i = 0; i < 4; ++i) {
        file[16 + i] = static_cast<char>(width >> (24 - 8 * i));
        file[20 + i] = static_cast<char>(height >> (24 - 8 * i));
    }
    return file;
}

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

TEST_CASE_METHOD(ImageFixture, "every kind of image gives the same picture, whatever it is called") {
    for (const char* file : quadrantFiles()) {
        CAPTURE(file);
        const auto image = fromText<Image>(imageFile(file), "misnamed.png");
        REQUIRE((image->width() == 33 && image->height() == 32));
        checkQuadrants(*image);
    }
    const auto deep = fromText<Image>(imageFile("grey-alpha-16.png"), "deep");
    CHECK(deep->format() == ImageFormat{1, 1, 2, ChannelType::UInt16});
    CHECK(deep->pixel(0, 0) == Near(glm::vec4(0x1234, 0x1234, 0x1234, 0x8000) / 65535.0f, 1e-6));
    const auto keyed = fromText<Image>(imageFile("colour-key.png"), "keyed");
    CHECK((keyed->pixel(0, 0).a == 0 && keyed->pixel(1, 0).a == 1));
}

TEST_CASE_METHOD(ImageFixture, "an image that is cut short, oversized or no image is refused") {
    for (const char* file : quadrantFiles()) {
        CAPTURE(file);
        const std::string whole = imageFile(file);
        checkError([&] { return fromText<Image>(whole.substr(0, whole.size() * 3 / 4), file); }, ErrorCode::InvalidData,
                   {file});
    }
    checkError([&] { return fromText<Image>(imageFile("inflates-too-far.png"), "a.png"); }, ErrorCode::InvalidData,
               {"corrupt"});
    checkError([&] { return fromText<Image>("", "a.png"); }, ErrorCode::UnknownFormat, {"a.png", "empty"});
    checkError([&] { return fromText<Image>("version https://git-lfs.github.com/spec/v1", "a.png"); },
               ErrorCode::UnknownFormat, {"git lfs pull"});
    checkError([&] { return fromText<Image>("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9000 +X 9000\n", "a.hdr"); },
               ErrorCode::InvalidData, {"9000x9000", "cannot hold"});

    std::string greedy = imageFile("rgb.png");
    greedy[greedy.find("IDAT") - 4] = 0x3F; // A chunk of a gigabyte.
    checkError([&] { return fromText<Image>(greedy, "a.png"); }, ErrorCode::InvalidData, {"ends early"});

    resources.setLimits({.imageSide = 32});
    checkError([&] { return fromText<Image>(imageFile("rgb.png"), "a.png"); }, ErrorCode::LimitExceeded,
               {"33x32", "imageSide"});
    resources.setLimits({.imagePixels = 1000});
    checkError([&] { return fromText<Image>(imageFile("rgb.bmp"), "a.bmp"); }, ErrorCode::LimitExceeded,
               {"imagePixels"});
}

TEST_CASE_METHOD(ImageFixture, "each of PNG's filters is undone") {
    const auto image = decode(imageFile("every-filter.png"));
    REQUIRE(image->format() == ImageFormat{7, 10, 3});
    for (std::size_t i = 0; i < image->pixels().size(); ++i)
        REQUIRE(std::to_integer<std::size_t>(image->pixels()[i]) == i * i % 251);
}

TEST_CASE_METHOD(ImageFixture, "an iOS PNG gets its straight alpha back") {
    CHECK(decode(imageFile("ios.png"))->pixel(1, 1) == Near(glm::vec4(1, 0.4, 0, 1.0 / 3), 0.003));
}

TEST_CASE_METHOD(ImageFixture, "spare bytes after any scan of a JPEG image change nothing") {
    const std::string clean = imageFile(GENERATE("baseline.jpg", "progressive.jpg"));
    const std::string spare = std::string(GENERATE(1, 40, 300), '\0') + std::string("\x12\xFF\0\x34\xFF\0\0", 7);
    std::string padded = clean;
    padded.insert(padded.size() - 2, spare);
    // A progressive file has tables between its scans.
    if (const std::size_t table = padded.find("\xFF\xC4", padded.find("\xFF\xDA")); table != std::string::npos)
        padded.insert(table, spare);
    CHECK(test::areEqual(*decode(padded + "and after the end"), *decode(clean)));
}

TEST_CASE_METHOD(ImageFixture, "a format that was left out is refused with the option that brings it") {
    struct Optional {
        const char *file, *option;
        int isBuilt;
    };
    for (const auto& [file, option, isBuilt] : {Optional{"alpha.avif", "SHEAF_WITH_AVIF", SHEAF_WITH_AVIF},
                                                {"layers.exr", "SHEAF_WITH_EXR", SHEAF_WITH_EXR},
                                                {"half.tif", "SHEAF_WITH_TIFF", SHEAF_WITH_TIFF},
                                                {"uastc-zstd.ktx2", "SHEAF_WITH_ZSTD", SHEAF_WITH_ZSTD}}) {
        if (isBuilt != 0)
            CHECK_NOTHROW(decode(imageFile(file)));
        else
            checkRefusal(imageFile(file), ErrorCode::Unsupported, {option});
    }
}

#if SHEAF_WITH_TIFF
TEST_CASE_METHOD(ImageFixture, "TIFF keeps its depth, and multiplied alpha is undone") {
    const auto deep = decode(imageFile("multiplied-16.tif"));
    CHECK(deep->format() == ImageFormat{1, 1, 4, ChannelType::UInt16});
    CHECK(deep->pixel(0, 0) == Near(glm::vec4(0x2468 / 65535.0, 0.5, 1, 0.5)));
    const auto floats = decode(imageFile("float-grey.tif"));
    CHECK(floats->format() == ImageFormat{2, 1, 1, ChannelType::Float32});
    CHECK((floats->pixel(0, 0).r == 1000.125f && floats->pixel(1, 0).r == -0.1f));
}
#endif

#if SHEAF_WITH_EXR
TEST_CASE_METHOD(ImageFixture, "of a renderer's OpenEXR layers, the finished picture is read, with straight alpha") {
    CHECK(decode(imageFile("layers.exr"))->pixel(0, 0) == glm::vec4(1000, 0.5, 0, 0.5));
}

TEST_CASE_METHOD(ImageFixture, "OpenEXR that stores brightness and colour apart is read in colour") {
    const auto image = decode(imageFile("chroma.exr"));
    CHECK(image->pixel(0, 0) == Near(glm::vec4(2, 0.5, 0.25, 1), 0.02));
    CHECK(image->pixel(31, 31) == Near(glm::vec4(0.25, 0.5, 2, 1), 0.02));
}
#endif

#if SHEAF_WITH_AVIF
TEST_CASE_METHOD(ImageFixture, "AVIF keeps its alpha and depth") {
    CHECK(decode(imageFile("alpha.avif"))->pixel(1, 1) == Near(glm::vec4(200, 100, 50, 128) / 255.0f));
    CHECK(decode(imageFile("deep-420.avif"))->format().type == ChannelType::UInt16);
}
#endif

TEST_CASE_METHOD(ImageFixture, "every kind of image can be scaled down as it is decoded") {
    for (const char* file : quadrantFiles()) {
        CAPTURE(file);
        const auto image = decode(imageFile(file), {.shrinkImagesTo = 100});
        REQUIRE((image->width() == 9 && image->height() == 8));
        // That one has a see-through pixel near its corner.
        if (file != std::string_view("ios.png")) checkQuadrants(*image);
    }
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImageFixture, "scaling down averages each square, and what there is of those at the edges") {
    const ChannelType type = GENERATE(ChannelType::UInt8, ChannelType::UInt16);
    const Image whole = test::noiseImage({5, 3, GENERATE(1, 2, 3, 4), type});
    const auto half = decode(encode(whole, "a.png"), {.shrinkImagesTo = 14});
    REQUIRE(half->format() == ImageFormat{3, 2, whole.format().channels, type});
    const glm::vec4 square = whole.pixel(2, 0) + whole.pixel(3, 0) + whole.pixel(2, 1) + whole.pixel(3, 1);
    CHECK(half->pixel(1, 0) == Near(square / 4.0f, 0.002));
    CHECK(half->pixel(2, 0) == Near((whole.pixel(4, 0) + whole.pixel(4, 1)) / 2.0f, 0.002));
    CHECK(half->pixel(2, 1) == whole.pixel(4, 2));
}

TEST_CASE_METHOD(ImageFixture, "the limit on pixels holds for what is kept, and for what a decoder holds at once") {
    resources.setLimits({.imagePixels = 500});
    checkRefusal(imageFile("rgb.png"), ErrorCode::LimitExceeded, {"33x32", "imagePixels"});
    const auto halve = [&](const char* file) { return decode(imageFile(file), {.shrinkImagesTo = 500}); };
    checkError([&] { return halve("top-down-rle.tga"); }, ErrorCode::LimitExceeded, {"at once", "save it as PNG"});
#if SHEAF_WITH_SPNG
    CHECK(halve("rgb.png")->width() == 17);
#else
    checkError([&] { return halve("rgb.png"); }, ErrorCode::LimitExceeded, {"SHEAF_WITH_SPNG"});
#endif
#if SHEAF_WITH_LIBJPEG
    CHECK(halve("baseline.jpg")->width() == 17);
#else
    checkError([&] { return halve("baseline.jpg"); }, ErrorCode::LimitExceeded, {"SHEAF_WITH_LIBJPEG"});
#endif
}

TEST_CASE_METHOD(ImageFixture, "a header that only claims to be that of an atlas is refused") {
    checkRefusal(withPngSize(imageFile("rgb.png"), 30000, 30000), ErrorCode::InvalidData,
                 {"30000x30000", "cannot hold"});
    checkRefusal(withPngSize(imageFile("rgb.png"), 0xFFFFFFFF, 1), ErrorCode::LimitExceeded, {"imageSide"});
    std::string jpeg = imageFile("progressive.jpg");
    jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, 4, '\x45');
    checkRefusal(jpeg, ErrorCode::InvalidData, {"17733x17733", "cannot hold"});
}

#if SHEAF_WITH_SPNG
TEST_CASE_METHOD(ImageFixture, "an atlas past 16,384 squared is scaled down unasked, with a warning") {
    // Its pixels are never reached, since a strict load stops at the warning.
    std::string atlas = withPngSize(imageFile("rgb.png"), 16385, 16384);
    atlas.resize(1 << 20);
    checkError([&] { return decode(atlas, {.strict = true}); }, ErrorCode::InvalidData,
               {"16385x16384", "scaled down to 1/2"});
}
#endif
