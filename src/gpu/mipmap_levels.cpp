#include "gpu/mipmap_levels.hpp"

#include "gpu/cut_out_coverage.hpp"

#include <sheaf/core/color.hpp>

#include <algorithm>

namespace sheaf {
namespace {

/// Between bytes and linear values, as tables.
struct Coding {
    static constexpr int steps = 8191;

    explicit Coding(bool isSrgb) {
        for (int i = 0; i < 256; ++i) {
            const float stored = static_cast<float>(i) / 255;
            decoded[i] = (isSrgb ? srgbToLinear(stored) : stored) * steps;
        }
        for (int i = 0; i <= steps; ++i) {
            const float linear = static_cast<float>(i) / steps;
            encoded[i] = static_cast<std::byte>(std::lround(255 * (isSrgb ? linearToSrgb(linear) : linear)));
        }
    }

    std::array<float, 256> decoded{};
    std::array<std::byte, steps + 1> encoded{};
};

/// The two texels of a row or column that the centre of a smaller level's texel lies between.
struct Taps {
    Taps(int index, int larger, int smaller) {
        const double place = (index + 0.5) * larger / smaller - 0.5;
        first = static_cast<int>(place);
        second = std::min(first + 1, larger - 1);
        share = static_cast<float>(place - first);
    }

    int first, second;
    float share;
};

void mixRows(const ByteTexel* low, const ByteTexel* high, float share, std::span<const Taps> columns,
             const std::array<const Coding*, 4>& codings, ByteTexel* mixed) {
    for (const Taps& column : columns) {
        for (int c = 0; c < 4; ++c) {
            const auto across = [&](const ByteTexel* row) {
                return glm::mix(codings[c]->decoded[static_cast<int>(row[column.first][c])],
                                codings[c]->decoded[static_cast<int>(row[column.second][c])], column.share);
            };
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
            (*mixed)[c] = codings[c]->encoded[static_cast<int>(glm::mix(across(low), across(high), share) + 0.5f)];
        }
        ++mixed;
    }
}

/// Mixes the colours of a row again, each by its alpha. Those of clear texels are often black or white.
void weighByAlpha(const ByteTexel* low, const ByteTexel* high, float share, std::span<const Taps> columns,
                  const Coding& coding, ByteTexel* mixed) {
    for (const Taps& column : columns) {
        ByteTexel& result = *mixed++;
        if (result[3] == std::byte{0} || result[3] == std::byte{255}) continue;
        glm::vec4 sum(0);
        const auto add = [&](const ByteTexel& texel, float weight) {
            const auto decoded = [&](int channel) { return coding.decoded[static_cast<int>(texel[channel])]; };
            sum += glm::vec4(decoded(0), decoded(1), decoded(2), 1) * (weight * static_cast<float>(texel[3]));
        };
        for (const auto& [row, weight] : {std::pair(low, 1 - share), std::pair(high, share)}) {
            add(row[column.first], weight * (1 - column.share));
            add(row[column.second], weight * column.share);
        }
        for (int c = 0; c < 3; ++c) result[c] = coding.encoded[std::lround(sum[c] / sum.a)];
    }
}

} // namespace

void forEachMipmap(glm::ivec2 size, bool isSrgb, RowReader readRow, const MipmapTaker& take, Cutoff cutoff) {
    static const Coding plain(false), srgb(true);
    const Coding* color = isSrgb ? &srgb : &plain;
    std::vector<ByteTexel> low(size.x), high(size.x);
    std::optional<CutOutCoverage> coverage;
    if (cutoff) coverage.emplace(*cutoff, size, readRow);
    for (int number = 1; size != glm::ivec2(1); ++number) {
        const glm::ivec2 half = glm::max(size / 2, 1);
        std::vector<Taps> columns;
        columns.reserve(half.x);
        for (int x = 0; x < half.x; ++x) columns.emplace_back(x, size.x, half.x);

        std::vector<ByteTexel> level(std::size_t(half.x) * half.y);
        for (int y = 0; y < half.y; ++y) {
            const Taps rows(y, size.y, half.y);
            readRow(rows.first, low.data());
            readRow(rows.second, high.data());
            mixRows(low.data(), high.data(), rows.share, columns, {color, color, color, &plain}, &level[y * half.x]);
            if (coverage) weighByAlpha(low.data(), high.data(), rows.share, columns, *color, &level[y * half.x]);
        }
        // The next level is made from the true alphas.
        std::vector<ByteTexel> kept;
        if (coverage) coverage->keepIn(half, kept = level);
        take(number, half, coverage ? kept : level);
        readRow = [level = std::move(level), half](int row, ByteTexel* texels) {
            std::copy_n(&level[row * half.x], half.x, texels);
        };
        size = half;
    }
}

} // namespace sheaf
