#include "loaders/material/inline_effect.hpp"

#include "core/glsl_scanner.hpp"
#include "core/text.hpp"
#include "loaders/material/material_format.hpp"

#include <algorithm>

namespace sheaf {
namespace {

constexpr std::size_t mostSlots = 32;

/// The names in the shaders' `uniform int` declarations. JSON does not tell an integer from a whole float, and people
/// write 32 for both.
std::vector<std::string_view> integerUniforms(const PlainProgram& program) {
    std::vector<std::string_view> names;
    for (const auto& shader : {program.vertex, program.geometry, program.fragment}) {
        if (!shader) continue;
        for (const glsl::UniformDeclaration& uniform : glsl::declaredUniforms(shader->text()))
            if (uniform.type == "int") names.push_back(uniform.name);
    }
    return names;
}

std::vector<EffectParameter> inferParameters(const JsonValue& values, const PlainProgram& program) {
    const std::vector<std::string_view> integers = integerUniforms(program);
    std::vector<EffectParameter> parameters;
    for (const auto& [name, value] : values.members()) {
        ParameterValue zero;
        zero.type = std::ranges::find(integers, name) != integers.end() ? ParameterType::Int : apparentType(value);
        parameters.push_back({std::string(name), zero});
    }
    return parameters;
}

/// Adds a map for each slot up to the highest that has a texture, and then one for each name that is new.
void addMapsFor(const JsonValue& textures, std::vector<EffectMap>& maps) {
    std::vector<JsonValue> names;
    for (const JsonValue& entry : textures.items()) {
        if (!entry.isList() || entry.items().empty()) continue; // Refused when the textures are read.
        const JsonValue slot = entry.items().front();
        if (slot.isText())
            names.push_back(slot);
        else
            while (std::ssize(maps) <= slot.integer(0, mostSlots - 1)) maps.push_back({slotName(maps.size())});
    }
    for (const JsonValue& name : names) {
        if (std::ranges::find(maps, name.text(), &EffectMap::name) != maps.end()) continue;
        if (maps.size() >= mostSlots) name.reject(concat("is one map more than the ", mostSlots, " that there can be"));
        maps.push_back({name.string()});
    }
}

bool areSame(const EffectDescription& a, const EffectDescription& b) {
    const auto shaders = [](const EffectDescription& effect) {
        const PlainProgram program = effect.program.value_or(PlainProgram{});
        return std::array{effect.surface, program.vertex, program.geometry, program.fragment};
    };
    const auto parameter = [](const EffectParameter& item) { return std::tie(item.name, item.defaultValue); };
    const auto map = [](const EffectMap& item) { return std::tie(item.name, item.content, item.defaultValue); };
    return shaders(a) == shaders(b) && std::ranges::equal(a.parameters, b.parameters, {}, parameter, parameter) &&
           std::ranges::equal(a.maps, b.maps, {}, map, map);
}

} // namespace

const PlainProgram& builtinProgram() {
    static const PlainProgram program{.vertex = std::make_shared<Shader>(Shader::builtin("sheaf/plain/textured.vert")),
                                      .fragment =
                                          std::make_shared<Shader>(Shader::builtin("sheaf/plain/textured.frag"))};
    return program;
}

std::string slotName(std::size_t slot) {
    return concat("slot", slot);
}

std::shared_ptr<const Effect> InlineEffects::read(const JsonValue& file, LoadContext& context) {
    const PlainProgram program = readProgram(file, context);
    const bool isUnlit =
        program.vertex == builtinProgram().vertex && program.fragment == builtinProgram().fragment && !program.geometry;
    EffectDescription description = Effect::unlit()->description();
    if (!isUnlit)
        description = {.name = concat(file["Vert"].text(), " + ", file["Frag"].text()),
                       .program = program,
                       .parameters = inferParameters(file["Parameters"], program),
                       .maps = readMaps(file["Maps"], context)};
    addMapsFor(file["Textures"], description.maps);
    // Further slots are not drawn unlit, but they need maps in which to survive.
    if (areSame(description, Effect::unlit()->description())) return Effect::unlit();

    const std::scoped_lock lock(mutex_);
    std::erase_if(made_, [](const auto& effect) { return effect.expired(); });
    for (const auto& candidate : made_)
        if (auto effect = candidate.lock(); effect && areSame(effect->description(), description)) return effect;
    auto effect = std::make_shared<const InlineEffect>(std::move(description));
    made_.emplace_back(effect);
    return effect;
}

} // namespace sheaf
