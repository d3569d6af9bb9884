#include "loaders/gltf/json_value.hpp"

#include "loaders/json_syntax.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace sheaf::gltf {

using Element = simdjson::dom::element;

struct JsonAccess {
    static Element element(const JsonValue& value) { return std::bit_cast<Element>(value.element_); }

    static JsonValue wrap(const JsonDocument* document, Element element) {
        JsonValue value;
        value.element_ = std::bit_cast<decltype(value.element_)>(element);
        value.document_ = document;
        value.present_ = !element.is_null();
        return value;
    }

    template <class T>
    static T as(const JsonValue& value, const char* expected) {
        T result{};
        if (!value) value.reject("is missing");
        if (element(value).get(result) != simdjson::SUCCESS) value.reject("must be ", expected);
        return result;
    }

    /// If `target` is `from` or lies inside it, puts the way there in front of `path`.
    static bool findPath(const JsonValue& from, const JsonValue& target, std::string& path) {
        if (from.element_ == target.element_) return true;
        const auto leadsThere = [&](Element child) { return findPath(wrap(from.document_, child), target, path); };
        if (simdjson::dom::object object; element(from).get(object) == simdjson::SUCCESS) {
            for (const auto member : object)
                if (leadsThere(member.value)) return !path.insert(0, concat('.', member.key)).empty();
        } else if (simdjson::dom::array array; element(from).get(array) == simdjson::SUCCESS) {
            std::size_t position = 0;
            for (const Element item : array) {
                if (leadsThere(item)) return !path.insert(0, concat('[', position, ']')).empty();
                ++position;
            }
        }
        return false;
    }
};

bool JsonValue::isObject() const {
    return present_ && JsonAccess::element(*this).is_object();
}

bool JsonValue::isArray() const {
    return present_ && JsonAccess::element(*this).is_array();
}

bool JsonValue::isText() const {
    return present_ && JsonAccess::element(*this).is_string();
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (!present_) return *this;
    const auto object = JsonAccess::as<simdjson::dom::object>(*this, "an object");
    // A look-up walks the members, and one object can be looked into once for every reference to it.
    constexpr std::size_t mostMembers = 256;
    if (object.size() > mostMembers) fail(ErrorCode::LimitExceeded, path(), " has over ", mostMembers, " members");
    if (Element member; object.at_key(key).get(member) == simdjson::SUCCESS) return JsonAccess::wrap(document_, member);
    JsonValue absent = *this;
    absent.present_ = false;
    absent.missingKey_ = key;
    return absent;
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> result;
    if (!present_) return result;
    const auto array = JsonAccess::as<simdjson::dom::array>(*this, "an array");
    result.reserve(array.size());
    for (const Element item : array) result.push_back(JsonAccess::wrap(document_, item));
    return result;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
    std::vector<std::pair<std::string_view, JsonValue>> result;
    if (!present_) return result;
    for (const auto member : JsonAccess::as<simdjson::dom::object>(*this, "an object"))
        result.emplace_back(member.key, JsonAccess::wrap(document_, member.value));
    return result;
}

std::string_view JsonValue::text() const {
    return JsonAccess::as<std::string_view>(*this, "a string");
}

double JsonValue::number() const {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::clamp(JsonAccess::as<double>(*this, "a number"), -largest, largest);
}

std::uint64_t JsonValue::whole() const {
    const auto value = JsonAccess::as<double>(*this, "a whole number");
    if (value < 0 || value > 0x1p48 || value != std::floor(value))
        reject("must be a whole number from 0 to 2^48, not ", value);
    return static_cast<std::uint64_t>(value);
}

bool JsonValue::flag(bool fallback) const {
    return present_ ? JsonAccess::as<bool>(*this, "true or false") : fallback;
}

std::uint32_t JsonValue::index(std::size_t count) const {
    const std::uint64_t position = whole();
    if (position >= count) reject("is ", position, ", but the list that it refers to has ", count, " entries");
    return static_cast<std::uint32_t>(position);
}

void JsonValue::numbers(std::span<double> out) const {
    if (!present_) return;
    const auto array = JsonAccess::as<simdjson::dom::array>(*this, "an array of numbers");
    if (array.size() != out.size()) reject("must have ", out.size(), " numbers, not ", array.size());
    auto next = out.begin();
    for (const Element item : array) *next++ = JsonAccess::wrap(document_, item).number();
}

std::string JsonValue::path() const {
    std::string path = missingKey_.empty() ? "" : concat('.', missingKey_);
    if (document_) JsonAccess::findPath(document_->root(), *this, path);
    return path.empty() ? "the JSON" : path.substr(1);
}

struct JsonDocument::Storage {
    simdjson::dom::document document;
};

JsonDocument::JsonDocument(std::string_view text, const Limits& limits) : storage_(std::make_unique<Storage>()) {
    simdjson::dom::parser parser;
    Element root;
    simdjson::error_code error = parser.allocate(text.size(), static_cast<std::size_t>(limits.nesting) + 1);
    if (error == simdjson::SUCCESS)
        error = parser.parse_into_document(storage_->document, text.data(), text.size()).get(root);
    if (error != simdjson::SUCCESS) {
        // simdjson does not say where the mistake is. The slower parser does, and is asked where that is quick.
        if (text.size() <= 16 << 20) checkJsonSyntax({std::as_bytes(std::span(text))}, limits);
        fail(error == simdjson::DEPTH_ERROR ? ErrorCode::LimitExceeded : ErrorCode::InvalidData,
             "invalid JSON: ", simdjson::error_message(error));
    }
    root_ = JsonAccess::wrap(this, root);
}

JsonDocument::~JsonDocument() = default;

} // namespace sheaf::gltf
