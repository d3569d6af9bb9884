#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_options.hpp>

#include <nlohmann/json.hpp>

namespace sheaf {

using Json = nlohmann::json;

/// Parses UTF-8 JSON, with or without a byte-order mark and comments. Throws an `Error` that gives the line and column
/// of a mistake, or that names the limit on nesting.
[[nodiscard]] Json parseJson(const FileData& data, const Limits& limits);

} // namespace sheaf
