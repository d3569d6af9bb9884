#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_options.hpp>

namespace sheaf {

/// Throws for damage that Assimp would pass over, or choke on without naming it: mostly a file that is cut short.
/// `extension` is in lower case with its dot.
void refuseIfDamaged(std::string_view extension, const FileData& file, const Limits& limits);

} // namespace sheaf
