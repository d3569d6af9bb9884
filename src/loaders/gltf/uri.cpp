#include "loaders/gltf/uri.hpp"

#include "core/percent_encoding.hpp"

namespace sheaf::gltf {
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

std::vector<std::byte> decodeBase64(std::string_view text, const JsonValue& uri) {
    std::vector<std::byte> bytes(text.size() / 4 * 3 + 2);
    std::byte* out = bytes.data();
    std::uint32_t bits = 0;
    int bitCount = 0;
    for (const char character : text) {
        const std::uint8_t digit = base64Digits[static_cast<unsigned char>(character)];
        if (digit == skipped) continue;
        if (digit == invalid) uri.reject("has a character that is not base64");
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

} // namespace

std::optional<FileData> decodeDataUri(const JsonValue& uri) {
    const std::string_view text = uri.text();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.reject("is a data URI with no comma");
    const std::string payload = decodePercents(text.substr(comma + 1), Decoded::Bytes);
    if (text.substr(0, comma).ends_with(";base64")) return FileData::from(decodeBase64(payload, uri));
    const auto bytes = std::as_bytes(std::span(payload));
    return FileData::from({bytes.begin(), bytes.end()});
}

} // namespace sheaf::gltf
