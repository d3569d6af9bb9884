#include <sheaf/resource/effect.hpp>

#include "core/glsl_scanner.hpp"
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

/// Whether `macro` is defined outside every condition, and never undefined.
bool alwaysDefines(const Shader& code, std::string_view macro) {
    bool isDefined = false;
    int openConditions = 0;
    glsl::Scanner scanner(code.text());
    while (const std::optional<glsl::Token> token = scanner.next()) {
        const std::string_view directive = token->directiveName();
        if (directive.starts_with("if")) ++openConditions;
        if (directive == "endif") --openConditions;
        if (directive != "define" && directive != "undef") continue;
        const std::vector<std::string_view> words = glsl::wordsOf(token->directiveRest());
        if (words.empty() || words.front() != macro) continue;
        if (directive == "undef") return false;
        isDefined = isDefined || openConditions == 0;
    }
    return isDefined;
}

EffectTraits readTraits(const Shader& surface) {
    return {.discards = std::ranges::count(glsl::wordsOf(surface.text()), "discard") > 0,
            .isUnlit = alwaysDefines(surface, "UNLIT")};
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
    if (description_.surface) traits_ = readTraits(*description_.surface);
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
