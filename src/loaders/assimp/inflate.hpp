#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Glimpses into compressed files, for what Assimp leaves unread. Broken data gives a short result, for Assimp to
// refuse.
namespace sheaf {

/// The name of the first entry in a ZIP archive that does not match its checksum. Those that are encrypted, packed in
/// an unusual way or larger than `maxBytes` are passed over.
[[nodiscard]] std::optional<std::string_view> findDamagedZipEntry(std::string_view archive, std::uint64_t maxBytes);

/// The data in the MSZIP blocks of a compressed DirectX file. Throws if that is more than `maxBytes`.
[[nodiscard]] std::string inflateMsZip(std::string_view blocks, std::uint64_t maxBytes);

} // namespace sheaf
