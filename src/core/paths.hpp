#pragma once

#include "core/text.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace sheaf {

/// The path that UTF-8 text names, on any system. Windows has no paths of other bytes, and there those are Latin-1.
[[nodiscard]] std::filesystem::path toPath(std::string_view utf8);

/// A path as UTF-8 with forward slashes, for messages and for files.
inline std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// The extension with its dot and with A to Z in lower case, or empty.
inline std::string lowerExtension(const std::filesystem::path& path) {
    std::string extension = toText(path.extension());
    for (char& c : extension) c = toLower(c);
    return extension;
}

} // namespace sheaf
