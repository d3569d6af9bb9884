#include "core/vector_types.hpp"
#include "loaders/image/png.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace sheaf::png {
namespace {

/// Written in 16 bits and without branches, so that loops over it are vectorised.
std::int16_t paeth(std::int16_t left, std::int16_t up, std::int16_t corner) {
    const auto distance = [](int value) {
        const auto narrow = static_cast<std::int16_t>(value);
        return std::max(narrow, static_cast<std::int16_t>(-narrow));
    };
    const std::int16_t toLeft = distance(up - corner), toUp = distance(left - corner);
    const std::int16_t toCorner = distance(left + up - 2 * corner);
    const std::int16_t other = toUp <= toCorner ? up : corner;
    return toLeft <= std::min(toUp, toCorner) ? left : other;
}

/// Each pixel waits for the one to its left, so the only work that can go side by side is that of its own bytes.
template <std::size_t PixelBytes, class Predict>
void addPredictions(std::uint8_t* row, const std::uint8_t* above, std::size_t length, const Predict& predict) {
    std::array<std::int16_t, PixelBytes> left{}, corner{};
    for (std::size_t at = 0; at < length; at += PixelBytes) {
        for (std::size_t i = 0; i < PixelBytes; ++i) {
            const std::int16_t up = above[at + i];
            left[i] = row[at + i] = static_cast<std::uint8_t>(row[at + i] + predict(left[i], up, corner[i]));
            corner[i] = up;
        }
    }
}

#ifdef SHEAF_HAS_VECTORS

/// The same for Paeth, on which most time goes, and which compilers do not vectorise unasked.
template <std::size_t PixelBytes>
void addPaeth(std::uint8_t* row, const std::uint8_t* above, std::size_t length) {
    using Bytes = std::uint8_t __attribute__((vector_size(slackBytes)));
    using Values = std::int16_t __attribute__((vector_size(2 * slackBytes)));
    const auto load = [](const std::uint8_t* start) {
        Bytes bytes;
        std::memcpy(&bytes, start, sizeof(bytes));
        return __builtin_convertvector(bytes, Values);
    };
    const auto distance = [](Values value) { return value > -value ? value : -value; };
    // Each is read before the one to its left is written, since a read that overlaps a fresh write is slow.
    Values left{}, corner{}, next = load(row);
    for (std::size_t at = 0; at < length; at += PixelBytes) {
        const Values difference = std::exchange(next, load(row + at + PixelBytes)), up = load(above + at);
        const Values toLeft = distance(up - corner), toUp = distance(left - corner);
        const Values toCorner = distance(left + up - 2 * corner);
        const Values other = toUp <= toCorner ? up : corner, toOther = toUp < toCorner ? toUp : toCorner;
        left = (difference + (toLeft <= toOther ? left : other)) & 255;
        corner = up;
        const Bytes pixel = __builtin_convertvector(left, Bytes);
        std::memcpy(row + at, &pixel, PixelBytes);
    }
}

#else

template <std::size_t PixelBytes>
void addPaeth(std::uint8_t* row, const std::uint8_t* above, std::size_t length) {
    addPredictions<PixelBytes>(row, above, length, paeth);
}

#endif

template <std::size_t PixelBytes>
void undoFilter(Filter filter, std::uint8_t* row, const std::uint8_t* above, std::size_t length) {
    using Value = std::int16_t;
    if (filter == Left) addPredictions<PixelBytes>(row, above, length, [](Value left, Value, Value) { return left; });
    if (filter == Up) std::transform(row, row + length, above, row, std::plus<std::uint8_t>());
    if (filter == Average)
        addPredictions<PixelBytes>(row, above, length, [](Value left, Value up, Value) { return (left + up) >> 1; });
    if (filter == Paeth) addPaeth<PixelBytes>(row, above, length);
}

} // namespace

void applyPaeth(const std::uint8_t* row, const std::uint8_t* above, std::size_t length, std::size_t pixelBytes,
                std::uint8_t* differences) {
    const std::uint8_t *left = row - pixelBytes, *corner = above - pixelBytes;
    for (std::size_t i = 0; i < length; ++i)
        differences[i] = static_cast<std::uint8_t>(row[i] - paeth(left[i], above[i], corner[i]));
}

bool undoFilters(std::byte* rows, std::size_t rowBytes, int height, std::size_t pixelBytes) {
    using Undo = void (*)(Filter, std::uint8_t*, const std::uint8_t*, std::size_t);
    constexpr std::array<Undo, 9> byPixelBytes{nullptr, undoFilter<1>, undoFilter<2>, undoFilter<3>, undoFilter<4>,
                                               nullptr, undoFilter<6>, nullptr,       undoFilter<8>};
    const std::vector<std::uint8_t> zeros(rowBytes + slackBytes);
    const std::uint8_t* above = zeros.data();
    auto *from = reinterpret_cast<std::uint8_t*>(rows), *to = from;
    for (int y = 0; y < height; ++y, from += rowBytes + 1, to += rowBytes) {
        if (*from > Paeth) return false;
        const auto filter = static_cast<Filter>(*from);
        std::memmove(to, from + 1, rowBytes);
        byPixelBytes[pixelBytes](filter, to, above, rowBytes);
        above = to;
    }
    return true;
}

} // namespace sheaf::png
