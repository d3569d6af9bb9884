#include "batch/programs/material_layout.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace sheaf {
namespace {

/// Lays values out in order, starting a new table entry wherever one would straddle two.
class Packer {
public:
    /// The position, counted in floats.
    int place(int components) {
        if (next_ % 4 + components > 4) next_ += 4 - next_ % 4;
        next_ += components;
        return next_ - components;
    }

    /// GLSL that reads the next value.
    std::string read(int components) {
        const int position = place(components);
        return concat("materialEntry(first, ", position / 4, ").",
                      std::string_view("xyzw").substr(position % 4, components));
    }

private:
    int next_ = 0;
};

std::string literal(const glm::vec4& value) {
    return concat(std::scientific, "vec4(", value.x, ", ", value.y, ", ", value.z, ", ", value.w, ')');
}

/// GLSL for the value of a map at `uv`.
std::string readingOf(const EffectMap& map, const MapReading& reading) {
    const char* place = reading.isTopRowFirst ? "uv.x, 1.0 - uv.y" : "uv";
    std::string value = concat("readMap(", samplerName(map), ", vec3(", place, ", material.", map.name, "Layer_))");
    constexpr std::array completions{"", "sheafOpaque", "sheafGrey", "sheafWithNormalZ"};
    if (reading.channels != MapReading::Channels::All)
        value = concat(completions[static_cast<int>(reading.channels)], '(', value, ')');
    return reading.firstIsAlpha ? value + ".rgbr" : value;
}

} // namespace

std::string samplerName(const EffectMap& map) {
    return map.name + "Sampler";
}

MaterialLayout::MaterialLayout(const Material& material, std::size_t maxMaps) : macros(material.technique().defines) {
    const auto define = [&](const std::string& macro) {
        if (std::ranges::find(macros, macroName(macro), macroName) == macros.end()) macros.push_back(macro);
    };
    for (const std::string& macro : macrosOf(material.alphaMode(), material.doubleSided(), material.toneMapped()))
        define(macro);
    firstFeature = macros.size();
    const std::vector<EffectParameter>& parameters = material.effect()->description().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i)
        if (!parameters[i].feature.empty() && material.values()[i] != parameters[i].defaultValue)
            define(parameters[i].feature);
    traits = {material, macros};

    for (const Texture& texture : material.textures()) {
        const bool present = texture.image && maxMaps > 0;
        maps.push_back(present ? Map{true, texture.transform != glm::mat3x2(1), texture.uvSet} : Map{});
        if (present) --maxMaps;
    }
}

bool MaterialLayout::sharesBindingsWith(const MaterialLayout& other) const {
    return maps == other.maps &&
           std::ranges::equal(std::span(macros).first(firstFeature), std::span(other.macros).first(other.firstFeature));
}

// This and `declarations` must place the same values in the same order.
std::vector<glm::vec4> MaterialLayout::pack(const Material& material, std::span<const int> layers) const {
    std::vector<glm::vec4> entries;
    Packer packer;
    const auto write = [&](const glm::vec4& value, int components) {
        const int position = packer.place(components);
        entries.resize(position / 4 + 1, glm::vec4(0));
        for (int i = 0; i < components; ++i) entries.back()[position % 4 + i] = value[i];
    };
    for (const ParameterValue& value : material.values()) write(value.components, componentCount(value.type));
    write(glm::vec4(material.alphaCutoff()), 1);
    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        if (maps[slot].present) write(glm::vec4(static_cast<float>(layers[slot])), 1);
        const glm::mat3x2& transform = material.textures()[slot].transform;
        for (int row = 0; maps[slot].transformed && row < 2; ++row)
            write({transform[0][row], transform[1][row], transform[2][row], 0}, 3);
    }
    return entries;
}

std::string MaterialLayout::declarations(const Effect& effect) const {
    std::string members, loads, functions;
    Packer packer;
    const auto addMember = [&](std::string_view name, ParameterType type) {
        members += concat("    ", glslName(type), ' ', name, ";\n");
        loads += concat("    material.", name, " = ", glslName(type), '(', packer.read(componentCount(type)), ");\n");
    };
    for (const EffectParameter& parameter : effect.description().parameters)
        addMember(parameter.name, parameter.defaultValue.type);
    addMember("alphaCutoff_", ParameterType::Float);

    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        const EffectMap& map = effect.description().maps[slot];
        std::string uv = concat("mapUv", maps[slot].uvSet), value = literal(map.defaultValue);
        if (maps[slot].present) addMember(map.name + "Layer_", ParameterType::Float);
        if (maps[slot].transformed) {
            addMember(map.name + "U_", ParameterType::Vec3);
            addMember(map.name + "V_", ParameterType::Vec3);
            uv = concat("vec3(", uv, ", 1.0) * mat2x3(material.", map.name, "U_, material.", map.name, "V_)");
        }
        if (maps[slot].present) {
            functions += concat("#define HAS_", map.name, "\nuniform sampler2DArray ", samplerName(map), ";\n");
            if (maps[slot].reading.channels != MapReading::Channels::All)
                functions += "#include \"sheaf/compressed_maps.glsl\"\n";
            value = readingOf(map, maps[slot].reading);
        }
        functions += concat("vec2 ", map.name, "Uv() { return ", uv, "; }\n",         //
                            "vec4 ", map.name, "(vec2 uv) { return ", value, "; }\n", //
                            "vec4 ", map.name, "() { return ", map.name, '(', map.name, "Uv()); }\n");
    }
    functions += concat("#define SHEAF_MAP_COUNT ", std::ranges::count(maps, true, &Map::present), '\n');
    return concat("struct Material {\n", members, "};\nMaterial material;\n", //
                  "void loadMaterial(int first) {\n", loads, "}\n", functions);
}

} // namespace sheaf
