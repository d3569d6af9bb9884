#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Glimpses into compressed files, for what Assimp leaves unread. Broken data gives a short result, for Assimp to
// refuse.
namespace sheaf {

/// Up to 32 KB of the first entry in a ZIP archive whose name ends in `suffix`.
[[nodiscard]] std::string startOfZipEntry(std::string_view archive, std::string_view suffix);

/// The data in the MSZIP blocks of a compressed DirectX file. Throws if that is more than `maxBytes`.
[[nodiscard]] std::string inflateMsZip(std::string_view blocks, std::uint64_t maxBytes);

} // namespace sheaf
