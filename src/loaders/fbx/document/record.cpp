#include "loaders/fbx/document/record.hpp"

#include "core/real_numbers.hpp"
#include "loaders/common/byte_order.hpp"

#include <charconv>

namespace sheaf::fbx {
namespace {

bool separatesValues(char c) {
    return c == ',' || static_cast<unsigned char>(c) <= ' ';
}

/// Removes from the front of `text` what lies between two values.
void skipToValue(std::string_view& text) {
    for (;;) {
        while (!text.empty() && separatesValues(text.front())) text.remove_prefix(1);
        if (!text.starts_with(';')) return;
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    }
}

} // namespace

const Record& Record::child(std::string_view childName) const {
    static const Record missing;
    const auto found = std::ranges::find(children, childName, &Record::name);
    return found != children.end() ? *found : missing;
}

Value Record::value(std::size_t index) const {
    ValueReader values(*this);
    values.skip(index);
    return values.next();
}

Value ValueReader::nextInText() {
    skipToValue(rest_);
    if (rest_.empty()) return {};
    if (rest_.front() == '"') {
        const std::string_view text = rest_.substr(1, rest_.find('"', 1) - 1);
        rest_.remove_prefix(std::min(text.size() + 2, rest_.size()));
        return {.kind = Value::Kind::Text, .text = text};
    }

    const char *start = rest_.data(), *end = start + rest_.size();
    const auto endsWord = [&](const char* place) { return place == end || separatesValues(*place) || *place == ';'; };
    Value value{.kind = Value::Kind::Number};
    // Identities and times need all 64 bits, which a double lacks.
    const auto whole = std::from_chars(start, end, value.integer);
    if (whole.ec == std::errc() && endsWord(whole.ptr)) {
        value.number = static_cast<double>(value.integer);
        rest_ = {whole.ptr, end};
        return value;
    }
    const char* next = parseReal(start + (*start == '+'), end, value.number);
    if (!next || !endsWord(next)) { // Such as -1.#IND.
        value.number = std::numeric_limits<double>::quiet_NaN();
        next = std::find_if(start, end, [&](const char& c) { return endsWord(&c); });
    }
    rest_ = {next, end};
    if (next == start + 1) return {Value::Kind::Letter, static_cast<double>(*start), *start};
    value.integer = convertNumber<std::int64_t>(value.number);
    return value;
}

std::string_view ValueReader::take(std::size_t size) {
    if (size > rest_.size())
        fail(ErrorCode::InvalidData, "a value runs past the end of its record; the file is damaged");
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
}

template <class Number>
Value ValueReader::takeNumber() {
    const auto number = readNumber<Number>(take(sizeof(Number)).data(), byteOrderOf(encoding_));
    return {sizeof(Number) == 1 ? Value::Kind::Letter : Value::Kind::Number, static_cast<double>(number),
            convertNumber<std::int64_t>(number)};
}

Value ValueReader::nextInBinary() {
    if (rest_.empty()) return {};
    const auto takeSize = [&] { return static_cast<std::size_t>(takeNumber<std::uint32_t>().integer); };
    const char type = take(1).front();
    switch (type) {
    case 'B':
    case 'C':
    case 'Z': return takeNumber<std::uint8_t>();
    case 'Y': return takeNumber<std::int16_t>();
    case 'I': return takeNumber<std::int32_t>();
    case 'L': return takeNumber<std::int64_t>();
    case 'F': return takeNumber<float>();
    case 'D': return takeNumber<double>();
    case 'S':
    case 'R': return {.kind = Value::Kind::Text, .text = take(takeSize())};
    case 'b':
    case 'c':
    case 'i':
    case 'l':
    case 'f':
    case 'd': {
        const std::string_view array = rest_;
        take(8);
        take(takeSize());
        return {.kind = Value::Kind::Array, .integer = type, .text = array.substr(0, array.size() - rest_.size())};
    }
    default: fail(ErrorCode::InvalidData, "a value has the unknown type ", int{type}, "; the file is damaged");
    }
}

} // namespace sheaf::fbx
