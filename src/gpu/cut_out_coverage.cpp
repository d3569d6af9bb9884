#include "gpu/cut_out_coverage.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

constexpr int probeCount = 4096;

/// The four texels that a filtered read at one place mixes.
struct Probe {
    /// The places lie evenly, row after row, and in no pattern that a texture would have.
    Probe(int number, const glm::ivec2& size) {
        constexpr double goldenRatio = 1.618033988749895;
        const glm::dvec2 uv(glm::fract((number + 0.5) * goldenRatio), (number + 0.5) / probeCount);
        const glm::dvec2 place = glm::max(uv * glm::dvec2(size) - 0.5, 0.0);
        low = glm::ivec2(place);
        high = glm::min(low + 1, size - 1);
        share = place - glm::dvec2(low);
    }

    template <class AlphaAt>
    [[nodiscard]] float read(const AlphaAt& alphaAt) const {
        const float below = glm::mix(alphaAt(low.x, low.y), alphaAt(high.x, low.y), share.x);
        const float above = glm::mix(alphaAt(low.x, high.y), alphaAt(high.x, high.y), share.x);
        return glm::mix(below, above, share.y);
    }

    glm::ivec2 low, high;
    glm::vec2 share;
};

float alphaOf(const ByteTexel& texel) {
    return static_cast<float>(texel[3]) / 255;
}

/// Moves alphas so that `threshold` comes to lie at the cutoff. Clear and solid texels stay so.
class AlphaShift {
public:
    AlphaShift(float threshold, float cutoff)
        : threshold_(threshold), cutoff_(cutoff), slope_(std::max(cutoff / threshold, (1 - cutoff) / (1 - threshold))),
          unevenness_(0.8f * std::abs(threshold - cutoff) / std::max(cutoff, 1 - cutoff)) {}

    /// A fine mesh averages to the same alpha everywhere, of which all or nothing would pass, so texels are made
    /// uneven.
    [[nodiscard]] float operator()(float alpha, int x, int y) const {
        const auto pattern = static_cast<float>(glm::fract(0.7548776662 * x + 0.5698402910 * y) - 0.5);
        const float uneven = alpha + pattern * unevenness_ * std::min(alpha, 1 - alpha);
        return std::round(255 * std::clamp(cutoff_ + (uneven - threshold_) * slope_, 0.f, 1.f)) / 255;
    }

private:
    float threshold_, cutoff_, slope_, unevenness_;
};

} // namespace

CutOutCoverage::CutOutCoverage(float cutoff, const glm::ivec2& size, const RowReader& readRow) : cutoff_(cutoff) {
    std::array rows{std::vector<ByteTexel>(size.x), std::vector<ByteTexel>(size.x)};
    int firstRow = -1;
    for (int number = 0; number < probeCount; ++number) {
        const Probe probe(number, size);
        if (std::exchange(firstRow, probe.low.y) != probe.low.y) {
            readRow(probe.low.y, rows[0].data());
            readRow(probe.high.y, rows[1].data());
        }
        lastAlphas_.push_back(probe.read([&](int x, int y) { return alphaOf(rows[y - firstRow][x]); }));
        if (lastAlphas_.back() >= cutoff) share_ += 1.f / probeCount;
    }
}

void CutOutCoverage::keepIn(const glm::ivec2& size, std::span<ByteTexel> texels) {
    std::vector<Probe> probes;
    probes.reserve(probeCount);
    for (int number = 0; number < probeCount; ++number) probes.emplace_back(number, size);
    const auto texelAt = [&](int x, int y) -> ByteTexel& { return texels[std::size_t(y) * size.x + x]; };

    // A device mixes two levels, so this one counts both alone and halfway to the last.
    const auto shareWith = [&](const AlphaShift& shift) {
        int passed = 0;
        for (int i = 0; i < probeCount; ++i) {
            const float alpha = probes[i].read([&](int x, int y) { return shift(alphaOf(texelAt(x, y)), x, y); });
            passed += (alpha >= cutoff_ ? 1 : 0) + ((alpha + lastAlphas_[i]) / 2 >= cutoff_ ? 1 : 0);
        }
        return static_cast<float>(passed) / (2 * probeCount);
    };

    const float tolerance = 0.03f * std::min(share_, 1 - share_) + 1.f / probeCount;
    float threshold = cutoff_, low = 0, high = 1;
    float best = threshold, leastError = 2;
    for (int round = 0; round < 12 && leastError > tolerance; ++round) {
        const float error = shareWith({threshold, cutoff_}) - share_;
        if (std::abs(error) < leastError) std::tie(best, leastError) = std::pair(threshold, std::abs(error));
        (error > 0 ? low : high) = threshold;
        threshold = (low + high) / 2;
    }

    const AlphaShift shift(best, cutoff_);
    for (int y = 0; best != cutoff_ && y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            texelAt(x, y)[3] = static_cast<std::byte>(std::lround(255 * shift(alphaOf(texelAt(x, y)), x, y)));
    for (int i = 0; i < probeCount; ++i)
        lastAlphas_[i] = probes[i].read([&](int x, int y) { return alphaOf(texelAt(x, y)); });
}

} // namespace sheaf
