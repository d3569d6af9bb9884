#include "loaders/image/textures/texel_layout.hpp"

#include "core/normal_z.hpp"
#include "loaders/common/byte_order.hpp"

#include <glm/gtc/packing.hpp>

#include <limits>

namespace sheaf {
namespace {

using Kind = TexelLayout::Kind;

/// From its lowest bit to its highest.
int widthOfMask(std::uint64_t mask) {
    return mask == 0 ? 0 : 64 - std::countl_zero(mask) - std::countr_zero(mask);
}

/// From 0 to 1.
double shareOf(int value, int bits, bool isSigned) {
    const int count = 1 << bits;
    if (count == 1) return 1;
    if (!isSigned || bits == 1) return value / (count - 1.0);
    const int half = count / 2, number = value < half ? value : value - count;
    return std::max(number / (half - 1.0), -1.0) / 2 + 0.5;
}

int floatCountOf(const TexelLayout& layout) {
    if (layout.kind == Kind::Half) return layout.bytes / 2;
    return layout.kind == Kind::Float ? layout.bytes / 4 : 3;
}

} // namespace

ImageFormat TexelLayout::decodedFormat(int width, int height) const {
    if (kind != Kind::Unsigned && kind != Kind::Signed) {
        const int count = floatCountOf(*this);
        return {width, height, count == 2 ? 3 : count, ChannelType::Float32};
    }
    const bool isGrey = (masks[1] == 0 && masks[2] == 0) || (masks[1] == masks[0] && masks[2] == masks[0]);
    const bool isDeep = std::ranges::any_of(masks, [](std::uint64_t mask) { return widthOfMask(mask) > 8; });
    return {width, height, (isGrey ? 1 : 3) + (masks[3] != 0 ? 1 : 0),
            isDeep ? ChannelType::UInt16 : ChannelType::UInt8};
}

TexelConverter::TexelConverter(const TexelLayout& layout) : layout_(layout), format_(layout.decodedFormat(1, 1)) {
    if (format_.type == ChannelType::Float32) return;
    const double largest = format_.type == ChannelType::UInt8 ? 255 : 65535;
    for (int channel = 0; channel < format_.channels; ++channel) {
        const bool isAlpha = format_.channels % 2 == 0 && channel == format_.channels - 1;
        const std::uint64_t mask = layout.masks[isAlpha ? 3 : channel];
        // Bits beyond the highest 16 are left out.
        const int bits = std::min(widthOfMask(mask), 16);
        Field& field = fields_.emplace_back(Field{64 - std::countl_zero(mask) - bits});
        for (int value = 0; value < 1 << bits; ++value) {
            const double share = shareOf(value, bits, layout.kind == Kind::Signed);
            field.values.push_back(static_cast<std::uint16_t>(std::lround(share * largest)));
        }
    }
}

template <class Channel>
void TexelConverter::convertIntegers(const std::byte* from, int width, Channel* to) const {
    constexpr float largest = std::numeric_limits<Channel>::max();
    const bool addsZ = format_.channels >= 3 && layout_.isNormalXy();
    for (int x = 0; x < width; ++x, to += fields_.size()) {
        std::uint64_t texel = 0;
        for (int i = 0; i < layout_.bytes; ++i) texel |= std::to_integer<std::uint64_t>(*from++) << (8 * i);
        Channel* channel = to;
        for (const Field& field : fields_)
            *channel++ = static_cast<Channel>(field.values[texel >> field.shift & (field.values.size() - 1)]);
        if (addsZ) to[2] = static_cast<Channel>(std::lround(storedNormalZ(to[0] / largest, to[1] / largest) * largest));
    }
}

glm::vec4 TexelConverter::floatsAt(const std::byte* texel) const {
    glm::vec4 values(0);
    if (layout_.kind == Kind::PackedFloats) {
        // Each is a half float without its sign and its last bits.
        const auto word = readNumber<std::uint32_t>(texel);
        const auto half = [](std::uint32_t bits) { return glm::unpackHalf1x16(static_cast<std::uint16_t>(bits)); };
        return {half(word << 4 & 0x7FF0), half(word >> 7 & 0x7FF0), half(word >> 17 & 0x7FE0), 0};
    }
    if (layout_.kind == Kind::SharedExponent) {
        const auto word = readNumber<std::uint32_t>(texel);
        return glm::vec4(word & 511, word >> 9 & 511, word >> 18 & 511, 0) *
               std::ldexp(1.0f, static_cast<int>(word >> 27) - 24);
    }
    for (int i = 0; i < floatCountOf(layout_); ++i)
        values[i] = layout_.kind == Kind::Half ? glm::unpackHalf1x16(readNumber<std::uint16_t>(texel + 2 * i))
                                               : readNumber<float>(texel + 4 * i);
    return values;
}

void TexelConverter::convertRow(const std::byte* from, int width, std::byte* to) const {
    if (format_.type == ChannelType::UInt8) return convertIntegers(from, width, reinterpret_cast<std::uint8_t*>(to));
    if (format_.type == ChannelType::UInt16) return convertIntegers(from, width, reinterpret_cast<std::uint16_t*>(to));
    for (int x = 0; x < width; ++x, from += layout_.bytes, to += format_.pixelBytes()) {
        const glm::vec4 values = floatsAt(from);
        std::memcpy(to, &values, format_.pixelBytes());
    }
}

} // namespace sheaf
