#pragma once

#include <sheaf/core/math.hpp>

#include <pugixml.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Elements and attributes are told by their names without the prefix. Writers choose prefixes freely, and some leave
// them out; no two names that 3MF allows in one place differ in the prefix alone.
namespace sheaf::three_mf {

using Element = pugi::xml_node;
using Attribute = pugi::xml_attribute;

[[nodiscard]] inline std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}
[[nodiscard]] inline std::string_view nameOf(Element element) {
    return withoutPrefix(element.name());
}
/// The first of that name. Null if there is none.
[[nodiscard]] Element childOf(Element parent, std::string_view name);
[[nodiscard]] std::vector<Element> childrenOf(Element parent, std::string_view name);
/// Null if there is none.
[[nodiscard]] Attribute attributeOf(Element element, std::string_view name);
/// Empty if there is none.
[[nodiscard]] std::string textOf(Element element, std::string_view attribute);

/// The words between blanks.
[[nodiscard]] std::vector<std::string_view> wordsOf(std::string_view text);
/// `#RRGGBB` or `#RRGGBBAA`, as a linear colour.
[[nodiscard]] std::optional<glm::vec4> parseColor(std::string_view text);

// Each of these throws, naming the element and the attribute, if that is missing or holds something else.

/// From 0 to 2^31 - 1, as identifiers and indices are.
[[nodiscard]] std::uint32_t parseWhole(std::string_view text, Element element, std::string_view attribute);
/// Within the range of a float.
[[nodiscard]] double parseNumber(std::string_view text, Element element, std::string_view attribute);

[[nodiscard]] std::uint32_t wholeOf(Element element, std::string_view attribute);
[[nodiscard]] std::optional<std::uint32_t> optionalWholeOf(Element element, std::string_view attribute);
[[nodiscard]] std::vector<std::uint32_t> wholesOf(Element element, std::string_view attribute);
[[nodiscard]] float numberOf(Element element, std::string_view attribute, std::optional<float> fallback = {});
[[nodiscard]] std::vector<double> numbersOf(Element element, std::string_view attribute);
[[nodiscard]] glm::vec4 colorOf(Element element, std::string_view attribute, std::string_view fallback = {});

} // namespace sheaf::three_mf
