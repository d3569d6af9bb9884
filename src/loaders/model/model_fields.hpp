#pragma once

#include "loaders/json/json_value.hpp"
#include "loaders/json/json_writing.hpp"

// Values that stand in several places of a `.model` file.
namespace sheaf {

/// Sets the keys `Basis` and `Translation`, unless they change nothing.
void putTransform(Json& object, const Transform& transform);
[[nodiscard]] Transform readTransform(const JsonValue& object);

/// A list of any length; none if it is absent.
[[nodiscard]] std::vector<float> readFloats(const JsonValue& list);
/// A count, or a position in a list.
[[nodiscard]] std::uint32_t readCount(const JsonValue& field);
[[nodiscard]] ModelIndex readIndex(const JsonValue& field);

} // namespace sheaf
