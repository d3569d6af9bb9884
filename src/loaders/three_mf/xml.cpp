#include "loaders/three_mf/xml.hpp"

#include "core/unicode.hpp"
#include "loaders/common/text_scanner.hpp"

#include <sheaf/core/color.hpp>

#include <cfloat>

namespace sheaf::three_mf {
namespace {

[[noreturn]] void rejectValue(std::string_view text, Element element, std::string_view attribute, const char* wanted) {
    const std::string tag = toUtf8(nameOf(element));
    if (text.empty()) fail(ErrorCode::InvalidData, "a <", tag, "> has no ", attribute);
    fail(ErrorCode::InvalidData, "a <", tag, "> has ", attribute, "=\"", toUtf8(text.substr(0, 40)),
         "\", which is not ", wanted);
}

} // namespace

Element childOf(Element parent, std::string_view name) {
    return parent.find_child([&](Element child) { return nameOf(child) == name; });
}

std::vector<Element> childrenOf(Element parent, std::string_view name) {
    std::vector<Element> children;
    for (Element child = parent.first_child(); child; child = child.next_sibling())
        if (nameOf(child) == name) children.push_back(child);
    return children;
}

Attribute attributeOf(Element element, std::string_view name) {
    return element.find_attribute([&](Attribute attribute) { return withoutPrefix(attribute.name()) == name; });
}

std::string textOf(Element element, std::string_view attribute) {
    return toUtf8(attributeOf(element, attribute).value());
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (TextScanner scanner(text); scanner.skipToWord();) words.push_back(scanner.word());
    return words;
}

std::optional<glm::vec4> parseColor(std::string_view text) {
    TextScanner scanner(text);
    text = scanner.word();
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const char *first = text.data(), *end = first + text.size();
    if ((text.size() != 6 && text.size() != 8) || std::from_chars(first, end, bits, 16).ptr != end) return {};
    if (text.size() == 6) bits = bits << 8 | 0xFF;
    const glm::vec4 encoded = glm::vec4(bits >> 24, bits >> 16 & 0xFF, bits >> 8 & 0xFF, bits & 0xFF) / 255.0f;
    return glm::vec4(srgbToLinear(glm::vec3(encoded)), encoded.a);
}

std::uint32_t parseWhole(std::string_view text, Element element, std::string_view attribute) {
    std::int32_t plain = -1;
    const char *first = text.data(), *end = first + text.size();
    if (std::from_chars(first, end, plain).ptr == end && plain >= 0) return plain;

    TextScanner scanner(text);
    scanner.skipToWord();
    const std::optional<std::int64_t> value = scanner.tryDigits();
    if (!value || *value < 0 || *value > INT32_MAX || scanner.skipToWord())
        rejectValue(text, element, attribute, "a whole number from 0 to 2147483647");
    return static_cast<std::uint32_t>(*value);
}

double parseNumber(std::string_view text, Element element, std::string_view attribute) {
    double plain = 0;
    const char *first = text.data(), *end = first + text.size();
    if (!text.empty() && parseReal(first, end, plain) == end && std::abs(plain) <= FLT_MAX) return plain;

    TextScanner scanner(text);
    scanner.skipToWord();
    const std::optional<double> value = scanner.tryNumber();
    if (!value || !(std::abs(*value) <= FLT_MAX) || scanner.skipToWord())
        rejectValue(text, element, attribute, "a finite number");
    return *value;
}

std::uint32_t wholeOf(Element element, std::string_view attribute) {
    return parseWhole(attributeOf(element, attribute).value(), element, attribute);
}

std::optional<std::uint32_t> optionalWholeOf(Element element, std::string_view attribute) {
    const std::string_view text = attributeOf(element, attribute).value();
    return text.empty() ? std::nullopt : std::optional(parseWhole(text, element, attribute));
}

std::vector<std::uint32_t> wholesOf(Element element, std::string_view attribute) {
    std::vector<std::uint32_t> values;
    for (const std::string_view word : wordsOf(attributeOf(element, attribute).value()))
        values.push_back(parseWhole(word, element, attribute));
    return values;
}

float numberOf(Element element, std::string_view attribute, std::optional<float> fallback) {
    const std::string_view text = attributeOf(element, attribute).value();
    return text.empty() && fallback ? *fallback : static_cast<float>(parseNumber(text, element, attribute));
}

std::vector<double> numbersOf(Element element, std::string_view attribute) {
    std::vector<double> values;
    for (const std::string_view word : wordsOf(attributeOf(element, attribute).value()))
        values.push_back(parseNumber(word, element, attribute));
    return values;
}

glm::vec4 colorOf(Element element, std::string_view attribute, std::string_view fallback) {
    const std::string_view text = attributeOf(element, attribute).value();
    const std::optional<glm::vec4> color = parseColor(text.empty() ? fallback : text);
    if (!color) rejectValue(text, element, attribute, "a colour such as #FF8000");
    return *color;
}

} // namespace sheaf::three_mf
