#pragma once

#include <sheaf/core/math.hpp>

#include "loaders/fbx/document/record.hpp"

#include <optional>
#include <span>

namespace sheaf::fbx {

/// A named setting of an object: `P: "Lcl Scaling", "Lcl Scaling", "", "A", 1, 2, 1`.
struct Property {
    std::string_view name;
    const Record* record;

    /// One number stands for all three. None if it has no number, or one that is not finite.
    [[nodiscard]] std::optional<glm::dvec3> vector() const;
    [[nodiscard]] std::string_view text() const;
};

/// An object's properties. Files leave out those that have the value in their class's template.
class Properties {
public:
    Properties() = default;
    explicit Properties(const Record& owner, const Properties* classTemplate = nullptr);

    /// Without the template's.
    [[nodiscard]] std::span<const Property> own() const { return sorted_; }
    [[nodiscard]] bool hasOwn(std::string_view name) const { return findOwn(name) != nullptr; }

    [[nodiscard]] glm::dvec3 vector(std::string_view name, const glm::dvec3& usual = glm::dvec3(0)) const;
    [[nodiscard]] double number(std::string_view name, double usual = 0) const {
        return vector(name, glm::dvec3(usual)).x;
    }
    [[nodiscard]] int integer(std::string_view name, int usual = 0) const {
        return convertNumber<int>(number(name, usual));
    }
    [[nodiscard]] bool flag(std::string_view name, bool usual = false) const { return number(name, usual) != 0; }
    [[nodiscard]] std::string_view text(std::string_view name) const;

private:
    [[nodiscard]] const Property* findOwn(std::string_view name) const;
    [[nodiscard]] const Property* find(std::string_view name) const;

    std::vector<Property> sorted_;
    const Properties* template_ = nullptr;
};

} // namespace sheaf::fbx
