#include "loaders/obj/mtl_parser.hpp"

#include "core/paths.hpp"
#include "loaders/common/text_scanner.hpp"

#include <sheaf/core/color.hpp>

#include <algorithm>
#include <utility>

namespace sheaf {
namespace {

constexpr std::pair<std::string_view, MapRole> mapKeywords[] = {
    {"map_kd", MapRole::Color},      {"map_ks", MapRole::Specular},     {"map_ke", MapRole::Emissive},
    {"map_d", MapRole::Opacity},     {"map_opacity", MapRole::Opacity}, {"bump", MapRole::Bump},
    {"map_bump", MapRole::Bump},     {"norm", MapRole::Normal},         {"map_kn", MapRole::Normal},
    {"map_normal", MapRole::Normal}, {"disp", MapRole::Height},         {"map_disp", MapRole::Height},
    {"map_ao", MapRole::Occlusion},  {"map_pm", MapRole::Metallic},     {"map_pr", MapRole::Roughness}};

/// The numbers of MTL's physically based extension, and the pbr effect's names for them.
constexpr std::pair<std::string_view, const char*> physicalKeywords[] = {{"pr", "roughness"},
                                                                         {"pm", "metallic"},
                                                                         {"pc", "clearcoat"},
                                                                         {"pcr", "clearcoatRoughness"},
                                                                         {"aniso", "anisotropy"}};

template <class Value, std::size_t Count>
const Value* lookUp(const std::pair<std::string_view, Value> (&table)[Count], std::string_view word) {
    for (const auto& [keyword, value] : table)
        if (equalIgnoringCase(word, keyword)) return &value;
    return nullptr;
}

class MtlParser {
public:
    MtlParser(std::string_view text, const std::filesystem::path& path, LoadContext& context)
        : scanner_(text, TextScanner::Syntax::Wavefront), path_(path), context_(context) {
        const std::string_view banner = text.substr(0, text.find_first_of("\r\n"));
        isLinear_ = banner.starts_with("# Blender");
        // These two show a map in place of the colour, and write whichever colour it hides.
        colorTintsMap_ = !isLinear_ && !banner.starts_with("# 3ds Max");
    }

    std::vector<SourceMaterial> parse() && {
        for (; scanner_.skipToWord(); scanner_.nextLine()) {
            const std::string_view keyword = scanner_.word();
            if (equalIgnoringCase(keyword, "newmtl")) {
                finishMaterial();
                draft_ = Draft{{.name = nameToUtf8(scanner_.restOfLine()), .colorTintsMap = colorTintsMap_}};
            } else if (const MapRole* role = lookUp(mapKeywords, keyword); draft_ && role) {
                readMap(*role);
            } else if (draft_) {
                readValue(keyword);
            }
        }
        finishMaterial();
        return std::move(materials_);
    }

private:
    /// A material, and the statements whose meaning depends on the others.
    struct Draft {
        SourceMaterial material;
        std::optional<float> dissolve, transparency, illumination, exponent, sheen;
    };

    std::optional<float> readNumber() {
        const auto value = scanner_.tryNumber();
        if (value && std::isfinite(static_cast<float>(*value))) return static_cast<float>(*value);
        if (!std::exchange(hasWarned_, true))
            context_.warn(concat(toText(path_.filename()), " line ", scanner_.lineNumber(), ": \"",
                                 nameToUtf8(scanner_.restOfLine().substr(0, 40)), "\" is not a number and is skipped"));
        return {};
    }

    /// One number is a grey.
    std::optional<glm::vec3> readColor() {
        const auto red = readNumber();
        if (!red) return {};
        glm::vec3 color(*red);
        for (int channel = 1; channel < 3 && scanner_.hasWord(); ++channel)
            color[channel] = readNumber().value_or(*red);
        return color;
    }

    void readValue(std::string_view keyword) {
        SourceMaterial& material = draft_->material;
        if (equalIgnoringCase(keyword, "kd")) material.color = readColor();
        if (equalIgnoringCase(keyword, "ks")) material.specular = readColor().value_or(glm::vec3(0));
        if (equalIgnoringCase(keyword, "ke")) material.emissive = readColor().value_or(glm::vec3(0));
        if (equalIgnoringCase(keyword, "ns")) draft_->exponent = readNumber();
        if (equalIgnoringCase(keyword, "d")) draft_->dissolve = readNumber();
        if (equalIgnoringCase(keyword, "tr")) draft_->transparency = readNumber();
        if (equalIgnoringCase(keyword, "illum")) draft_->illumination = readNumber();
        if (equalIgnoringCase(keyword, "ps")) draft_->sheen = readNumber();
        if (const auto* parameter = lookUp(physicalKeywords, keyword))
            if (const auto value = readNumber()) material.physical[*parameter] = std::clamp<double>(*value, 0, 1);
    }

    /// Up to three numbers, of which the third is for solid textures.
    glm::vec2 readOptionVector(float usual) {
        glm::vec3 vector(usual);
        for (int i = 0; i < 3; ++i) {
            const std::size_t start = scanner_.offset();
            const auto value = scanner_.tryNumber();
            if (value && scanner_.hasWord() && std::isfinite(static_cast<float>(*value)))
                vector[i] = static_cast<float>(*value);
            else
                scanner_.rewindTo(start);
        }
        return vector;
    }

    /// Reads nothing, and returns false, where the file's name begins.
    bool readMapOption(SourceMap& map) {
        const std::size_t start = scanner_.offset();
        const std::string_view option = scanner_.word();
        const auto isOneOf = [&](std::initializer_list<std::string_view> options) {
            return std::ranges::find(options, option) != options.end();
        };
        if (option == "-s") {
            const glm::vec2 scale = readOptionVector(1);
            map.texture.transform[0].x = scale.x;
            map.texture.transform[1].y = scale.y;
        } else if (option == "-o") {
            map.texture.transform[2] = readOptionVector(0);
        } else if (option == "-bm") {
            map.strength = readNumber().value_or(1);
        } else if (option == "-clamp") {
            if (equalIgnoringCase(scanner_.word(), "on")) map.texture.sampler = {Wrap::Clamp, Wrap::Clamp};
        } else if (isOneOf({"-t", "-mm"})) {
            readOptionVector(0);
        } else if (isOneOf({"-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-imfchan", "-texres", "-type"})) {
            scanner_.word();
        } else {
            scanner_.rewindTo(start);
            return false;
        }
        return true;
    }

    void readMap(MapRole role) {
        SourceMap map;
        while (readMapOption(map)) {
        }
        const std::size_t start = scanner_.offset();
        std::string_view name = scanner_.restOfLine();
        // Options and comments are also written after the name.
        for (const std::string_view trailer : {" # ", " -bm ", " -s ", " -o ", " -clamp "})
            name = name.substr(0, name.find(trailer));
        scanner_.rewindTo(start);
        scanner_.hasWord();
        scanner_.rewindTo(scanner_.offset() + name.size());
        while (readMapOption(map)) {
        }

        name = unquoted(name.substr(0, name.find_last_not_of(" \t") + 1));
        if (name.empty() || name == ".") return; // Blender writes a dot for an image that was never saved.
        map.request.file = {nameToUtf8(name), path_};
        draft_->material.maps[role] = std::move(map);
    }

    void finishMaterial() {
        if (!draft_) return;
        SourceMaterial& material = materials_.emplace_back(std::move(draft_->material));
        // `Tr` is 1 - `d`, but scanners write `Tr 1` to mean opaque.
        const float transparency = draft_->transparency.value_or(0);
        material.opacity = draft_->dissolve.value_or(transparency < 1 ? 1 - transparency : 1);
        if (draft_->illumination.value_or(2) >= 2) material.specularPower = draft_->exponent.value_or(0);

        if (material.physical.contains("roughness") || material.physical.contains("metallic") ||
            material.maps.contains(MapRole::Roughness) || material.maps.contains(MapRole::Metallic))
            material.shading = Shading::Physical;
        if (draft_->sheen > 0.0f) material.physical["sheenColor"] = glm::vec3(std::min(*draft_->sheen, 1.0f));

        // A diffuse colour cannot exceed 1, so one that does is in bytes.
        const bool isBytes = material.color && std::max({material.color->r, material.color->g, material.color->b}) >= 2;
        if (isBytes) *material.color /= 255;
        if (isLinear_) return;
        if (material.color) material.color = srgbToLinear(*material.color);
        material.specular = srgbToLinear(material.specular);
        material.emissive = brightSrgbToLinear(material.emissive);
    }

    TextScanner scanner_;
    const std::filesystem::path& path_;
    LoadContext& context_;
    bool isLinear_, colorTintsMap_, hasWarned_ = false;
    std::optional<Draft> draft_;
    std::vector<SourceMaterial> materials_;
};

} // namespace

std::vector<SourceMaterial> parseMtl(std::string_view text, const std::filesystem::path& path, LoadContext& context) {
    return MtlParser(text, path, context).parse();
}

} // namespace sheaf
