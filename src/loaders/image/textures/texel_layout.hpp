#pragma once

#include <sheaf/resource/image.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace sheaf {

/// How a texture file stores one uncompressed pixel, lowest byte first.
struct TexelLayout {
    enum class Kind {
        Unsigned,       ///< Integers from 0 to 1, where `masks` say.
        Signed,         ///< The same from -1 to 1, which become 0 to 1.
        Half,           ///< As many as `bytes` hold.
        Float,          ///< As many as `bytes` hold.
        PackedFloats,   ///< Red, green and blue in 11, 11 and 10 bits.
        SharedExponent, ///< Red, green and blue in 9 bits each, and an exponent.
    };

    Kind kind = Kind::Unsigned;
    int bytes = 0;
    /// Of red, green, blue and alpha, with 0 for those that it lacks.
    std::array<std::uint64_t, 4> masks{};

    /// Integers of `bits` each, in the order of their letters from the lowest bit up. X is padding.
    [[nodiscard]] static constexpr TexelLayout of(std::string_view letters, std::array<int, 4> bits,
                                                  Kind kind = Kind::Unsigned) {
        TexelLayout layout{kind};
        int position = 0;
        for (std::size_t i = 0; i < letters.size(); position += bits[i++])
            if (letters[i] != 'X')
                layout.masks[std::string_view("RGBA").find(letters[i])] = ((std::uint64_t{1} << bits[i]) - 1)
                                                                          << position;
        layout.bytes = position / 8;
        return layout;
    }
    [[nodiscard]] static constexpr TexelLayout of(std::string_view letters, int bits, Kind kind = Kind::Unsigned) {
        return of(letters, {bits, bits, bits, bits}, kind);
    }

    /// Whether they are integers with red and green but no blue, which are taken for X and Y of a normal.
    [[nodiscard]] bool isNormalXy() const { return masks[0] != 0 && masks[1] != 0 && masks[2] == 0; }
    /// Red alone is grey, and alpha alone is that of white.
    [[nodiscard]] ImageFormat decodedFormat(int width, int height) const;
};

/// Turns rows of a layout into rows of its `decodedFormat`.
class TexelConverter {
public:
    explicit TexelConverter(const TexelLayout& layout);

    void convertRow(const std::byte* from, int width, std::byte* to) const;

private:
    /// One channel of the result, for integers.
    struct Field {
        int shift = 0;
        /// By the stored value. Its size is a power of two.
        std::vector<std::uint16_t> values;
    };

    template <class Channel>
    void convertIntegers(const std::byte* from, int width, Channel* to) const;
    [[nodiscard]] glm::vec4 floatsAt(const std::byte* texel) const;

    TexelLayout layout_;
    ImageFormat format_;
    std::vector<Field> fields_;
};

} // namespace sheaf
