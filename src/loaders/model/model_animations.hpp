#pragma once

#include <sheaf/resource/save_context.hpp>

#include "loaders/json/json_writing.hpp"
#include "loaders/model/named_files.hpp"

// The stacks and animations of a `.model` file, both ways.
namespace sheaf {

[[nodiscard]] Json stackJson(const TransformStack& stack);
[[nodiscard]] TransformStack readStack(const JsonValue& field, LoadContext& context);

[[nodiscard]] Json animationJson(const Animation& animation, SaveContext& context);
/// Its material channels get their materials when `materials` loads them.
[[nodiscard]] Animation readAnimation(const JsonValue& field, NamedFiles<Material>& materials, LoadContext& context);

} // namespace sheaf
