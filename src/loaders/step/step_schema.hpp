#pragma once

#include <string_view>

namespace sheaf {

/// IFC is written in STEP's syntax, and only its schema tells it apart.
enum class StepSchema { None, Ifc, Cad };

/// What the header of a file in that syntax names. Any other file has `None`.
[[nodiscard]] StepSchema stepSchemaOf(std::string_view text);

} // namespace sheaf
