#include "loaders/json/json_syntax.hpp"
#include "loaders/material/material_loader.hpp"

#include "core/text.hpp"
#include "loaders/material/inline_effect.hpp"
#include "loaders/material/material_format.hpp"

#include <algorithm>
#include <climits>

namespace sheaf {
namespace {

constexpr std::array<std::string_view, 18> materialKeys{
    "Name",        "Vert",       "Geom",       "Frag",        "Maps",      "Effect",
    "Technique",   "Parameters", "Textures",   "Transparent", "AlphaMode", "AlphaCutoff",
    "DoubleSided", "DepthTest",  "DepthWrite", "DepthBias",   "DrawOrder", "ToneMapped"};

std::array<std::shared_ptr<const Effect>, 5> builtinEffects() {
    return {Effect::pbr(), Effect::specularGlossiness(), Effect::classic(), Effect::unlit(), Effect::shadowCatcher()};
}

std::shared_ptr<const Effect> readNamedEffect(const JsonValue& name, LoadContext& context) try {
    return context.load<Effect>({name.string()});
} catch (const Error& error) {
    if (error.code() != ErrorCode::NotFound || name.text().find('.') != std::string::npos) throw;
    for (const auto& effect : builtinEffects())
        if (equalIgnoringCase(effect->name(), name.text())) return effect;
    fail(error.code(), "there is no effect \"", name.text(),
         "\"; name pbr, specular-glossiness, classic, unlit, an effect that is registered, or an .effect file");
}

Texture readTextureOptions(const JsonValue& options, LoadContext& context) {
    options.expectKeys({"WrapU", "WrapV", "Magnify", "Minify", "Mipmaps", "UvSet", "Transform"}, context);
    Texture texture;
    options["WrapU"].read(texture.sampler.wrapU, wrapNames);
    options["WrapV"].read(texture.sampler.wrapV, wrapNames);
    options["Magnify"].read(texture.sampler.magnify, filterNames);
    options["Minify"].read(texture.sampler.minify, filterNames);
    options["Mipmaps"].read(texture.sampler.mipmaps, mipFilterNames);
    if (options["UvSet"]) texture.uvSet = static_cast<int>(options["UvSet"].integer(0, 1));
    if (options["Transform"]) options["Transform"].reals({&texture.transform[0].x, 6});
    return texture;
}

std::size_t readSlot(const JsonValue& slot, const Effect& effect) {
    if (slot.isText()) return effect.mapIndex(slot.text());
    if (effect.description().maps.empty())
        slot.reject(concat("is a slot, but effect \"", effect.name(), "\" has no maps"));
    return static_cast<std::size_t>(slot.integer(0, std::ssize(effect.description().maps) - 1));
}

void readTextures(const JsonValue& list, Material& material, LoadContext& context) {
    const std::vector<EffectMap>& maps = material.effect()->description().maps;
    std::vector<ImageRequest> requests;
    std::vector<std::size_t> slots;
    std::vector<Texture> textures;
    for (const JsonValue& entry : list.items()) {
        const std::vector<JsonValue> fields = entry.isList() ? entry.items() : std::vector<JsonValue>();
        if (fields.size() != 2 && fields.size() != 3)
            entry.reject(R"(must pair a slot with a file, as in "Textures": [[0, "crate.tga"]])");
        const std::size_t slot = readSlot(fields[0], *material.effect());
        if (fields[1].text().empty()) continue;
        if (std::ranges::find(slots, slot) != slots.end()) entry.reject(concat("sets slot ", slot, " a second time"));
        slots.push_back(slot);
        requests.push_back({.file = {.name = fields[1].string(), .isImage = true}});
        textures.push_back(fields.size() == 3 ? readTextureOptions(fields[2], context) : Texture{});
    }
    const std::vector<std::shared_ptr<Image>> images = context.loadImages(requests);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        textures[i].image = images[i];
        if (!images[i]) textures[i].missingFile = requests[i].file.name;
        material.setTexture(maps[slots[i]].name, std::move(textures[i]));
    }
}

void readAlpha(const JsonValue& file, Material& material) {
    const bool isTransparent = file["Transparent"] && file["Transparent"].flag();
    AlphaMode mode = isTransparent ? AlphaMode::Blend : AlphaMode::Opaque;
    float cutoff = material.alphaCutoff();
    file["AlphaMode"].read(mode, alphaModeNames);
    file["AlphaCutoff"].read(cutoff);
    if (isTransparent && mode != AlphaMode::Blend)
        file["AlphaMode"].reject(R"(contradicts "Transparent": true, which means "blend")");
    material.setAlphaMode(mode, cutoff);
}

void readDrawing(const JsonValue& file, Material& material) {
    if (file["DoubleSided"]) material.setDoubleSided(file["DoubleSided"].flag());
    DepthOptions depth;
    file["DepthTest"].read(depth.test);
    file["DepthWrite"].read(depth.write);
    file["DepthBias"].read(depth.bias);
    material.setDepth(depth).setToneMapped(file["ToneMapped"].flag(true));
    if (file["DrawOrder"]) material.setDrawOrder(static_cast<int>(file["DrawOrder"].integer(INT_MIN, INT_MAX)));
}

/// Keeps the keys that mean nothing here, so that saving writes them back.
void readExtras(const JsonValue& file, Material& material, LoadContext& context) {
    const auto members = file.members();
    std::vector<std::string_view> given;
    std::ranges::copy_if(materialKeys, std::back_inserter(given),
                         [&](std::string_view key) { return bool(file[key]); });

    for (const auto& member : members) {
        const auto& [key, value] = member;
        const auto known =
            std::ranges::find_if(materialKeys, [&](auto name) { return equalIgnoringCase(name, member.first); });
        const bool isMisspelled = known != materialKeys.end() && *known != key;
        const bool isOverruled = (key == "Vert" || key == "Geom" || key == "Frag" || key == "Maps") && file["Effect"];
        if (isMisspelled && std::ranges::count(given, *known) == 0)
            value.reject(concat("must be spelled \"", *known, '"'));
        if (isOverruled && value.json() != R"("VertexShader")" && value.json() != R"("FragmentShader")")
            context.warn(concat(key, " is ignored, because the material names an Effect"));
        if (known == materialKeys.end() || isMisspelled || isOverruled)
            material.extras()[std::string(key)] = tidyJson(value.json(), context.limits());
    }
    if (material.extras().size() == members.size())
        fail(ErrorCode::InvalidData, "this JSON is not a material: it has no Name, Effect, Vert, Frag or Textures");
}

class MaterialLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Material); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return canSave(extension) || extension == ".json" || data.text().starts_with('{');
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const JsonDocument document(data.text(), context.limits(), JsonDocument::Dialect::Sheaf);
        const JsonValue& file = document.root();
        std::string name;
        file["Name"].read(name);
        auto material = std::make_shared<Material>(readEffect(file, context), name);
        readExtras(file, *material, context);
        if (file["Technique"]) material->setTechnique(file["Technique"].text());
        for (const auto& [parameter, value] : file["Parameters"].members())
            if (value) material->set(parameter, readParameter(value, material->get(parameter).type));
        readAlpha(file, *material);
        readDrawing(file, *material);
        readTextures(file["Textures"], *material, context);
        return material;
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override { return extension == ".mat"; }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        return writeMaterial(static_cast<const Material&>(resource), context);
    }

private:
    [[nodiscard]] std::shared_ptr<const Effect> readEffect(const JsonValue& file, LoadContext& context) const {
        if (file["Effect"]) return readNamedEffect(file["Effect"], context);
        return file["Vert"] || file["Frag"] || file["Geom"] ? inlineEffects_.read(file, context) : Effect::pbr();
    }

    mutable InlineEffects inlineEffects_;
};

} // namespace

std::shared_ptr<const IResourceLoader> makeMaterialLoader() {
    return std::make_shared<MaterialLoader>();
}

void addBuiltinNames(ResourceManager& resources) {
    resources.add("VertexShader", builtinProgram().vertex);
    resources.add("FragmentShader", builtinProgram().fragment);
    for (const auto& effect : builtinEffects()) resources.add(effect->name(), effect);
}

} // namespace sheaf
