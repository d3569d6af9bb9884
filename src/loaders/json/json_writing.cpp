#include "loaders/json/json_writing.hpp"

#include "core/real_numbers.hpp"
#include "core/text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace sheaf {
namespace {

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
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    return parseReal(digits.data(), end, shortest) && static_cast<float>(shortest) == value ? shortest : double{value};
}

Json floatsJson(std::span<const float> values) {
    Json list = Json::array();
    for (const float value : values) list.push_back(floatJson(value));
    return list;
}

} // namespace sheaf
