#pragma once

#include <nlohmann/json.hpp>

#include <span>

namespace sheaf {

using Json = nlohmann::json;

/// The bytes of a file with one line for each item of the outer two levels. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::vector<std::byte> formatJson(const Json& document);

/// A number that is written with no more digits than `value` needs, and reads back as the same float.
[[nodiscard]] Json floatJson(float value);
[[nodiscard]] Json floatsJson(std::span<const float> values);

/// Sets `key` unless `value` is the one that a reader assumes anyway.
template <class Value>
void put(Json& object, const char* key, const Value& value, const Value& usual) {
    if (value == usual) return;
    if constexpr (std::is_same_v<Value, float>)
        object[key] = floatJson(value);
    else
        object[key] = value;
}

/// The same for an enumeration, whose `names` are in its own order.
template <class Enum>
void putChoice(Json& object, const char* key, Enum value, Enum usual, std::span<const std::string_view> names) {
    if (value != usual) object[key] = names[static_cast<std::size_t>(value)];
}

} // namespace sheaf
