#include "core/paths.hpp"

#include "core/unicode.hpp"

namespace sheaf {

std::filesystem::path toPath(std::string_view utf8) {
    constexpr bool holdsAnyBytes = std::is_same_v<std::filesystem::path::value_type, char>;
    const std::string text = holdsAnyBytes ? std::string(utf8) : toUtf8(utf8);
    return std::u8string(text.begin(), text.end());
}

} // namespace sheaf
