#include "loaders/json/json_value.hpp"

#include "loaders/json/json_syntax.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

namespace sheaf {

using Element = simdjson::dom::element;

namespace {

/// A look-up walks the members, and in glTF one object can be looked into once for every reference to it.
std::optional<Element> firstMember(const JsonValue& value, simdjson::dom::object object, std::string_view key) {
    constexpr std::size_t mostMembers = 256;
    if (object.size() > mostMembers)
        fail(ErrorCode::LimitExceeded, value.path(), " has over ", mostMembers, " members");
    Element member;
    return object.at_key(key).get(member) == simdjson::SUCCESS ? std::optional(member) : std::nullopt;
}

/// Of a repeated key the last counts in Sheaf's files, where a person may have added it.
std::optional<Element> lastMember(simdjson::dom::object object, std::string_view key) {
    std::optional<Element> found;
    for (const auto member : object)
        if (member.key == key) found = member.value;
    return found;
}

} // namespace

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
        if (!value || element(value).get(result) != simdjson::SUCCESS) value.rejectAsNot(expected);
        return result;
    }

    /// Fills `out` from a list of exactly as many, each as `read` gives it.
    template <class Number>
    static void readNumbers(const JsonValue& list, std::span<Number> out, Number (JsonValue::*read)() const) {
        simdjson::dom::array array;
        if (!list || element(list).get(array) != simdjson::SUCCESS || array.size() != out.size())
            list.rejectAsNot(concat("a list of ", out.size(), " numbers"));
        auto next = out.begin();
        for (const Element item : array) *next++ = (wrap(list.document_, item).*read)();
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

bool JsonValue::isList() const {
    return present_ && JsonAccess::element(*this).is_array();
}

bool JsonValue::isText() const {
    return present_ && JsonAccess::element(*this).is_string();
}

bool JsonValue::isBoolean() const {
    return present_ && JsonAccess::element(*this).is_bool();
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (!present_) return *this;
    const auto object = JsonAccess::as<simdjson::dom::object>(*this, "an object");
    const std::optional<Element> found =
        document_->dialect() == JsonDocument::Dialect::Gltf ? firstMember(*this, object, key) : lastMember(object, key);
    if (found) return JsonAccess::wrap(document_, *found);
    JsonValue absent = *this;
    absent.present_ = false;
    absent.missingKey_ = key;
    return absent;
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> result;
    if (!present_) return result;
    const auto array = JsonAccess::as<simdjson::dom::array>(*this, "a list");
    result.reserve(array.size());
    for (const Element item : array) result.push_back(JsonAccess::wrap(document_, item));
    return result;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
    std::vector<std::pair<std::string_view, JsonValue>> result;
    if (!present_) return result;
    for (const auto member : JsonAccess::as<simdjson::dom::object>(*this, "an object"))
        result.emplace_back(member.key, JsonAccess::wrap(document_, member.value));
    if (document_->dialect() == JsonDocument::Dialect::Gltf) return result;

    // In the order of their keys, and of a repeated one the last.
    std::map<std::string_view, JsonValue> byKey;
    for (const auto& [key, value] : result) byKey.insert_or_assign(key, value);
    return {byKey.begin(), byKey.end()};
}

void JsonValue::expectKeys(std::initializer_list<std::string_view> known, LoadContext& context) const {
    for (const auto member : JsonAccess::as<simdjson::dom::object>(*this, "an object"))
        if (std::ranges::find(known, member.key) == known.end())
            context.warn(concat("the key \"", member.key, "\" is ignored; the keys there are ", listNames(known)));
}

std::string_view JsonValue::text() const {
    return JsonAccess::as<std::string_view>(*this, "text in quotes");
}

double JsonValue::number() const {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::clamp(JsonAccess::as<double>(*this, "a number"), -largest, largest);
}

float JsonValue::real() const {
    // The margin admits the shortest decimal form of the largest float, which is a little above it.
    constexpr double largest = double{std::numeric_limits<float>::max()} * (1 + 2e-8);
    if (std::abs(JsonAccess::as<double>(*this, "a number")) > largest) rejectAsNot("a number that a float can hold");
    return static_cast<float>(number());
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    double value = 0;
    const bool isNumber = present_ && JsonAccess::element(*this).get(value) == simdjson::SUCCESS;
    if (!isNumber || value != std::floor(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most))
        rejectAsNot(concat("a whole number from ", least, " to ", most));
    return static_cast<std::int64_t>(value);
}

std::uint64_t JsonValue::whole() const {
    return static_cast<std::uint64_t>(integer(0, std::int64_t{1} << 48));
}

bool JsonValue::flag() const {
    return JsonAccess::as<bool>(*this, "true or false");
}

std::size_t JsonValue::choice(std::span<const std::string_view> names) const {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return isText() && equalIgnoringCase(name, text()); });
    if (found == names.end()) rejectAsNot(concat("one of ", listNames(names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::uint32_t JsonValue::index(std::size_t count) const {
    const std::uint64_t position = whole();
    if (position >= count) reject("is ", position, ", but the list that it refers to has ", count, " entries");
    return static_cast<std::uint32_t>(position);
}

void JsonValue::numbers(std::span<double> out) const {
    if (present_) JsonAccess::readNumbers(*this, out, &JsonValue::number);
}

void JsonValue::reals(std::span<float> out) const {
    JsonAccess::readNumbers(*this, out, &JsonValue::real);
}

std::string JsonValue::json() const {
    return present_ ? simdjson::minify(JsonAccess::element(*this)) : "null";
}

void JsonValue::rejectAsNot(std::string_view expected) const {
    if (!present_) reject("is missing; it must be ", expected);
    const std::string found = json();
    // It is cut between characters, not within one.
    std::size_t shown = std::min<std::size_t>(found.size(), 60);
    while (shown < found.size() && (found[shown] & 0xC0) == 0x80) ++shown;
    reject("must be ", expected, ", not ", found.substr(0, shown), shown < found.size() ? "..." : "");
}

std::string JsonValue::path() const {
    std::string path = missingKey_.empty() ? "" : concat('.', missingKey_);
    if (document_) JsonAccess::findPath(document_->root(), *this, path);
    return path.empty() ? "the JSON" : path.substr(1);
}

struct JsonDocument::Storage {
    simdjson::dom::document document;
};

JsonDocument::JsonDocument(std::string_view text, const Limits& limits, Dialect dialect)
    : storage_(std::make_unique<Storage>()), dialect_(dialect) {
    if (text.empty()) fail(ErrorCode::InvalidData, "the file is empty");
    Element root;
    const auto parse = [&](std::string_view json) {
        simdjson::dom::parser parser;
        const simdjson::error_code error = parser.allocate(json.size(), static_cast<std::size_t>(limits.nesting) + 1);
        if (error != simdjson::SUCCESS) return error;
        return parser.parse_into_document(storage_->document, json.data(), json.size()).get(root);
    };
    simdjson::error_code error = parse(text);
    if (error != simdjson::SUCCESS)
        error = parse(dialect == Dialect::Sheaf ? tidyJson(text, limits) : withWideIntegersAsReals(text));
    if (error != simdjson::SUCCESS) {
        // simdjson does not say where the mistake is. The slower parser does, and is asked where that is quick.
        if (text.size() <= 16 << 20) checkJsonSyntax(text, limits);
        fail(error == simdjson::DEPTH_ERROR ? ErrorCode::LimitExceeded : ErrorCode::InvalidData,
             "invalid JSON: ", simdjson::error_message(error));
    }
    root_ = JsonAccess::wrap(this, root);
    if (dialect == Dialect::Sheaf && !root_.isObject()) root_.rejectAsNot("an object");
}

JsonDocument::~JsonDocument() = default;

} // namespace sheaf
