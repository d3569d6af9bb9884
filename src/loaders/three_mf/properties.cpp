#include "loaders/three_mf/properties.hpp"

#include <numeric>

namespace sheaf::three_mf {
namespace {

using GroupKind = PropertyGroup::Kind;

SourceTexture readTexture(Element element) {
    SourceTexture source{.path = textOf(element, "path")};
    const auto wrapOf = [&](const char* attribute, bool& endsAtEdge) {
        const std::string style = textOf(element, attribute);
        endsAtEdge = style == "none";
        if (style == "mirror") return Wrap::Mirror;
        return style == "clamp" || endsAtEdge ? Wrap::Clamp : Wrap::Repeat;
    };
    Sampler& sampler = source.texture.sampler;
    sampler.wrapU = wrapOf("tilestyleu", source.endsAtEdge.x);
    sampler.wrapV = wrapOf("tilestylev", source.endsAtEdge.y);
    if (textOf(element, "filter") == "nearest") sampler.magnify = Filter::Nearest;
    return source;
}

Finish readTranslucent(Element element) {
    std::vector<double> attenuation = numbersOf(element, "attenuation");
    attenuation.resize(3);
    const std::vector<double> indices = numbersOf(element, "refractiveindex");
    return {.kind = Finish::Kind::Translucent,
            .roughness = numberOf(element, "roughness", 0),
            .attenuation = {attenuation[0], attenuation[1], attenuation[2]},
            .refractiveIndex = indices.empty() ? 1 : static_cast<float>(indices[indices.size() / 2])};
}

/// Empty for any other element than a group of display properties.
std::vector<Finish> readFinishes(Element group) {
    if (nameOf(group) == "pbmetallictexturedisplayproperties")
        return {{.tint = colorOf(group, "basecolorfactor", "#FFFFFF"),
                 .roughness = numberOf(group, "roughnessfactor", 1),
                 .metallic = numberOf(group, "metallicfactor", 1),
                 .maps = std::pair(wholeOf(group, "metallictextureid"), wholeOf(group, "roughnesstextureid"))}};
    if (nameOf(group) == "pbspeculartexturedisplayproperties")
        return {{.kind = Finish::Kind::Specular,
                 .tint = colorOf(group, "diffusefactor", "#FFFFFF"),
                 .roughness = 1 - numberOf(group, "glossinessfactor", 1),
                 .specular = colorOf(group, "specularfactor", "#FFFFFF"),
                 .maps = std::pair(wholeOf(group, "speculartextureid"), wholeOf(group, "glossinesstextureid"))}};

    std::vector<Finish> finishes;
    if (!nameOf(group).ends_with("displayproperties")) return finishes;
    for (const Element item : childrenOf(group, "pbmetallic"))
        finishes.push_back(
            {.roughness = numberOf(item, "roughness", 1), .metallic = numberOf(item, "metallicness", 0)});
    for (const Element item : childrenOf(group, "pbspecular"))
        finishes.push_back({.kind = Finish::Kind::Specular,
                            .roughness = 1 - numberOf(item, "glossiness", 0),
                            .specular = colorOf(item, "specularcolor", "#383838")});
    for (const Element item : childrenOf(group, "translucent")) finishes.push_back(readTranslucent(item));
    return finishes;
}

class GroupReader {
public:
    GroupReader(Properties& properties, ExpansionBudget& budget) : properties_(properties), budget_(budget) {}

    /// Each kind of group names only those of the kinds before it.
    void readAll(Element resources) {
        for (const Element element : childrenOf(resources, "basematerials")) add(element, readBaseMaterials(element));
        for (const Element element : childrenOf(resources, "colorgroup")) add(element, readColors(element));
        for (const Element element : childrenOf(resources, "texture2dgroup")) add(element, readCoordinates(element));
        for (const Element element : childrenOf(resources, "compositematerials")) add(element, readComposites(element));
        for (const Element element : childrenOf(resources, "multiproperties")) add(element, readLayers(element));
    }

private:
    void add(Element element, PropertyGroup group) {
        if (group.kind != GroupKind::Layers) group.size = std::max(group.colors.size(), group.uvs.size());
        if (const auto id = optionalWholeOf(element, "displaypropertiesid"); id && properties_.finishes.contains(*id))
            group.finishes = properties_.finishes.at(*id);
        const ResourceId id = wholeOf(element, "id");
        if (!properties_.groups.try_emplace(id, std::make_unique<PropertyGroup>(std::move(group))).second)
            fail(ErrorCode::InvalidData, "two property groups have the id ", id);
    }

    [[nodiscard]] const PropertyGroup& groupNamedBy(Element element, ResourceId id) const {
        const auto found = properties_.groups.find(id);
        if (found == properties_.groups.end() || found->second->kind == GroupKind::Layers)
            fail(ErrorCode::InvalidData, "<", nameOf(element), "> ", wholeOf(element, "id"), " names ", id,
                 ", which is no group of materials, colours or coordinates");
        return *found->second;
    }

    static void checkIndex(Element element, std::uint32_t index, std::size_t count) {
        if (index >= count)
            fail(ErrorCode::InvalidData, "<", nameOf(element), "> ", wholeOf(element, "id"), " names property ", index,
                 " of a group that has ", count);
    }

    static PropertyGroup readBaseMaterials(Element element) {
        PropertyGroup group;
        for (const Element base : childrenOf(element, "base")) {
            glm::vec4 color = colorOf(base, "displaycolor", "#CBCBCB");
            if (color.a == 0) color.a = 1; // Nothing that is printed is invisible, so the writer left it unset.
            group.colors.push_back(color);
            group.names.push_back(textOf(base, "name"));
        }
        return group;
    }

    static PropertyGroup readColors(Element element) {
        PropertyGroup group{.kind = GroupKind::Colors};
        for (const Element color : childrenOf(element, "color")) group.colors.push_back(colorOf(color, "color"));
        return group;
    }

    [[nodiscard]] PropertyGroup readCoordinates(Element element) const {
        const auto texture = properties_.textures.find(wholeOf(element, "texid"));
        if (texture == properties_.textures.end())
            fail(ErrorCode::InvalidData, "<texture2dgroup> ", wholeOf(element, "id"), " names texture ",
                 wholeOf(element, "texid"), ", which is not there");
        PropertyGroup group{.kind = GroupKind::Coordinates, .texture = &texture->second};
        for (const Element uv : childrenOf(element, "tex2coord"))
            group.uvs.emplace_back(numberOf(uv, "u"), numberOf(uv, "v"));
        return group;
    }

    [[nodiscard]] PropertyGroup readComposites(Element element) const {
        const PropertyGroup& bases = groupNamedBy(element, wholeOf(element, "matid"));
        const std::vector<std::uint32_t> indices = wholesOf(element, "matindices");
        for (const std::uint32_t index : indices) checkIndex(element, index, bases.colors.size());
        PropertyGroup group;
        for (const Element composite : childrenOf(element, "composite")) {
            budget_.spend(indices.size(), sizeof(double));
            std::vector<double> shares = numbersOf(composite, "values");
            shares.resize(indices.size());
            for (double& share : shares) share = std::max(share, 0.0);
            const double total = std::reduce(shares.begin(), shares.end());
            glm::dvec4 color(0);
            for (std::size_t i = 0; i < indices.size(); ++i)
                color += glm::dvec4(bases.colors[indices[i]]) *
                         (total > 0 ? shares[i] / total : 1 / static_cast<double>(indices.size()));
            group.colors.emplace_back(color);
            group.names.emplace_back("composite");
        }
        return group;
    }

    [[nodiscard]] PropertyGroup readLayers(Element element) const {
        constexpr std::size_t mostLayers = 16;
        const std::vector<std::string_view> methods = wordsOf(attributeOf(element, "blendmethods").value());
        PropertyGroup group{.kind = GroupKind::Layers};
        for (const ResourceId id : wholesOf(element, "pids")) {
            // The lowest layer has no method.
            const std::size_t below = group.layers.size();
            const bool multiplies = below > 0 && below <= methods.size() && methods[below - 1] == "multiply";
            group.layers.push_back({&groupNamedBy(element, id), multiplies});
        }
        if (group.layers.empty() || group.layers.size() > mostLayers)
            fail(ErrorCode::Unsupported, "<multiproperties> ", wholeOf(element, "id"), " has ", group.layers.size(),
                 " layers, and 1 to ", mostLayers, " can be blended");
        for (const Element multi : childrenOf(element, "multi")) {
            std::vector<std::uint32_t> indices = wholesOf(multi, "pindices");
            indices.resize(group.layers.size());
            for (std::size_t i = 0; i < indices.size(); ++i)
                checkIndex(element, indices[i], group.layers[i].group->size);
            group.layerIndices.insert(group.layerIndices.end(), indices.begin(), indices.end());
            ++group.size;
        }
        return group;
    }

    Properties& properties_;
    ExpansionBudget& budget_;
};

} // namespace

const Finish* PropertyGroup::finishOf(std::uint32_t index) const {
    if (finishes.size() == 1) return finishes.data();
    return index < finishes.size() ? &finishes[index] : nullptr;
}

Properties Properties::read(Element resources, ExpansionBudget& budget) {
    Properties properties;
    for (const Element element : resources.children()) {
        if (nameOf(element) == "texture2d") properties.textures[wholeOf(element, "id")] = readTexture(element);
        if (std::vector<Finish> finishes = readFinishes(element); !finishes.empty())
            properties.finishes[wholeOf(element, "id")] = std::move(finishes);
    }
    GroupReader(properties, budget).readAll(resources);
    return properties;
}

} // namespace sheaf::three_mf
