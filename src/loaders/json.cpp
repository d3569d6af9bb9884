#include "loaders/json.hpp"

#include "core/text.hpp"

#include "loaders/json_syntax.hpp"
#include <array>
#include <charconv>
#include <cmath>

namespace sheaf {
namespace {

/// The position of the last character of the string or comment that starts at `start`, or `start` if none does.
std::size_t skipText(std::string_view text, std::size_t start) {
    if (text[start] == '"') {
        std::size_t i = start + 1;
        while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
        return i;
    }
    const std::string_view opening = text.substr(start, 2);
    if (opening == "//") return std::min(text.find_first_of(std::string_view("\r\n\0", 3), start), text.size());
    if (opening == "/*") return std::min(text.find("*/", start + 2), text.size()) + 1;
    return start;
}

/// Runs before the parser, which would allocate every level first.
void checkNesting(std::string_view text, int limit) {
    std::int64_t depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"' || c == '/') i = skipText(text, i);
        if (c == ']' || c == '}') --depth;
        if ((c == '[' || c == '{') && ++depth > limit)
            fail(ErrorCode::LimitExceeded, "the JSON is nested more than ", limit, " deep (Limits::nesting)");
    }
}

Json parse(const FileData& data, const Limits& limits, const Json::parser_callback_t& keeps, bool allowsComments) {
    const std::string_view text = data.text();
    if (text.empty()) fail(ErrorCode::InvalidData, "the file is empty");
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        fail(ErrorCode::InvalidData, "this is UTF-16 or binary data, not JSON; save the file as UTF-8");
    checkNesting(text, limits.nesting);
    try {
        return Json::parse(text.data(), text.data() + text.size(), keeps, true, allowsComments);
    } catch (const Json::exception& error) {
        // Drops the library's "[json.exception.parse_error.101] ", and most of a long token that it quotes.
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(' ') + 1, 240);
        const auto mentions = [&](const char* words) { return cause.find(words) != std::string_view::npos; };
        fail(ErrorCode::InvalidData, "invalid JSON: ", cause, mentions("UTF-8") ? "; save the file as UTF-8" : "",
             mentions("after backslash") ? "; write paths with / or \\\\" : "",
             mentions("end of input;") ? "; the file may be incomplete" : "");
    }
}

void appendJson(std::string& out, const Json& value, std::size_t depth) {
    if (!value.is_structured() || value.empty()) {
        out += value.dump(-1, ' ', false, Json::error_handler_t::replace);
        return;
    }
    const bool breaksLines = depth < 2;
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) out += breaksLines ? "," : ", ";
        if (breaksLines) out.append("\n").append(2 * depth + 2, ' ');
        if (value.is_object()) {
            appendJson(out, item.key(), depth);
            out += ": ";
        }
        appendJson(out, *item, depth + 1);
    }
    if (breaksLines) out.append("\n").append(2 * depth, ' ');
    out += value.is_object() ? '}' : ']';
}

} // namespace

Json parseJson(const FileData& data, const Limits& limits) {
    return parse(data, limits, nullptr, true);
}

void checkJsonSyntax(const FileData& data, const Limits& limits) {
    static_cast<void>(parse(data, limits, [](int, Json::parse_event_t, Json&) { return false; }, false));
}

std::vector<std::byte> formatJson(const Json& document) {
    std::string text;
    appendJson(text, document, 0);
    text += '\n';
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

Json floatJson(float value) {
    if (!std::isfinite(value)) fail(ErrorCode::Unsupported, "JSON cannot hold the number ", value);
    std::array<char, 32> digits{};
    double shortest = 0;
    std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, shortest);
    return static_cast<float>(shortest) == value ? shortest : double{value};
}

Json floatsJson(std::span<const float> values) {
    Json list = Json::array();
    for (const float value : values) list.push_back(floatJson(value));
    return list;
}

} // namespace sheaf
