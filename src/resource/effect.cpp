#include <sheaf/resource/effect.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <set>

namespace sheaf {
namespace {

bool isIdentifier(std::string_view name) {
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    return !name.empty() && isLetter(name.front()) &&
           std::ranges::all_of(name, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

template <class Item>
std::size_t indexOf(const std::vector<Item>& items, std::string_view name, const char* kind, const Effect& effect) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end())
        fail(ErrorCode::InvalidArgument, "effect \"", effect.name(), "\" has no ", kind, " \"", name,
             "\"; it has: ", listNames(items));
    return static_cast<std::size_t>(found - items.begin());
}

} // namespace

Effect::Effect(EffectDescription description) : description_(std::move(description)) {
    const auto refuse = [&](const auto&... cause) {
        fail(ErrorCode::InvalidArgument, "effect \"", name(), "\": ", cause...);
    };
    const auto& program = description_.program;
    if (program.has_value() == (description_.surface != nullptr))
        refuse("give either a surface function or a plain program");
    if (program && (!program->vertex || !program->fragment)) refuse("a program needs a vertex and a fragment shader");

    if (program && description_.displacement) refuse("a plain program moves vertices in its own vertex shader");
    if (!(description_.displacementReach >= 0)) refuse("the reach of a displacement cannot be negative");

    std::set<std::string_view> used;
    const auto checkName = [&](const std::string& item) {
        if (!isIdentifier(item)) refuse('"', item, "\" is not a GLSL identifier");
        if (!used.insert(item).second) refuse('"', item, "\" is declared twice");
    };
    for (const EffectParameter& parameter : description_.parameters) checkName(parameter.name);
    for (const EffectMap& map : description_.maps) checkName(map.name);
    if (description_.techniques.empty()) description_.techniques.emplace_back();
}

std::size_t Effect::parameterIndex(std::string_view name) const {
    return indexOf(description_.parameters, name, "parameter", *this);
}

std::size_t Effect::mapIndex(std::string_view name) const {
    return indexOf(description_.maps, name, "map", *this);
}

std::size_t Effect::techniqueIndex(std::string_view name) const {
    return indexOf(description_.techniques, name, "technique", *this);
}

} // namespace sheaf
