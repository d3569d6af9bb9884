#pragma once

#include "loaders/build_options.hpp"
#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <random>

namespace sheaf::test {

/// A file from tests/data/images.
inline std::string imageFile(std::string_view name) {
    return readFile(std::filesystem::path(SHEAF_TEST_DATA) / "images" / name);
}

inline std::string noiseBytes(std::size_t count, unsigned seed = 1) {
    std::mt19937 random(seed);
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

/// Floats are of either sign and of many sizes.
inline Image noiseImage(const ImageFormat& format) {
    if (format.type != ChannelType::Float32) {
        const std::string bytes = noiseBytes(format.totalBytes());
        return {format, std::as_bytes(std::span(bytes))};
    }
    std::mt19937 random(1);
    std::vector<float> values(format.totalBytes() / sizeof(float));
    for (float& value : values)
        value = std::ldexp(static_cast<float>(random() % 2001) / 1000 - 1, static_cast<int>(random() % 40) - 20);
    return {format, std::as_bytes(std::span(values))};
}

inline bool areEqual(const Image& a, const Image& b) {
    return a.format() == b.format() && std::ranges::equal(a.pixels(), b.pixels());
}

/// Red and green over blue and yellow.
inline void checkQuadrants(const Image& image) {
    const int right = image.width() - 1, bottom = image.height() - 1;
    CHECK(image.pixel(0, 0) == Near(glm::vec4(1, 0, 0, 1), 0.02));
    CHECK(image.pixel(right, 0) == Near(glm::vec4(0, 1, 0, 1), 0.02));
    CHECK(image.pixel(0, bottom) == Near(glm::vec4(0, 0, 1, 1), 0.02));
    CHECK(image.pixel(right, bottom) == Near(glm::vec4(1, 1, 0, 1), 0.02));
}

struct ImageFixture : ResourceFixture {
    std::shared_ptr<Image> decode(std::string_view file, const LoadOptions& options = {}) {
        return resources.loadFromMemory<Image>(file, "misnamed.png", options);
    }
    std::string encode(const Image& image, const char* name, const SaveOptions& options = {}) {
        const std::vector<std::byte> bytes = resources.saveToMemory(image, name, options);
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
    void checkRefusal(std::string_view file, ErrorCode code, std::initializer_list<std::string_view> words) {
        checkError([&] { return decode(file); }, code, words);
    }
    [[nodiscard]] bool hasWarned(std::string_view words) const {
        return std::ranges::any_of(warnings, [&](const std::string& each) { return each.find(words) < each.size(); });
    }
};

} // namespace sheaf::test
