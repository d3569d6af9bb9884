// Which subset of an ASTC block a texel is in, and which colours lie at a subset's ends.
#include "resource/blocks/astc.hpp"

#include <algorithm>

namespace sheaf::blocks {
namespace {

std::uint32_t hashOfSeed(std::uint32_t value) {
    value ^= value >> 15;
    value *= 0xEEDE0891;
    value ^= value >> 5;
    value += value << 16;
    value ^= value >> 7;
    value ^= value >> 3;
    value ^= value << 6;
    return value ^ value >> 17;
}

/// Ends whose brightness falls are stored the other way round, and with red and green twice as far from blue.
EndPair inRisingOrder(const EndPair& stored) {
    const auto brightness = [](const glm::ivec4& end) { return end.r + end.g + end.b; };
    const auto contract = [](const glm::ivec4& end) {
        return glm::ivec4((end.r + end.b) >> 1, (end.g + end.b) >> 1, end.b, end.a);
    };
    if (brightness(stored[1]) >= brightness(stored[0])) return stored;
    return {contract(stored[1]), contract(stored[0])};
}

/// The first end takes its highest bit from the second, which is a signed difference of 6 bits.
EndPair fromBaseAndOffset(const EndPair& stored) {
    const glm::ivec4 base = stored[0] >> 1 | (stored[1] & 0x80);
    return {base, base + (stored[1] >> 1 & 0x1F) - (stored[1] >> 1 & 0x20)};
}

} // namespace

AstcPartition::AstcPartition(int seed, int subsets, int texelCount) : subsets_(subsets) {
    if (subsets == 1) return;
    const std::uint32_t hash = hashOfSeed(static_cast<std::uint32_t>(seed + 1024 * (subsets - 1)));
    int columnShift = subsets == 3 ? 6 : 5, rowShift = bitsOf(seed, 1) != 0 ? 4 : 5;
    if (bitsOf(seed, 0) != 0) std::swap(columnShift, rowShift);
    const int scale = texelCount < 31 ? 2 : 1;
    for (int subset = 0; subset < subsets; ++subset) {
        const int across = bitsOf(hash, 8 * subset, 4), down = bitsOf(hash, 8 * subset + 4, 4);
        teeth_[subset] = {scale * (across * across >> columnShift), scale * (down * down >> rowShift),
                          bitsOf(hash, 14 - 4 * subset, 6)};
    }
}

int AstcPartition::subsetAt(int x, int y) const {
    int winner = 0, highest = -1;
    for (int subset = 0; subset < subsets_; ++subset) {
        const Sawtooth& tooth = teeth_[subset];
        const int height = (tooth.perColumn * x + tooth.perRow * y + tooth.start) % 64;
        if (height > highest) winner = subset;
        highest = std::max(highest, height);
    }
    return winner;
}

std::optional<EndPair> endsOf(int endMode, std::span<const int> values) {
    std::array<int, 8> v{};
    std::ranges::copy(values.first(valueCountOf(endMode)), v.begin());
    const EndPair greys{glm::ivec4(v[0], v[0], v[0], v[2]), glm::ivec4(v[1], v[1], v[1], v[3])};
    const EndPair colors{glm::ivec4(v[0], v[2], v[4], v[6]), glm::ivec4(v[1], v[3], v[5], v[7])};

    EndPair ends;
    switch (endMode) {
    case 0:
    case 4: ends = greys; break;
    case 1:
        ends[0] = glm::ivec4(v[0] >> 2 | (v[1] & 0xC0));
        ends[1] = ends[0] + (v[1] & 0x3F);
        break;
    case 5: ends = fromBaseAndOffset(greys); break;
    case 6:
    case 10:
        ends[1] = {v[0], v[1], v[2], v[5]};
        ends[0] = {glm::ivec3(ends[1]) * v[3] >> 8, v[4]};
        break;
    case 8:
    case 12: ends = inRisingOrder(colors); break;
    case 9:
    case 13: ends = inRisingOrder(fromBaseAndOffset(colors)); break;
    default: return std::nullopt;
    }
    const bool hasAlpha = endMode == 4 || endMode == 5 || endMode >= 10;
    for (glm::ivec4& end : ends) end = glm::clamp(glm::ivec4(glm::ivec3(end), hasAlpha ? end.a : 255), 0, 255);
    return ends;
}

} // namespace sheaf::blocks
