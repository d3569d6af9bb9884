#pragma once

#include "loaders/common/source_material.hpp"

#include <map>
#include <string>

namespace sheaf {

/// For each material's name, the texture files that its `EffectInstance` names.
using EffectTextures = std::map<std::string, std::map<MapRole, std::string>>;

/// Reads what Assimp skips in a text, binary or compressed DirectX file. Where materials with effects have no name to
/// be found by, `file` is replaced by a copy in which they have one.
[[nodiscard]] EffectTextures readEffectTextures(FileData& file, const Limits& limits);

} // namespace sheaf
