// ASTC's bounded integer sequences, and what their numbers stand for.
#include "resource/blocks/astc.hpp"

#include <algorithm>
#include <string_view>

namespace sheaf::blocks {
namespace {

using Digits = std::array<int, 5>;

constexpr Digits tritsOf(int code) {
    int rest = bitsOf(code, 0, 5), fourth = bitsOf(code, 5, 2), fifth = bitsOf(code, 7);
    if (bitsOf(code, 2, 3) == 7) {
        rest = bitsOf(code, 5, 3) << 2 | bitsOf(code, 0, 2);
        fourth = fifth = 2;
    } else if (fourth == 3) {
        fourth = fifth;
        fifth = 2;
    }
    const int low = bitsOf(rest, 0, 2), middle = bitsOf(rest, 2, 2), high = bitsOf(rest, 4);
    if (low == 3) return {std::min(middle, 2), high, 2, fourth, fifth};
    if (middle == 3) return {low, 2, 2, fourth, fifth};
    return {low, middle, high, fourth, fifth};
}

constexpr Digits quintsOf(int code) {
    int low = bitsOf(code, 0, 3), third = bitsOf(code, 5, 2);
    const int middle = bitsOf(code, 3, 2);
    if (low >= 6) {
        if (third == 0) return {4, 4, low == 7 ? 4 : middle};
        low = (3 - third) << 1 | bitsOf(code, 0);
        third = 4;
    }
    return low == 5 ? Digits{middle, 4, third} : Digits{low, middle, third};
}

/// The digits of a group as one number, with the first as the lowest.
constexpr int joinDigits(const Digits& digits, int radix) {
    int number = 0;
    for (int i = 4; i >= 0; --i) number = number * radix + digits[i];
    return number;
}

/// The smallest code for each group of digits. Its high bits are zero where the last digits are, so it can be cut
/// short.
constexpr std::array<std::uint8_t, 243> invertCodes(Digits (*digitsOf)(int), int codes, int radix) {
    std::array<std::uint8_t, 243> table{};
    for (int code = codes - 1; code >= 0; --code)
        table[joinDigits(digitsOf(code), radix)] = static_cast<std::uint8_t>(code);
    return table;
}

constexpr auto tritCodes = invertCodes(tritsOf, 256, 3), quintCodes = invertCodes(quintsOf, 128, 5);

/// A group's code is cut into pieces, one of which follows the low bits of each number. This is where one starts.
int codeBitsBefore(int place, NumberRange range) {
    return NumberRange{0, range.radix}.sequenceBits(place);
}

/// The specification's recipe for a range with digits: the digit times `step`, and the low bits laid out as in
/// `pattern`, where b is the second lowest. The lowest mirrors the result.
struct Unquantization {
    int step;
    std::string_view pattern;

    [[nodiscard]] constexpr int operator()(int number, int bits) const {
        int offset = 0;
        for (const char letter : pattern) offset = offset * 2 + (letter == '0' ? 0 : bitsOf(number, letter - 'a'));
        const int value = ((number >> bits) * step + offset) >> 2, largest = (1 << (pattern.size() - 1)) - 1;
        return number % 2 == 0 ? value : largest - value;
    }
};

// By the number of low bits, from 1.
constexpr Unquantization tritEnds[] = {{204, "000000000"}, {93, "b000b0bb0"}, {44, "cb000cbcb"},
                                       {22, "dcb000dcb"},  {11, "edcb000ed"}, {5, "fedcb000f"}};
constexpr Unquantization quintEnds[] = {
    {113, "000000000"}, {54, "b0000bb00"}, {26, "cb0000cbc"}, {13, "dcb0000dc"}, {6, "edcb0000e"}};
constexpr Unquantization tritWeights[] = {{50, "0000000"}, {23, "b000b0b"}, {11, "cb000cb"}};
constexpr Unquantization quintWeights[] = {{28, "0000000"}, {13, "b0000b0"}};

} // namespace

void takeSequence(Bits& bits, NumberRange range, std::span<int> numbers) {
    while (!numbers.empty()) {
        const int count = std::min(range.groupSize(), static_cast<int>(numbers.size()));
        int code = 0;
        for (int i = 0; i < count; ++i) {
            numbers[i] = bits.take(range.bits);
            code |= bits.take(codeBitsBefore(i + 1, range) - codeBitsBefore(i, range)) << codeBitsBefore(i, range);
        }
        const Digits digits = range.radix == 3 ? tritsOf(code) : quintsOf(code);
        for (int i = 0; i < count; ++i) numbers[i] |= digits[i] << range.bits;
        numbers = numbers.subspan(count);
    }
}

void putSequence(Bits& bits, NumberRange range, std::span<const int> numbers) {
    while (!numbers.empty()) {
        const int count = std::min(range.groupSize(), static_cast<int>(numbers.size()));
        Digits digits{};
        for (int i = 0; i < count; ++i) digits[i] = numbers[i] >> range.bits;
        const int code = (range.radix == 3 ? tritCodes : quintCodes)[joinDigits(digits, range.radix)];
        for (int i = 0; i < count; ++i) {
            bits.put(numbers[i], range.bits);
            bits.put(code >> codeBitsBefore(i, range), codeBitsBefore(i + 1, range) - codeBitsBefore(i, range));
        }
        numbers = numbers.subspan(count);
    }
}

int unquantizeEnd(int number, NumberRange range) {
    if (range.radix == 1) return widen(number, range.bits);
    return (range.radix == 3 ? tritEnds[range.bits - 1] : quintEnds[range.bits - 1])(number, range.bits);
}

int unquantizeWeight(int number, NumberRange range) {
    if (range.bits == 0) return 64 * number / (range.radix - 1);
    const int value = range.radix == 1   ? widen(number, range.bits, 6)
                      : range.radix == 3 ? tritWeights[range.bits - 1](number, range.bits)
                                         : quintWeights[range.bits - 1](number, range.bits);
    return value > 32 ? value + 1 : value;
}

} // namespace sheaf::blocks
