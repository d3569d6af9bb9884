#pragma once

#include "loaders/three_mf/slicer_project.hpp"

namespace sheaf::three_mf {

/// The items of the root part's build as a node tree, in that part's unit. An object that is placed many times is one
/// geometry. The meshes are moved out of `parts`.
[[nodiscard]] ModelData assembleBuild(ModelParts& parts, PartIndex root, const SlicerProject& project,
                                      const Package& package, LoadContext& context);

/// The unit of a root part that names none.
inline constexpr double millimeter = 0.001;

} // namespace sheaf::three_mf
