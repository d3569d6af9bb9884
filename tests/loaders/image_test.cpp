#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <random>

using namespace sheaf;
using test::checkError;
using test::Near;
using test::ResourceFixture;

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
