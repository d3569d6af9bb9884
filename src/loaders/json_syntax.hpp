#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_options.hpp>

namespace sheaf {

/// Throws what `parseJson` would, also for a comment, and keeps nothing. It tells where a mistake is.
void checkJsonSyntax(const FileData& data, const Limits& limits);

} // namespace sheaf
