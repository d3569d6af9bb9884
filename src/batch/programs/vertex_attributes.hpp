#pragma once

#include <array>
#include <bitset>

namespace sheaf {

/// The vertex attributes, by location. Each defines a macro in shaders for meshes that have it.
constexpr std::array attributeMacros{"HAS_POSITION", "HAS_NORMAL", "HAS_UV0",      "HAS_TANGENT",
                                     "HAS_COLOR",    "HAS_UV1",    "HAS_DEFORMERS"};
constexpr std::size_t normalAttribute = 1, tangentAttribute = 3, colorAttribute = 4, deformersAttribute = 6;
using AttributeSet = std::bitset<attributeMacros.size()>;

} // namespace sheaf
