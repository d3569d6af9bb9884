#pragma once

#include <filesystem>
#include <string>

// What can be told of a file that stands where `render` would write one.
namespace sheaf::cli {

/// The start of a NumPy file of version 1, for 32-bit numbers of `type` 'f' or 'u'. One channel has no axis of its own.
[[nodiscard]] std::string npyHeader(char type, std::size_t height, std::size_t width, std::size_t channels);

/// Whether the file is there, and goes on to the end that its format has.
[[nodiscard]] bool isWhole(const std::filesystem::path& file);

/// Whether writing there would lose nothing but what Sheaf wrote.
[[nodiscard]] bool isOursToReplace(const std::filesystem::path& file);

} // namespace sheaf::cli
