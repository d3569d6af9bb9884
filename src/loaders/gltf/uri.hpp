#pragma once

#include <sheaf/resource/file_source.hpp>

#include "loaders/json/json_value.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace sheaf::gltf {

/// The bytes that a `data:` URI holds, or nothing for any other URI.
[[nodiscard]] std::optional<FileData> decodeDataUri(const JsonValue& uri);

} // namespace sheaf::gltf
