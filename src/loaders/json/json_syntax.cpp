#include "loaders/json/json_syntax.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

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

nlohmann::json parse(std::string_view text, const Limits& limits, const nlohmann::json::parser_callback_t& keeps,
                     bool allowsComments) {
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        fail(ErrorCode::InvalidData, "this is UTF-16 or binary data, not JSON; save the file as UTF-8");
    checkNesting(text, limits.nesting);
    try {
        return nlohmann::json::parse(text.data(), text.data() + text.size(), keeps, true, allowsComments);
    } catch (const nlohmann::json::exception& error) {
        // Drops the library's "[json.exception.parse_error.101] ", and most of a long token that it quotes.
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(' ') + 1, 240);
        const auto mentions = [&](const char* words) { return cause.find(words) != std::string_view::npos; };
        fail(ErrorCode::InvalidData, "invalid JSON: ", cause, mentions("UTF-8") ? "; save the file as UTF-8" : "",
             mentions("after backslash") ? "; write paths with / or \\\\" : "",
             mentions("end of input;") ? "; the file may be incomplete" : "");
    }
}

} // namespace

std::string tidyJson(std::string_view text, const Limits& limits) {
    return parse(text, limits, nullptr, true).dump();
}

std::string withWideIntegersAsReals(std::string_view text) {
    constexpr std::size_t safeDigits = 18, digitsOfADouble = 308;
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            i = skipText(text, i);
        } else if (text[i] >= '0' && text[i] <= '9') {
            const std::string_view number = text.substr(i, text.find_first_not_of("0123456789.eE+-", i) - i);
            if (number.size() > safeDigits && number.find_first_of(".eE+-") == std::string_view::npos) {
                result.append(text.substr(copied, i - copied)).append(number.substr(0, digitsOfADouble)).append(".0");
                copied = i + number.size();
            }
            i += number.size() - 1;
        }
    }
    return result.append(text.substr(copied));
}

void checkJsonSyntax(std::string_view text, const Limits& limits) {
    const auto keepsNothing = [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; };
    static_cast<void>(parse(text, limits, keepsNothing, false));
}

} // namespace sheaf
