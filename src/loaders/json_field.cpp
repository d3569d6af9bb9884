#include "loaders/json_field.hpp"

#include "core/text.hpp"
#include "loaders/json.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// The keys and positions that lead from `from` to `target`. Searching for them only when there is an error spares
/// every field from carrying its own.
std::optional<std::string> routeTo(const Json& from, const Json* target) {
    if (&from == target) return "";
    if (!from.is_structured()) return std::nullopt;
    std::size_t index = 0;
    for (auto item = from.begin(); item != from.end(); ++item, ++index)
        if (const auto rest = routeTo(*item, target))
            return from.is_object() ? concat('.', item.key(), *rest) : concat('[', index, ']', *rest);
    return std::nullopt;
}

std::string joined(std::span<const std::string_view> names) {
    std::string list;
    for (const std::string_view name : names) list += concat(list.empty() ? "" : ", ", name);
    return list;
}

} // namespace

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

JsonField JsonField::parse(const FileData& data, const Limits& limits) {
    auto document = std::make_shared<const Json>(parseJson(data, limits));
    JsonField root(document.get(), document.get());
    root.require(document->is_object(), "a JSON object");
    root.document_ = std::move(document);
    return root;
}

JsonField::operator bool() const {
    return missingKey_.empty() && !value_->is_null();
}

bool JsonField::isBoolean() const {
    return *this && value_->is_boolean();
}

bool JsonField::isText() const {
    return *this && value_->is_string();
}

bool JsonField::isList() const {
    return *this && value_->is_array();
}

JsonField JsonField::operator[](std::string_view key) const {
    require(*this && value_->is_object(), "an object");
    const auto found = value_->find(key);
    return found == value_->end() ? JsonField(root_, value_, key) : JsonField(root_, &*found);
}

std::vector<JsonField> JsonField::items() const {
    std::vector<JsonField> fields;
    if (!*this) return fields;
    require(isList(), "a list");
    fields.reserve(value_->size());
    for (const Json& item : *value_) fields.push_back({root_, &item});
    return fields;
}

std::vector<std::pair<std::string, JsonField>> JsonField::members() const {
    std::vector<std::pair<std::string, JsonField>> fields;
    if (!*this) return fields;
    require(value_->is_object(), "an object");
    for (const auto& [key, value] : value_->get_ref<const Json::object_t&>())
        fields.emplace_back(key, JsonField(root_, &value));
    return fields;
}

void JsonField::expectKeys(std::initializer_list<std::string_view> known, LoadContext& context) const {
    require(*this && value_->is_object(), "an object");
    for (const auto& [key, value] : value_->get_ref<const Json::object_t&>())
        if (std::ranges::find(known, key) == known.end())
            context.warn(concat("the key \"", key, "\" is ignored; the keys there are ", joined(known)));
}

const std::string& JsonField::text() const {
    require(isText(), "text in quotes");
    return value_->get_ref<const std::string&>();
}

bool JsonField::boolean() const {
    require(isBoolean(), "true or false");
    return value_->get<bool>();
}

double JsonField::number() const {
    require(*this && value_->is_number(), "a number");
    return value_->get<double>();
}

float JsonField::real() const {
    // The margin admits the shortest decimal form of the largest float, which is a little above it.
    constexpr double largest = std::numeric_limits<float>::max();
    require(std::abs(number()) <= largest * (1 + 2e-8), "a number that a float can hold");
    return static_cast<float>(std::clamp(number(), -largest, largest));
}

std::int64_t JsonField::integer(std::int64_t least, std::int64_t most) const {
    const double value = *this && value_->is_number() ? number() : std::nan("");
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
        require(false, concat("a whole number from ", least, " to ", most));
    return static_cast<std::int64_t>(value);
}

void JsonField::reals(std::span<float> numbers) const {
    if (!isList() || value_->size() != numbers.size()) require(false, concat("a list of ", numbers.size(), " numbers"));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = JsonField(root_, &(*value_)[i]).real();
}

std::size_t JsonField::choice(std::span<const std::string_view> names) const {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return isText() && equalIgnoringCase(name, text()); });
    if (found == names.end()) require(false, concat("one of ", joined(names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::string JsonField::json() const {
    return missingKey_.empty() ? value_->dump() : "null";
}

std::string JsonField::place() const {
    const std::string route = concat(routeTo(*root_, value_).value_or(""), missingKey_.empty() ? "" : ".", missingKey_);
    return route.empty() ? "the file" : route.substr(1);
}

void JsonField::refuse(std::string_view problem) const {
    fail(ErrorCode::InvalidData, place(), ' ', problem);
}

void JsonField::require(bool holds, std::string_view expected) const {
    if (holds) return;
    if (!missingKey_.empty()) refuse(concat("is missing; it must be ", expected));
    const std::string found = value_->dump(-1, ' ', true);
    refuse(concat("must be ", expected, ", not ", found.substr(0, 60), found.size() > 60 ? "..." : ""));
}

} // namespace sheaf
