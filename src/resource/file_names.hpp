#pragma once

#include "core/unicode.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// A path as a file wrote it, taken apart.
struct WrittenPath {
    /// Folders and then the file. ".." is kept.
    std::vector<std::string> parts;
    /// What an absolute path starts with, such as "/" or "C:/". Empty for a relative one.
    std::string root;
    /// On another computer, so only its tail may be looked for.
    bool isRemote = false;
};

/// Takes `name` apart at either slash.
[[nodiscard]] WrittenPath splitPath(std::string_view name);

/// What `name` may mean: first itself with either slash, then without quotes, blanks and URL escapes around or in it.
[[nodiscard]] std::vector<WrittenPath> readingsOf(std::string_view name);

/// Whether a text file can refer to this path: it is UTF-8, and has no backslash, which would be read as a slash.
[[nodiscard]] bool canBeWritten(std::string_view path);

/// Hexadecimal digits that stand for a name of any length and in any characters, the same on every system.
[[nodiscard]] std::string digestOfName(std::string_view name);

} // namespace sheaf
