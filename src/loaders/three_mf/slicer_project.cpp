#include "loaders/three_mf/slicer_project.hpp"

#include "loaders/common/text_scanner.hpp"
#include "loaders/json/json_value.hpp"

namespace sheaf::three_mf {
namespace {

using Colors = std::vector<std::optional<glm::vec4>>;

/// The `<metadata key="…" value="…"/>` of that key. Null if there is none.
Element settingOf(Element owner, const char* key) {
    return owner.find_child_by_attribute("metadata", "key", key);
}

std::string textSetting(Element owner, const char* key) {
    return textOf(settingOf(owner, key), "value");
}

std::uint32_t wholeSetting(Element owner, const char* key) {
    return settingOf(owner, key).attribute("value").as_uint();
}

Volume::Role roleOf(Element volume) {
    const std::string type = textOf(volume, "subtype") + textSetting(volume, "volume_type");
    if (type == "negative_part" || type == "NegativeVolume") return Volume::Role::Hole;
    constexpr std::array<std::string_view, 6> modifiers{"modifier_part",     "support_blocker", "support_enforcer",
                                                        "ParameterModifier", "SupportBlocker",  "SupportEnforcer"};
    const bool isModifier =
        type.empty() ? wholeSetting(volume, "modifier") == 1 : std::ranges::count(modifiers, type) > 0;
    return isModifier ? Volume::Role::Modifier : Volume::Role::Solid;
}

Volume readVolume(Element volume) {
    return {.name = textSetting(volume, "name"),
            .role = roleOf(volume),
            .filament = wholeSetting(volume, "extruder"),
            .object = volume.attribute("id").as_uint(),
            .firstTriangle = volume.attribute("firstid").as_uint(),
            .lastTriangle = volume.attribute("lastid").as_uint()};
}

void readObjectSettings(Element config, SlicerProject& project) {
    for (const Element element : childrenOf(config, "object")) {
        SlicerObject object{textSetting(element, "name"), wholeSetting(element, "extruder")};
        for (const Element part : childrenOf(element, "part")) {
            object.components.push_back(readVolume(part));
            object.componentOfObject.try_emplace(object.components.back().object, object.components.size() - 1);
        }
        for (const Element volume : childrenOf(element, "volume")) object.ranges.push_back(readVolume(volume));
        std::ranges::sort(object.ranges, {}, &Volume::firstTriangle);
        project.objects.try_emplace(wholeOf(element, "id"), std::move(object));
    }
    for (const Element element : childrenOf(config, "plate")) {
        Plate& plate = project.plates.emplace_back(Plate{textSetting(element, "plater_name")});
        for (const Element instance : childrenOf(element, "model_instance"))
            plate.instances.emplace(wholeSetting(instance, "object_id"), wholeSetting(instance, "instance_id"));
    }
}

Colors readBambuColors(const FileData& file, const Limits& limits) {
    const JsonDocument settings(file.text(), limits, JsonDocument::Dialect::Gltf);
    Colors colors;
    for (const JsonValue& color : settings.root()["filament_colour"].items())
        colors.push_back(parseColor(color.text()));
    return colors;
}

/// From a line such as `; filament_colour = #FF8000;"";#DB5182`.
Colors readPrusaList(std::string_view settings, std::string_view key) {
    const std::string start = concat("; ", key, " =");
    const std::size_t at = settings.find(start);
    if (at == std::string_view::npos) return {};
    std::string_view list = TextScanner(settings.substr(at + start.size())).restOfLine();
    constexpr std::size_t mostFilaments = 256;
    Colors colors;
    while (!list.empty() && colors.size() < mostFilaments) {
        const std::string_view item = list.substr(0, list.find(';'));
        colors.push_back(parseColor(unquoted(item)));
        list.remove_prefix(std::min(item.size() + 1, list.size()));
    }
    return colors;
}

/// PrusaSlicer shows an extruder's own colour if it has one, and otherwise its filament's.
Colors readPrusaColors(const FileData& file) {
    Colors colors = readPrusaList(file.text(), "filament_colour");
    const Colors own = readPrusaList(file.text(), "extruder_colour");
    colors.resize(std::max(colors.size(), own.size()));
    for (std::size_t i = 0; i < own.size(); ++i)
        if (own[i]) colors[i] = own[i];
    return colors;
}

} // namespace

SlicerProject SlicerProject::read(const Package& package, LoadContext& context) {
    SlicerProject project;
    const auto ifPresent = [&](const char* path, const std::function<void(PartIndex)>& use) {
        const std::optional<PartIndex> part = package.find(path);
        try {
            if (part) use(*part);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::InvalidData) throw;
            context.warn(concat("the slicer's settings in ", path, " are left out: ", error.what()));
        }
    };
    for (const char* path : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"})
        ifPresent(path, [&](PartIndex part) {
            package.readXml(part, [&](const XmlFile& xml) { readObjectSettings(xml.root(), project); });
        });
    ifPresent("Metadata/Slic3r_PE.config",
              [&](PartIndex part) { project.filamentColors = readPrusaColors(package.read(part)); });
    ifPresent("Metadata/project_settings.config",
              [&](PartIndex part) { project.filamentColors = readBambuColors(package.read(part), context.limits()); });
    return project;
}

} // namespace sheaf::three_mf
