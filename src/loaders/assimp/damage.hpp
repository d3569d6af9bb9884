#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_options.hpp>

#include "loaders/common/text_scanner.hpp"

namespace sheaf {

/// What the start of an OFF file promises.
struct OffHeader {
    double vertices = 0, faces = 0;
    /// Whether a vertex starts with X, Y and Z, and not with some other count of coordinates.
    bool hasPlainPositions = true;
};

/// Leaves `scanner` at the line after the counts.
[[nodiscard]] OffHeader readOffHeader(TextScanner& scanner);

/// Throws for damage that Assimp would pass over, or choke on without naming it: mostly a file that is cut short.
/// `extension` is in lower case with its dot.
void refuseIfDamaged(std::string_view extension, const FileData& file, const Limits& limits);

} // namespace sheaf
