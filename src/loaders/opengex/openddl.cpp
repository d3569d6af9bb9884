#include "loaders/opengex/openddl.hpp"

#include "loaders/opengex/openddl_literals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sheaf::openddl {
namespace {

const Property* findProperty(const Structure& structure, std::string_view key) {
    // Of a key that is repeated, the last counts.
    const auto found = std::find_if(structure.properties.rbegin(), structure.properties.rend(),
                                    [&](const Property& property) { return property.key == key; });
    return found == structure.properties.rend() ? nullptr : &*found;
}

bool isIndex(double value, std::uint32_t largest) {
    return value >= 0 && value <= largest && value == std::floor(value);
}

} // namespace

const Structure* Structure::find(std::string_view childIdentifier) const {
    const auto found = std::ranges::find(children, childIdentifier, &Structure::identifier);
    return found == children.end() ? nullptr : *found;
}

const Structure& Structure::require(std::string_view childIdentifier) const {
    const Structure* child = find(childIdentifier);
    if (!child) reject("has no ", childIdentifier);
    return *child;
}

std::vector<const Structure*> Structure::all(std::string_view childIdentifier) const {
    std::vector<const Structure*> found;
    for (const Structure* child : children)
        if (child->identifier == childIdentifier) found.push_back(child);
    return found;
}

std::string_view Structure::text(std::string_view key, std::string_view fallback) const {
    const Property* property = findProperty(*this, key);
    return property ? std::string_view(property->value) : fallback;
}

bool Structure::flag(std::string_view key, bool fallback) const {
    return number(key, DataType::Bool).value_or(fallback ? 1 : 0) != 0;
}

std::optional<double> Structure::number(std::string_view key, DataType literalType) const {
    const Property* property = findProperty(*this, key);
    if (!property) return std::nullopt;
    const std::optional<double> value = parseNumber(property->value, literalType);
    if (!value) reject("cannot have ", key, " = ", property->value);
    return value;
}

std::uint32_t Structure::index(std::string_view key) const {
    const double value = number(key, DataType::Integer).value_or(0);
    if (!isIndex(value, std::numeric_limits<std::uint32_t>::max())) reject("cannot have ", key, " = ", value);
    return static_cast<std::uint32_t>(value);
}

std::span<const double> Structure::values(std::optional<std::size_t> count) const {
    if (type < DataType::Integer || type > DataType::Double) reject("must hold numbers");
    if (count && numbers.size() != *count) reject("must hold ", *count, " numbers, not ", numbers.size());
    return numbers;
}

std::vector<std::uint32_t> Structure::indices(std::uint32_t largest) const {
    std::vector<std::uint32_t> result;
    result.reserve(numbers.size());
    for (const double value : values()) {
        if (!isIndex(value, largest)) reject("holds ", value, " where whole numbers up to ", largest, " belong");
        result.push_back(static_cast<std::uint32_t>(value));
    }
    return result;
}

const std::string& Structure::string() const {
    if (strings.size() != 1) reject("must hold one string or reference");
    return strings[0];
}

const Structure* Document::resolve(const Structure& from, std::string_view reference) const {
    if (reference == "null") return nullptr;
    const auto lookUp = [&](const Structure* scope, std::string_view name) {
        const auto found = names_.find({scope, name});
        return found == names_.end() ? nullptr : found->second;
    };
    std::string_view rest = reference;
    const auto nextName = [&] {
        const std::string_view name = rest.substr(0, rest.find('%', 1));
        rest.remove_prefix(name.size());
        return name;
    };
    // The first name is global, or local to the nearest scope that has it. Each further one lies inside the last.
    const std::string_view first = nextName();
    const Structure* found = lookUp(nullptr, first);
    for (const Structure* scope = &from; scope && !found; scope = scope->parent) found = lookUp(scope, first);
    while (found && !rest.empty()) found = lookUp(found, nextName());
    if (!found) from.reject("refers to \"", reference, "\", which the file does not define");
    return found;
}

} // namespace sheaf::openddl
