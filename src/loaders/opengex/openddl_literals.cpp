#include "loaders/opengex/openddl_literals.hpp"

#include "core/real_numbers.hpp"
#include "core/unicode.hpp"

#include <glm/packing.hpp>

#include <bit>
#include <charconv>

namespace sheaf::openddl {
namespace {

constexpr std::string_view controlLetters = "abfnrtv", controlCharacters = "\a\b\f\n\r\t\v";

/// The value of `text`, if all of it is one whole number.
template <class T>
std::optional<T> parseAll(std::string_view text, int base = 10) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

int baseOf(std::string_view literal) {
    if (literal.size() < 2 || literal[0] != '0') return 10;
    switch (literal[1] | 0x20) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 10;
    }
}

std::optional<double> fromBits(std::optional<std::uint64_t> bits, DataType type) {
    if (!bits) return std::nullopt;
    const auto low = static_cast<std::uint32_t>(*bits);
    switch (type) {
    case DataType::Half: return *bits >> 16 == 0 ? std::optional(glm::unpackHalf2x16(low).x) : std::nullopt;
    case DataType::Float: return *bits >> 32 == 0 ? std::optional(std::bit_cast<float>(low)) : std::nullopt;
    case DataType::Double: return std::bit_cast<double>(*bits);
    default: return static_cast<double>(*bits);
    }
}

/// 'AB' is 0x4142.
std::optional<std::uint64_t> parseCharacters(std::string_view literal) {
    if (literal.size() < 3 || !literal.ends_with('\'')) return std::nullopt;
    std::string characters;
    appendUnescaped(literal.substr(1, literal.size() - 2), characters);
    if (characters.size() > 8) return std::nullopt;
    std::uint64_t value = 0;
    for (const char character : characters) value = value << 8 | static_cast<unsigned char>(character);
    return value;
}

std::optional<double> parseMagnitude(std::string_view literal, DataType type) {
    if (literal.starts_with('\'')) return fromBits(parseCharacters(literal), DataType::Integer);
    std::string joined;
    if (literal.find('_') != std::string_view::npos) {
        joined = literal;
        std::erase(joined, '_');
        literal = joined;
    }
    if (const int base = baseOf(literal); base != 10)
        return fromBits(parseAll<std::uint64_t>(literal.substr(2), base), type);
    if (type == DataType::Integer) return fromBits(parseAll<std::uint64_t>(literal), type);
    if (literal.empty() || literal.starts_with('-')) return std::nullopt;
    double value = 0;
    const char *first = literal.data(), *end = first + literal.size();
    return parseReal(first, end, value) == end ? std::optional(value) : std::nullopt;
}

/// `escape` is the text after a backslash. Returns how much of it was used.
std::size_t appendEscape(std::string_view escape, std::string& out) {
    const char letter = escape.empty() ? '\0' : escape[0];
    if (const std::size_t control = controlLetters.find(letter); control != std::string_view::npos) {
        out += controlCharacters[control];
        return 1;
    }
    if (letter == '"' || letter == '\'' || letter == '?' || letter == '\\') {
        out += letter;
        return 1;
    }
    if (const std::size_t form = std::string_view("xuU").find(letter); form != std::string_view::npos) {
        const std::size_t digits = 2 * (form + 1);
        const auto code = escape.size() > digits ? parseAll<std::uint32_t>(escape.substr(1, digits), 16) : std::nullopt;
        if (code && *code <= 0x10FFFF) {
            if (letter == 'x')
                out += static_cast<char>(*code);
            else
                appendUtf8(*code, out);
            return digits + 1;
        }
    }
    out += '\\';
    return 0;
}

} // namespace

DataType parseDataType(std::string_view word) {
    using enum DataType;
    static constexpr std::pair<std::string_view, DataType> keywords[] = {
        {"float", Float},    {"float32", Float}, {"f32", Float},   {"f", Float},   {"double", Double},
        {"float64", Double}, {"f64", Double},    {"d", Double},    {"half", Half}, {"float16", Half},
        {"f16", Half},       {"h", Half},        {"bool", Bool},   {"b", Bool},    {"string", String},
        {"s", String},       {"ref", Reference}, {"r", Reference}, {"type", Type}, {"t", Type},
        {"base64", Base64},  {"z", Base64}};
    for (const auto& [keyword, type] : keywords)
        if (word == keyword) return type;
    for (const std::string_view prefix : {"unsigned_int", "uint", "int", "u", "i"}) {
        if (!word.starts_with(prefix)) continue;
        const std::string_view bits = word.substr(prefix.size());
        if (bits == "8" || bits == "16" || bits == "32" || bits == "64") return Integer;
    }
    return None;
}

std::optional<double> parseNumber(std::string_view literal, DataType type) {
    if (type == DataType::Bool) {
        if (literal == "true" || literal == "1") return 1;
        return literal == "false" || literal == "0" ? std::optional(0.0) : std::nullopt;
    }
    const bool negative = literal.starts_with('-');
    if (negative || literal.starts_with('+')) literal.remove_prefix(1);
    const std::optional<double> magnitude = parseMagnitude(literal, type);
    return magnitude && negative ? std::optional(-*magnitude) : magnitude;
}

void appendUnescaped(std::string_view quoted, std::string& out) {
    for (std::size_t i = 0; i < quoted.size(); ++i) {
        if (quoted[i] == '\\')
            i += appendEscape(quoted.substr(i + 1), out);
        else
            out += quoted[i];
    }
}

std::string restoreBackslashes(std::string_view path) {
    std::string restored;
    for (const char character : path) {
        if (const std::size_t control = controlCharacters.find(character); control != std::string_view::npos)
            restored += {'\\', controlLetters[control]};
        else
            restored += character;
    }
    return restored;
}

} // namespace sheaf::openddl
