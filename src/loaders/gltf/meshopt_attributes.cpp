#include "loaders/gltf/meshopt_attributes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

// A stream is a header byte, blocks of up to 256 elements, and a tail:
//
//     block:  two control bits for each byte of an element; then, for each of those bytes, a plane of its deltas
//     tail:   padding; the element that the first deltas start from; a mode for each channel of four bytes
namespace sheaf::gltf {
namespace {

constexpr std::size_t groupSize = 16, largestBlock = 256, channelBytes = 4;

/// The deltas of one byte of each element of a block.
using Plane = std::array<std::uint8_t, largestBlock>;
using ChannelPlanes = std::array<Plane, channelBytes>;

/// Entry `index` of a list that has four to a byte, lowest first.
unsigned twoBitsAt(const std::uint8_t* list, std::size_t index) {
    return list[index / 4] >> (index % 4 * 2) & 3U;
}

class PlaneReader {
public:
    /// At least 24 bytes that may be read follow `blocks`, which is the most that a group takes.
    explicit PlaneReader(std::span<const std::uint8_t> blocks) : next_(blocks.data()), end_(next_ + blocks.size()) {}

    [[nodiscard]] bool isAtEnd() const { return next_ == end_; }

    /// Null if there are not that many.
    const std::uint8_t* take(std::size_t count) {
        if (end_ - next_ < static_cast<std::ptrdiff_t>(count)) return nullptr;
        next_ += count;
        return next_ - count;
    }

    bool read(unsigned control, std::size_t count, Plane& plane) {
        constexpr unsigned allZero = 2, literal = 3;
        if (control == allZero) {
            plane.fill(0);
            return true;
        }
        if (control == literal) {
            const std::uint8_t* bytes = take(count);
            if (bytes) std::copy_n(bytes, count, plane.begin());
            return bytes != nullptr;
        }
        const std::size_t groups = (count + groupSize - 1) / groupSize;
        const std::uint8_t* widths = take((groups + 3) / 4);
        if (!widths) return false;
        for (std::size_t group = 0; group < groups; ++group) {
            std::uint8_t* deltas = &plane[group * groupSize];
            switch (control + twoBitsAt(widths, group)) {
            case 0: std::fill_n(deltas, groupSize, 0); break;
            case 1: readGroup<1>(deltas); break;
            case 2: readGroup<2>(deltas); break;
            case 3: readGroup<4>(deltas); break;
            default: std::copy_n(std::exchange(next_, next_ + groupSize), groupSize, deltas);
            }
            if (next_ > end_) return false;
        }
        return true;
    }

private:
    /// A delta with all its bits set stands for a whole byte, which follows the packed ones.
    template <std::size_t Bits>
    void readGroup(std::uint8_t* deltas) {
        constexpr std::size_t perByte = 8 / Bits;
        constexpr unsigned allSet = (1U << Bits) - 1;
        const std::uint8_t* packed = next_;
        const std::uint8_t* whole = packed + groupSize / perByte;
        for (std::size_t i = 0; i < groupSize; ++i) {
            // Single bits run from the low end of a byte, and the others from the high end.
            const std::size_t shift = Bits == 1 ? i % perByte : 8 - Bits - i % perByte * Bits;
            const auto delta = static_cast<std::uint8_t>(packed[i / perByte] >> shift & allSet);
            deltas[i] = delta == allSet ? *whole : delta;
            whole += delta == allSet;
        }
        next_ = whole;
    }

    const std::uint8_t *next_, *end_;
};

/// Adds each of the numbers in `zigzags` to that in `previous`, with no carry between them.
template <unsigned Bits>
std::uint32_t addZigzags(std::uint32_t previous, std::uint32_t zigzags) {
    constexpr std::uint32_t largest = (1U << Bits) - 1, lowBits = ~0U / largest, highBits = lowBits << (Bits - 1);
    const std::uint32_t halves = zigzags >> 1 & ~highBits;
    const std::uint32_t deltas = halves ^ (zigzags & lowBits) * largest;
    return ((previous & ~highBits) + (deltas & ~highBits)) ^ ((previous ^ deltas) & highBits);
}

/// One channel of a block's elements.
struct ChannelOutput {
    const void* previous; ///< Its bytes in the element before.
    std::byte* first;
    std::size_t count, stride;
};

template <class Combine>
void accumulate(const ChannelPlanes& planes, const ChannelOutput& output, const Combine& combine) {
    const auto [previous, first, count, stride] = output;
    std::uint32_t value = 0;
    std::memcpy(&value, previous, channelBytes);
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t delta = 0;
        for (std::size_t byte = 0; byte < channelBytes; ++byte) delta |= std::uint32_t{planes[byte][i]} << 8 * byte;
        value = combine(value, delta);
        std::memcpy(first + i * stride, &value, channelBytes);
    }
}

bool applyDeltas(const ChannelPlanes& planes, std::uint8_t mode, const ChannelOutput& output) {
    using Word = std::uint32_t;
    constexpr int ofBytes = 0, ofShorts = 1, rotatedXor = 2;
    const int rotation = mode >> 4;
    if (mode == ofBytes)
        accumulate(planes, output, [](Word value, Word delta) { return addZigzags<8>(value, delta); });
    else if (mode == ofShorts)
        accumulate(planes, output, [](Word value, Word delta) { return addZigzags<16>(value, delta); });
    else if ((mode & 15) == rotatedXor)
        accumulate(planes, output, [&](Word value, Word delta) { return value ^ std::rotr(delta, rotation); });
    else
        return false;
    return true;
}

template <class Component>
void decodeColor(std::byte* bytes) {
    using Signed = std::make_signed_t<Component>;
    std::array<Component, 4> color{};
    std::memcpy(color.data(), bytes, sizeof color);
    // The highest bit that is set in alpha only tells how many bits the components have.
    const auto full = static_cast<int>(std::bit_ceil(color[3] + 1U)) - 1;
    const int luma = color[0], alpha = color[3] & full >> 1;
    const int orange = +static_cast<Signed>(color[1]), green = +static_cast<Signed>(color[2]);
    const std::array rgba{luma + orange - green, luma + green, luma - orange - green, alpha << 1 | (alpha & 1)};

    const float scale = float{std::numeric_limits<Component>::max()} / static_cast<float>(std::max(full, 1));
    for (std::size_t i = 0; i < color.size(); ++i) {
        const float halfMore = static_cast<float>(std::clamp(rgba[i], 0, full)) * scale + 0.5f;
        color[i] = static_cast<Component>(halfMore);
    }
    std::memcpy(bytes, color.data(), sizeof color);
}

} // namespace

bool isMeshoptVersion1(std::span<const std::byte> stream) {
    return !stream.empty() && stream[0] == std::byte{0xA1};
}

bool decodeMeshoptVersion1(std::span<const std::byte> stream, std::size_t stride, std::span<std::byte> elements) {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(stream.data()), stream.size());
    const std::size_t channels = stride / channelBytes, paddedTail = std::max<std::size_t>(stride + channels, 24);
    if (bytes.size() < 1 + paddedTail) return false;
    const auto baseline = bytes.last(stride + channels), modes = bytes.last(channels);
    PlaneReader reader(bytes.subspan(1, bytes.size() - 1 - paddedTail));

    const std::size_t total = elements.size() / stride;
    const std::size_t blockSize = std::min(8192 / stride / groupSize * groupSize, largestBlock);
    ChannelPlanes planes{};
    for (std::size_t start = 0; start < total; start += blockSize) {
        const std::size_t count = std::min(blockSize, total - start);
        const std::uint8_t* controls = reader.take(channels);
        if (!controls) return false;
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const std::size_t offset = channel * channelBytes;
            for (std::size_t byte = 0; byte < channelBytes; ++byte)
                if (!reader.read(twoBitsAt(controls, offset + byte), count, planes[byte])) return false;
            std::byte* first = &elements[start * stride + offset];
            const void* previous = start == 0 ? static_cast<const void*>(&baseline[offset]) : first - stride;
            if (!applyDeltas(planes, modes[channel], {previous, first, count, stride})) return false;
        }
    }
    return reader.isAtEnd();
}

void decodeMeshoptColors(void* colors, std::size_t count, std::size_t stride) {
    for (std::size_t i = 0; i < count; ++i) {
        std::byte* color = static_cast<std::byte*>(colors) + i * stride;
        if (stride == 4)
            decodeColor<std::uint8_t>(color);
        else
            decodeColor<std::uint16_t>(color);
    }
}

} // namespace sheaf::gltf
