#pragma once

#include <sheaf/resource/model.hpp>

namespace sheaf {

/// Throws unless the skins, stacks, morph weights and animations can be played without further checks.
/// The nodes' other indices and the parts must be valid already.
void validateAnimation(const ModelData& model);

} // namespace sheaf
