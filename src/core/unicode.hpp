#pragma once

#include "core/text.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace sheaf {

/// Whether `text` is well formed: it has no stray byte, overlong form or surrogate.
[[nodiscard]] inline bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
        const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &character);
        if (length <= 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

/// Appends a character, or U+FFFD for a number that stands for none.
inline void appendUtf8(char32_t character, std::string& out) {
    constexpr utf8proc_int32_t replacement = 0xFFFD;
    const auto code = static_cast<utf8proc_int32_t>(character);
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : replacement, bytes.data());
    out.append(bytes.begin(), bytes.begin() + length);
}

/// `text` as it is if it is UTF-8, and otherwise converted from Latin-1.
[[nodiscard]] inline std::string toUtf8(std::string_view text) {
    if (isUtf8(text)) return std::string(text);
    std::string converted;
    for (const char c : text) appendUtf8(static_cast<unsigned char>(c), converted);
    return converted;
}

/// Equal for names that differ only in letter case, in whether accents are separate characters, as macOS stores them,
/// or in being Latin-1 rather than UTF-8.
[[nodiscard]] inline std::string foldName(std::string_view name) {
    if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) {
        std::string lower(name);
        std::ranges::transform(lower, lower.begin(), toLower);
        return lower;
    }
    const std::string text = toUtf8(name);
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
    if (length < 0) throw std::bad_alloc(); // The text is valid, so nothing else can fail.
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    return {folded, folded + length};
}

} // namespace sheaf
