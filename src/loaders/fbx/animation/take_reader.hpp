#pragma once

#include "loaders/fbx/animation/take.hpp"

#include <variant>

namespace sheaf::fbx {

/// Where a file keeps a take. FBX 7 has a stack of layers for each; FBX 6 lists them, with their keys, in a section.
using TakeSource = std::variant<const Object*, const Record*>;

[[nodiscard]] std::vector<TakeSource> findTakes(const Document& document);

/// Its clock starts at 0, wherever it lay on the animator's timeline.
[[nodiscard]] Take readTake(const TakeSource& source, const Document& document);

} // namespace sheaf::fbx
