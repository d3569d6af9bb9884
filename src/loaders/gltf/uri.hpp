#pragma once

#include <sheaf/resource/file_source.hpp>

#include "loaders/gltf/json_value.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace sheaf::gltf {

/// The bytes that a `data:` URI holds, or nothing for any other URI.
[[nodiscard]] std::optional<FileData> decodeDataUri(const JsonValue& uri);

/// Undoes percent-encoding. A `%` that starts no escape stays, as exporters that do not encode need.
[[nodiscard]] std::string decodePercents(std::string_view uri);

} // namespace sheaf::gltf
