#pragma once

#include <sheaf/resource/model.hpp>
#include <sheaf/resource/save_context.hpp>

#include <array>

namespace sheaf {

/// The newest that is read. It adds motion and levels of detail, and a model with neither is written as version 1.
constexpr int modelVersion = 2;

// Each list is in the order of its enumeration.
constexpr std::array<std::string_view, 4> lightTypeNames{"directional", "point", "spot", "rectangle"};
constexpr std::array<std::string_view, 2> projectionNames{"perspective", "orthographic"};

[[nodiscard]] std::vector<std::byte> writeModel(const ModelData& model, SaveContext& context);

} // namespace sheaf
