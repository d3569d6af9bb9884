#include "loaders/common/base64.hpp"

#include <array>
#include <cstdint>

namespace sheaf {
namespace {

constexpr std::uint8_t skipped = 64, invalid = 65;

constexpr auto base64Digits = [] {
    std::array<std::uint8_t, 256> digits{};
    digits.fill(invalid);
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (std::size_t i = 0; i < alphabet.size(); ++i) digits[alphabet[i]] = static_cast<std::uint8_t>(i);
    digits['-'] = 62;
    digits['_'] = 63;
    for (const char filler : {'=', ' ', '\r', '\n'}) digits[filler] = skipped;
    return digits;
}();

} // namespace

std::optional<std::vector<std::byte>> decodeBase64(std::string_view text) {
    std::vector<std::byte> bytes(text.size() / 4 * 3 + 2);
    std::byte* out = bytes.data();
    std::uint32_t bits = 0;
    int bitCount = 0;
    for (const char character : text) {
        const std::uint8_t digit = base64Digits[static_cast<unsigned char>(character)];
        if (digit == skipped) continue;
        if (digit == invalid) return {};
        bits = bits << 6 | digit;
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            *out++ = static_cast<std::byte>(bits >> bitCount & 0xFF);
        }
    }
    bytes.resize(static_cast<std::size_t>(out - bytes.data()));
    return bytes;
}

} // namespace sheaf
