#include "loaders/material/material_format.hpp"

#include "core/text.hpp"
#include "loaders/json/json_syntax.hpp"
#include "loaders/json/json_writing.hpp"
#include "loaders/material/inline_effect.hpp"

namespace sheaf {
namespace {

/// A registered resource is written as its name, and any other as a file of its own.
std::string referTo(std::shared_ptr<const IResource> resource, std::string_view extension, SaveContext& context) {
    if (auto name = context.registeredName(*resource)) return std::move(*name);
    return context.saveBeside(std::move(resource), extension);
}

Json parameterJson(const ParameterValue& value) {
    if (value.type == ParameterType::Bool) return value.components.x != 0;
    if (value.type == ParameterType::Int) return static_cast<std::int64_t>(value.components.x);
    if (value.type == ParameterType::Float) return floatJson(value.components.x);
    return floatsJson({&value.components.x, static_cast<std::size_t>(componentCount(value.type))});
}

void writeProgram(Json& file, const PlainProgram& program, SaveContext& context) {
    file["Vert"] = referTo(program.vertex, ".vert", context);
    if (program.geometry) file["Geom"] = referTo(program.geometry, ".geom", context);
    file["Frag"] = referTo(program.fragment, ".frag", context);
}

void writeMaps(Json& file, std::span<const EffectMap> maps) {
    for (const EffectMap& map : maps) {
        Json entry = {{"Name", map.name}};
        putChoice(entry, "Content", map.content, MapContent::Color, mapContentNames);
        if (map.defaultValue != EffectMap().defaultValue) entry["Default"] = floatsJson({&map.defaultValue.x, 4});
        file["Maps"].push_back(std::move(entry));
    }
}

/// Whether "Textures" alone, by slot numbers, says all that there is to say about a plain program's maps.
bool hasOnlySlots(const Material& material) {
    const std::vector<EffectMap>& maps = material.effect()->description().maps;
    for (std::size_t slot = 0; slot < maps.size(); ++slot)
        if (maps[slot].name != slotName(slot) || maps[slot].content != MapContent::Color ||
            maps[slot].defaultValue != EffectMap().defaultValue)
            return false;
    return maps.empty() || material.textures().back().image;
}

/// Writes the keys that choose the effect, and returns whether textures are to go by slot rather than by name.
bool writeEffectKeys(Json& file, const Material& material, SaveContext& context) {
    const std::shared_ptr<const Effect>& effect = material.effect();
    const bool isInline = dynamic_cast<const InlineEffect*>(effect.get()) != nullptr;
    if (!isInline &&
        (effect != Effect::unlit() || !context.registeredName(*builtinProgram().vertex) ||
         !context.registeredName(*builtinProgram().fragment) || file.contains("Vert") || file.contains("Frag"))) {
        file["Effect"] =
            Effect::builtin(effect->name()) == effect ? effect->name() : referTo(effect, ".effect", context);
        return false;
    }
    const std::optional<PlainProgram>& program = effect->description().program;
    writeProgram(file, program.value_or(builtinProgram()), context);
    if (!program || hasOnlySlots(material)) return true;
    writeMaps(file, effect->description().maps);
    return false;
}

Json textureJson(Json slot, const Texture& texture, SaveContext& context) {
    const Texture usual;
    Json options = Json::object();
    putChoice(options, "WrapU", texture.sampler.wrapU, usual.sampler.wrapU, wrapNames);
    putChoice(options, "WrapV", texture.sampler.wrapV, usual.sampler.wrapV, wrapNames);
    putChoice(options, "Magnify", texture.sampler.magnify, usual.sampler.magnify, filterNames);
    putChoice(options, "Minify", texture.sampler.minify, usual.sampler.minify, filterNames);
    putChoice(options, "Mipmaps", texture.sampler.mipmaps, usual.sampler.mipmaps, mipFilterNames);
    put(options, "UvSet", texture.uvSet, usual.uvSet);
    if (texture.transform != usual.transform) options["Transform"] = floatsJson({&texture.transform[0].x, 6});

    const bool isFloat = texture.image && texture.image->format().type == ChannelType::Float32;
    const std::string name =
        texture.image ? referTo(texture.image, isFloat ? ".exr" : ".png", context) : texture.missingFile;
    Json entry = Json::array({std::move(slot), name});
    if (!options.empty()) entry.push_back(std::move(options));
    return entry;
}

Json extrasJson(const Material& material) {
    Json file = Json::object();
    for (const auto& [key, text] : material.extras()) {
        try {
            file[key] = Json::parse(tidyJson(text, {}));
        } catch (const Error& error) {
            fail(error.code(), "extra key \"", key, "\" of material \"", material.name(), "\": ", error.what());
        }
    }
    return file;
}

} // namespace

std::vector<std::byte> writeMaterial(const Material& material, SaveContext& context) {
    const EffectDescription& effect = material.effect()->description();
    Json file = extrasJson(material);
    file["Name"] = material.name();
    const bool bySlot = writeEffectKeys(file, material, context);
    put(file, "Technique", material.technique().name, effect.techniques.front().name);

    // Where the file names the program, its values are what declares the parameters.
    const bool declares = effect.program && !file.contains("Effect");
    for (std::size_t i = 0; i < effect.parameters.size(); ++i)
        if (declares || material.values()[i] != effect.parameters[i].defaultValue)
            file["Parameters"][effect.parameters[i].name] = parameterJson(material.values()[i]);

    Json& textures = file["Textures"] = Json::array();
    for (std::size_t slot = 0; slot < effect.maps.size(); ++slot) {
        const Texture& texture = material.textures()[slot];
        // Among a model's files, the name of a missing image might by now be that of another.
        if (texture.image || (!texture.missingFile.empty() && context.isMainFile()))
            textures.push_back(textureJson(bySlot ? Json(slot) : Json(effect.maps[slot].name), texture, context));
    }

    file["Transparent"] = material.alphaMode() == AlphaMode::Blend;
    if (material.alphaMode() != AlphaMode::Opaque && material.alphaMode() != AlphaMode::Blend)
        file["AlphaMode"] = alphaModeNames[static_cast<int>(material.alphaMode())];
    put(file, "AlphaCutoff", material.alphaCutoff(), MaterialDescription().alphaCutoff);
    put(file, "DoubleSided", material.doubleSided(),
        Material(material.effect()).setAlphaMode(material.alphaMode()).doubleSided());
    put(file, "DepthTest", material.depth().test, true);
    put(file, "DepthWrite", material.depth().write, true);
    put(file, "DepthBias", material.depth().bias, 0.f);
    put(file, "DrawOrder", material.drawOrder(), 0);
    put(file, "ToneMapped", material.toneMapped(), true);
    return formatJson(file);
}

std::vector<std::byte> writeEffect(const Effect& effect, SaveContext& context) {
    const EffectDescription& description = effect.description();
    Json file = {{"Name", description.name}};
    if (description.program)
        writeProgram(file, *description.program, context);
    else
        file["Surface"] = referTo(description.surface, ".glsl", context);
    if (description.displacement) file["Displacement"] = referTo(description.displacement, ".glsl", context);
    put(file, "DisplacementReach", description.displacementReach, 0.f);
    for (const EffectParameter& parameter : description.parameters) {
        Json entry = {{"Name", parameter.name},
                      {"Type", glslName(parameter.defaultValue.type)},
                      {"Default", parameterJson(parameter.defaultValue)}};
        put(entry, "Feature", parameter.feature, {});
        file["Parameters"].push_back(std::move(entry));
    }
    writeMaps(file, description.maps);
    for (const Technique& technique : description.techniques)
        file["Techniques"].push_back(Json{{"Name", technique.name}, {"Defines", technique.defines}});
    return formatJson(file);
}

} // namespace sheaf
