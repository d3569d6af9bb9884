#pragma once

#include <sheaf/resource/load_context.hpp>

#include "loaders/common/expansion_budget.hpp"
#include "loaders/common/text_scanner.hpp"
#include "loaders/opengex/openddl.hpp"

#include <string>

namespace sheaf::opengex {

using openddl::Structure;

/// The size of a file's units.
struct Metrics {
    double meters = 1, radians = 1, seconds = 1;
    UpAxis upAxis = UpAxis::Z;
};

/// An OpenGEX file being loaded.
struct Source {
    const openddl::Document& document;
    LoadContext& context;
    ExpansionBudget budget;
    Metrics metrics;

    /// What the one reference in `holder` names, or null. Throws unless that has this identifier.
    [[nodiscard]] const Structure* follow(const Structure& holder, std::string_view identifier) const {
        const Structure* target = document.resolve(holder, holder.string());
        if (target && target->identifier != identifier)
            holder.reject("refers to a ", target->identifier, " where a ", identifier, " belongs");
        return target;
    }
};

/// What a structure's `Name` says, or else the name by which the file refers to it.
[[nodiscard]] inline std::string nameOf(const Structure& structure) {
    if (const Structure* name = structure.find("Name")) return nameToUtf8(name->string());
    return std::string(structure.name.substr(structure.name.empty() ? 0 : 1));
}

/// The child of `owner` that has this identifier and this `attrib` property, or null.
[[nodiscard]] inline const Structure* findAttribute(const Structure& owner, std::string_view identifier,
                                                    std::string_view attribute) {
    for (const Structure* child : owner.children)
        if (child->identifier == identifier && child->text("attrib") == attribute) return child;
    return nullptr;
}

/// The value of a `Param` of `owner`.
[[nodiscard]] inline std::optional<double> findParam(const Structure& owner, std::string_view attribute) {
    const Structure* param = findAttribute(owner, "Param", attribute);
    return param ? std::optional(param->values(1)[0]) : std::nullopt;
}

/// The value of a `Color` of `owner`.
[[nodiscard]] inline std::optional<glm::vec4> findColor(const Structure& owner, std::string_view attribute) {
    const Structure* color = findAttribute(owner, "Color", attribute);
    if (!color) return std::nullopt;
    const auto values = color->values(color->numbers.size() == 4 ? 4 : 3);
    return glm::vec4(values[0], values[1], values[2], values.size() == 4 ? values[3] : 1);
}

} // namespace sheaf::opengex
