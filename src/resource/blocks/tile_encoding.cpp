#include "resource/blocks/block_encoding.hpp"
#include "resource/blocks/bptc.hpp"

#include <algorithm>
#include <span>

namespace sheaf::blocks {
namespace {

/// The stretch of a straight line that some colours lie along.
struct ColorLine {
    /// `channels` has 1 for those that count, and 0 for the others.
    ColorLine(std::span<const Texel> texels, const glm::vec4& channels) {
        glm::vec4 mean(0), direction(0);
        for (const Texel& texel : texels) mean += glm::vec4(texel) / static_cast<float>(texels.size());
        const auto offsetOf = [&](const Texel& texel) { return (glm::vec4(texel) - mean) * channels; };
        for (const Texel& texel : texels)
            if (const glm::vec4 offset = offsetOf(texel); glm::dot(offset, offset) > glm::dot(direction, direction))
                direction = offset;
        first = second = mean;
        if (glm::dot(direction, direction) < 0.01f) return;

        // One round of power iteration turns it from the farthest colour towards the main axis of them all.
        glm::vec4 axis(0);
        for (const Texel& texel : texels) axis += offsetOf(texel) * glm::dot(offsetOf(texel), direction);
        axis = glm::normalize(axis);
        float least = 0, most = 0;
        for (const Texel& texel : texels) {
            least = std::min(least, glm::dot(offsetOf(texel), axis));
            most = std::max(most, glm::dot(offsetOf(texel), axis));
        }
        first = glm::clamp(mean + least * axis, 0.0f, 255.0f);
        second = glm::clamp(mean + most * axis, 0.0f, 255.0f);
    }

    /// The nearest of `steps + 1` places from the first end to the second.
    [[nodiscard]] int stepOf(const Texel& texel, int steps) const {
        const glm::vec4 span = second - first;
        const float share = glm::dot(glm::vec4(texel) - first, span) / std::max(glm::dot(span, span), 0.01f);
        return static_cast<int>(std::lround(std::clamp(share, 0.0f, 1.0f) * static_cast<float>(steps)));
    }

    glm::vec4 first{0}, second{0};
};

constexpr glm::vec4 colorChannels(1, 1, 1, 0);

std::uint64_t to565(const glm::vec4& color) {
    const glm::ivec3 code(glm::vec3(color) * glm::vec3(31, 63, 31) / 255.0f + 0.5f);
    return static_cast<std::uint64_t>(code.r << 11 | code.g << 5 | code.b);
}

void encodeColors(const Tile& tile, bool mayHaveHoles, std::byte* to) {
    const auto isHole = [&](const Texel& texel) { return mayHaveHoles && texel.a < 128; };
    Tile solid;
    const std::span shown(solid.begin(), std::ranges::remove_copy_if(tile, solid.begin(), isHole).out);
    const bool hasHoles = shown.size() < tile.size();
    ColorLine line(shown, colorChannels);
    // The order of the ends tells whether there are holes.
    if ((to565(line.first) > to565(line.second)) == hasHoles) std::swap(line.first, line.second);
    const std::uint64_t first = to565(line.first), second = to565(line.second);

    constexpr std::array<std::uint64_t, 4> ofThirds{0, 2, 3, 1}, ofHalves{0, 2, 1};
    std::uint64_t word = first | second << 16;
    for (int i = 0; i < 16; ++i) {
        const std::uint64_t index =
            first > second ? ofThirds[line.stepOf(tile[i], 3)] : ofHalves[line.stepOf(tile[i], 2)];
        word |= (isHole(tile[i]) ? 3 : index) << (32 + 2 * i);
    }
    storeWord(word, to);
}

void encodeChannel(const Tile& tile, int channel, std::byte* to) {
    const auto [darkest, brightest] = std::ranges::minmax(tile, {}, [&](const Texel& texel) { return texel[channel]; });
    const int least = darkest[channel], most = brightest[channel], range = std::max(most - least, 1);
    constexpr std::array<std::uint64_t, 8> ofSevenths{0, 2, 3, 4, 5, 6, 7, 1};
    auto word = static_cast<std::uint64_t>(most | least << 8);
    for (int i = 0; i < 16; ++i)
        word |= ofSevenths[(7 * (most - tile[i][channel]) + range / 2) / range] << (16 + 3 * i);
    storeWord(word, to);
}

} // namespace

void encodeBc1(const Tile& tile, bool isOpaque, std::byte* to) {
    encodeColors(tile, !isOpaque, to);
}

void encodeBc2(const Tile& tile, bool /*isOpaque*/, std::byte* to) {
    std::uint64_t alphas = 0;
    for (int i = 0; i < 16; ++i) alphas |= static_cast<std::uint64_t>((tile[i].a + 8) / 17) << (4 * i);
    storeWord(alphas, to);
    encodeColors(tile, false, to + 8);
}

void encodeBc3(const Tile& tile, bool /*isOpaque*/, std::byte* to) {
    encodeChannel(tile, 3, to);
    encodeColors(tile, false, to + 8);
}

void encodeBc4(const Tile& tile, bool /*isOpaque*/, std::byte* to) {
    encodeChannel(tile, 0, to);
}

void encodeBc5(const Tile& tile, bool /*isOpaque*/, std::byte* to) {
    encodeChannel(tile, 0, to);
    encodeChannel(tile, 1, to + 8);
}

void encodeBc7(const Tile& tile, bool isOpaque, std::byte* to) {
    const ColorLine color(tile, colorChannels), alpha(tile, 1.0f - colorChannels);
    const bool alphaVaries = !isOpaque && alpha.first.a != alpha.second.a;
    Bc7Plan plan{.mode = alphaVaries ? 5 : 6};
    plan.ends[0] = glm::vec4(glm::vec3(color.first), alpha.first.a) + 0.5f;
    plan.ends[1] = glm::vec4(glm::vec3(color.second), alpha.second.a) + 0.5f;
    for (int i = 0; i < 16; ++i) {
        plan.weights[i] = color.stepOf(tile[i], 64);
        plan.separateWeights[i] = alpha.stepOf(tile[i], 64);
    }
    packBc7(plan, isOpaque, to);
}

} // namespace sheaf::blocks
