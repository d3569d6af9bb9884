// An ETC1S block has four colours, which lie along a line but for clamping. Other formats are fitted to those four.
#include "resource/blocks/block_encoding.hpp"
#include "resource/blocks/bptc.hpp"
#include "resource/blocks/etc2.hpp"

#include <algorithm>
#include <climits>

namespace sheaf::blocks {
namespace {

struct Etc1sBlock {
    explicit Etc1sBlock(const std::byte* block) {
        const std::uint64_t word = loadEtcWord(block);
        const glm::ivec3 base(widen(bitsOf(word, 59, 5), 5), widen(bitsOf(word, 51, 5), 5),
                              widen(bitsOf(word, 43, 5), 5));
        const std::array<glm::ivec3, 4> palette = etcPalette(base, bitsOf(word, 37, 3));
        constexpr std::array shadeOfIndex{2, 3, 1, 0};
        for (int index = 0; index < 4; ++index) shades[shadeOfIndex[index]] = palette[index];
        for (int i = 0; i < 16; ++i) shadeOf[i] = shadeOfIndex[etcIndexOf(word, i)];
        for (const int shade : shadeOf) ++counts[shade];
        while (counts[darkest] == 0) ++darkest;
        while (counts[brightest] == 0) --brightest;
    }

    /// A block whose green is an alpha.
    [[nodiscard]] static Etc1sBlock ofAlpha(const std::byte* block) {
        Etc1sBlock alpha(block);
        for (glm::ivec3& shade : alpha.shades) shade = glm::ivec3(shade.g);
        return alpha;
    }

    /// From dark to bright.
    std::array<glm::ivec3, 4> shades{};
    std::array<int, 4> counts{};
    std::array<int, 16> shadeOf{};
    /// Of those that texels have.
    int darkest = 0, brightest = 3;
};

/// Two ends, and the weight of each shade between them.
struct ShadeFit {
    glm::ivec3 first{0}, second{0};
    std::array<int, 4> weights{};
    int error = 0;
};

/// Gives each shade the weight that it has between two of them, and then moves the ends by least squares.
ShadeFit fitBetween(const Etc1sBlock& block, int from, int to, int indexBits) {
    ShadeFit fit{block.shades[from], block.shades[to]};
    const auto brightness = [&](int shade) {
        return block.shades[shade].r + block.shades[shade].g + block.shades[shade].b;
    };
    const int range = std::max(brightness(to) - brightness(from), 1);
    float weightSum = 0, squareSum = 0;
    glm::vec3 colorSum(0), productSum(0);
    for (int shade = block.darkest; shade <= block.brightest; ++shade) {
        const int exact = (64 * (brightness(shade) - brightness(from)) + range / 2) / range;
        fit.weights[shade] = weightOf(indexOf(exact, indexBits), indexBits);
        const auto count = static_cast<float>(block.counts[shade]), weight = static_cast<float>(fit.weights[shade]);
        weightSum += count * weight;
        squareSum += count * weight * weight;
        colorSum += count * glm::vec3(block.shades[shade]);
        productSum += count * weight * glm::vec3(block.shades[shade]);
    }
    if (const float spread = 16 * squareSum - weightSum * weightSum; spread > 0) {
        const glm::vec3 slope = (16.0f * productSum - weightSum * colorSum) / spread;
        const glm::vec3 start = (colorSum - slope * weightSum) / 16.0f;
        fit.first = glm::clamp(start + 0.5f, 0.0f, 255.0f);
        fit.second = glm::clamp(start + 64.0f * slope + 0.5f, 0.0f, 255.0f);
    }
    for (int shade = block.darkest; shade <= block.brightest; ++shade) {
        const glm::ivec3 miss = interpolate(fit.first, fit.second, fit.weights[shade]) - block.shades[shade];
        fit.error += block.counts[shade] * (miss.r * miss.r + miss.g * miss.g + miss.b * miss.b);
    }
    return fit;
}

ShadeFit fitShades(const Etc1sBlock& block, int indexBits) {
    const ShadeFit tight = fitBetween(block, block.darkest, block.brightest, indexBits);
    // Three shades may suit three of the four weights better than they suit both ends and one between.
    if (block.brightest - block.darkest != 2) return tight;
    const ShadeFit wide = fitBetween(block, 0, 3, indexBits);
    return wide.error < tight.error ? wide : tight;
}

void packShades(const Etc1sBlock& color, const Etc1sBlock* alpha, bool isOpaque, std::byte* to) {
    const ShadeFit alphaFit = alpha ? fitShades(*alpha, 2) : ShadeFit{glm::ivec3(255), glm::ivec3(255)};
    Bc7Plan plan{.mode = alphaFit.first == alphaFit.second ? 6 : 5};
    const ShadeFit colorFit = fitShades(color, bc7Modes[plan.mode].indexBits);
    plan.ends[0] = {colorFit.first, alphaFit.first.g};
    plan.ends[1] = {colorFit.second, alphaFit.second.g};
    for (int i = 0; i < 16; ++i) {
        plan.weights[i] = colorFit.weights[color.shadeOf[i]];
        if (alpha) plan.separateWeights[i] = alphaFit.weights[alpha->shadeOf[i]];
    }
    packBc7(plan, isOpaque, to);
}

/// The first half of an EAC block, and the index of each shade.
struct EacFit {
    int base = 0, multiplier = 1, table = 0;
    std::array<int, 4> indices{};
    int error = INT_MAX;
};

/// Stretches one table over the shades.
EacFit fitEac(const Etc1sBlock& alpha, int table) {
    const int least = alpha.shades[alpha.darkest].g, most = alpha.shades[alpha.brightest].g;
    const int lowest = eacModifier(table, 3), highest = eacModifier(table, 7);
    EacFit fit{.table = table, .error = 0};
    fit.multiplier = std::clamp((most - least + (highest - lowest) / 2) / (highest - lowest), 1, 15);
    fit.base = std::clamp((least + most - fit.multiplier * (lowest + highest)) / 2, 0, 255);
    for (int shade = alpha.darkest; shade <= alpha.brightest; ++shade) {
        int nearest = INT_MAX;
        for (int index = 0; index < 8; ++index) {
            const int value = std::clamp(fit.base + fit.multiplier * eacModifier(table, index), 0, 255);
            const int miss = std::abs(value - alpha.shades[shade].g);
            if (miss < nearest) fit.indices[shade] = index;
            nearest = std::min(nearest, miss);
        }
        fit.error += alpha.counts[shade] * nearest * nearest;
    }
    return fit;
}

} // namespace

void etc1sToBc7(const std::byte* from, bool /*isOpaque*/, std::byte* to) {
    packShades(Etc1sBlock(from), nullptr, true, to);
}

void etc1sAlphaToBc7(const std::byte* from, bool isOpaque, std::byte* to) {
    const Etc1sBlock alpha = Etc1sBlock::ofAlpha(from);
    packShades(Etc1sBlock(from + 8), &alpha, isOpaque, to);
}

void etc1sAlphaToEtc2(const std::byte* from, bool /*isOpaque*/, std::byte* to) {
    const Etc1sBlock alpha = Etc1sBlock::ofAlpha(from);
    EacFit best;
    for (int table = 0; table < 16 && best.error > 0; ++table)
        if (const EacFit fit = fitEac(alpha, table); fit.error < best.error) best = fit;
    auto word = static_cast<std::uint64_t>(best.base << 8 | best.multiplier << 4 | best.table) << 48;
    for (int i = 0; i < 16; ++i)
        word |= static_cast<std::uint64_t>(best.indices[alpha.shadeOf[i]]) << (45 - 3 * etcPlaceOf(i));
    for (int i = 0; i < 8; ++i) to[i] = static_cast<std::byte>(word >> (56 - 8 * i));
    std::copy_n(from + 8, 8, to + 8);
}

} // namespace sheaf::blocks
