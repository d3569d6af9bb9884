#pragma once

#include <sheaf/resource/save_context.hpp>

#include "loaders/json/json_value.hpp"

#include <array>

// What the readers and writers of material and effect files share.
namespace sheaf {

// Each list is in the order of its enumeration.
constexpr std::array<std::string_view, 5> alphaModeNames{"opaque", "mask", "blend", "premultiplied", "add"};
constexpr std::array<std::string_view, 3> wrapNames{"repeat", "mirror", "clamp"};
constexpr std::array<std::string_view, 2> filterNames{"nearest", "linear"};
constexpr std::array<std::string_view, 3> mipFilterNames{"none", "nearest", "linear"};
constexpr std::array<std::string_view, 3> mapContentNames{"color", "data", "opacity"};
constexpr std::array<std::string_view, 6> parameterTypeNames{"bool", "int", "float", "vec2", "vec3", "vec4"};

/// The type that a value has where nothing declares one. A lone number is a float, with or without a point.
[[nodiscard]] ParameterType apparentType(const JsonValue& value);
[[nodiscard]] ParameterValue readParameter(const JsonValue& value, ParameterType type);
/// The shaders that "Vert", "Frag" and "Geom" name.
[[nodiscard]] PlainProgram readProgram(const JsonValue& file, LoadContext& context);
[[nodiscard]] std::vector<EffectMap> readMaps(const JsonValue& list, LoadContext& context);

[[nodiscard]] std::vector<std::byte> writeMaterial(const Material& material, SaveContext& context);
[[nodiscard]] std::vector<std::byte> writeEffect(const Effect& effect, SaveContext& context);

} // namespace sheaf
