#include "loaders/fbx/document/properties.hpp"

#include <cmath>

namespace sheaf::fbx {
namespace {

/// The values come after a name, a type and flags. FBX 7, which calls a property `P`, also gives a label.
ValueReader valuesOf(const Record& property) {
    ValueReader values(property);
    values.skip(property.name == "P" ? 4 : 3);
    return values;
}

} // namespace

std::optional<glm::dvec3> Property::vector() const {
    ValueReader values = valuesOf(*record);
    const Value first = values.next(), second = values.next(), third = values.next();
    if (first.kind != Value::Kind::Number && first.kind != Value::Kind::Letter) return {};
    const glm::dvec3 result = third.kind == Value::Kind::Number ? glm::dvec3(first.number, second.number, third.number)
                                                                : glm::dvec3(first.number);
    return std::isfinite(result.x + result.y + result.z) ? std::optional(result) : std::nullopt;
}

std::string_view Property::text() const {
    return valuesOf(*record).next().text;
}

Properties::Properties(const Record& owner, const Properties* classTemplate) : template_(classTemplate) {
    const Record& list =
        owner.child("Properties70").exists() ? owner.child("Properties70") : owner.child("Properties60");
    sorted_.reserve(list.children.size());
    for (const Record& property : list.children) sorted_.push_back({property.value().text, &property});
    // Of two with one name, the later wins.
    std::ranges::sort(sorted_, [](const Property& a, const Property& b) {
        return a.name != b.name ? a.name < b.name : a.record > b.record;
    });
}

const Property* Properties::findOwn(std::string_view name) const {
    const auto found = std::ranges::lower_bound(sorted_, name, {}, &Property::name);
    return found != sorted_.end() && found->name == name ? &*found : nullptr;
}

const Property* Properties::find(std::string_view name) const {
    const Property* property = findOwn(name);
    return property || !template_ ? property : template_->findOwn(name);
}

glm::dvec3 Properties::vector(std::string_view name, const glm::dvec3& usual) const {
    const Property* property = find(name);
    return property ? property->vector().value_or(usual) : usual;
}

std::string_view Properties::text(std::string_view name) const {
    const Property* property = find(name);
    return property ? property->text() : std::string_view();
}

} // namespace sheaf::fbx
