#pragma once

#include <sheaf/resource/model.hpp>
#include <sheaf/resource/save_context.hpp>

#include <array>

namespace sheaf {

/// What is written, and the newest that is read.
constexpr int modelVersion = 1;

// Each list is in the order of its enumeration.
constexpr std::array<std::string_view, 3> lightTypeNames{"directional", "point", "spot"};
constexpr std::array<std::string_view, 2> projectionNames{"perspective", "orthographic"};

[[nodiscard]] std::vector<std::byte> writeModel(const ModelData& model, SaveContext& context);

} // namespace sheaf
