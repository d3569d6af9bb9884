#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace sheaf {

/// What the text is for. No name of a file has a zero byte, so there "%00" stays as it is.
enum class Decoded { Name, Bytes };

/// Undoes percent-encoding. A `%` that starts no escape stays, as programs that do not encode need.
[[nodiscard]] inline std::string decodePercents(std::string_view text, Decoded kind = Decoded::Name) {
    std::string decoded;
    for (std::size_t at = text.find('%'); at != std::string_view::npos && at + 3 <= text.size(); at = text.find('%')) {
        unsigned char value = 0;
        const char* digits = text.data() + at + 1;
        const bool isEscape =
            std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2 && (value != 0 || kind == Decoded::Bytes);
        decoded.append(text.substr(0, at)).push_back(isEscape ? static_cast<char>(value) : '%');
        text.remove_prefix(at + (isEscape ? 3 : 1));
    }
    decoded.append(text);
    return decoded;
}

} // namespace sheaf
