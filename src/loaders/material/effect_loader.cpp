#include "loaders/material/material_loader.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "loaders/material/material_format.hpp"

namespace sheaf {
namespace {

std::shared_ptr<const Shader> readShader(const JsonValue& name, LoadContext& context) {
    if (name.text().starts_with("sheaf/")) return std::make_shared<Shader>(Shader::builtin(name.text()));
    try {
        return context.load<Shader>({name.string()});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NotFound || name.text().find('.') != std::string::npos) throw;
        fail(error.code(), error.what(),
             ", or register a shader under that name; VertexShader and FragmentShader are built in");
    }
}

EffectParameter readDeclaration(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Name", "Type", "Default", "Feature"}, context);
    EffectParameter parameter{.name = field["Name"].string()};
    ParameterType& type = parameter.defaultValue.type;
    if (field["Type"])
        field["Type"].read(type, parameterTypeNames);
    else
        type = apparentType(field["Default"]);
    if (field["Default"] || !field["Type"]) parameter.defaultValue = readParameter(field["Default"], type);
    field["Feature"].read(parameter.feature);
    return parameter;
}

Technique readTechnique(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Name", "Defines"}, context);
    Technique technique{.name = field["Name"].string()};
    for (const JsonValue& define : field["Defines"].items()) technique.defines.push_back(define.string());
    return technique;
}

class EffectLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Effect); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
        return canSave(extension) || extension == ".json";
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const JsonDocument document(data.text(), context.limits(), JsonDocument::Dialect::Sheaf);
        const JsonValue& file = document.root();
        file.expectKeys({"Name", "Surface", "Displacement", "DisplacementReach", "Vert", "Geom", "Frag", "Parameters",
                         "Maps", "Techniques"},
                        context);
        EffectDescription description{.name = toText(context.path().stem())};
        file["Name"].read(description.name);
        if (file["Vert"] || file["Frag"]) description.program = readProgram(file, context);
        if (file["Surface"] || !description.program) description.surface = readShader(file["Surface"], context);
        if (file["Displacement"]) description.displacement = readShader(file["Displacement"], context);
        file["DisplacementReach"].read(description.displacementReach);
        for (const JsonValue& field : file["Parameters"].items())
            description.parameters.push_back(readDeclaration(field, context));
        description.maps = readMaps(file["Maps"], context);
        for (const JsonValue& field : file["Techniques"].items())
            description.techniques.push_back(readTechnique(field, context));
        return std::make_shared<Effect>(std::move(description));
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override { return extension == ".effect"; }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        return writeEffect(static_cast<const Effect&>(resource), context);
    }
};

} // namespace

ParameterType apparentType(const JsonValue& value) {
    if (value.isBoolean()) return ParameterType::Bool;
    if (!value.isList()) return ParameterType::Float;
    switch (value.items().size()) {
    case 2: return ParameterType::Vec2;
    case 3: return ParameterType::Vec3;
    case 4: return ParameterType::Vec4;
    default: value.reject("must be a list of 2, 3 or 4 numbers");
    }
}

ParameterValue readParameter(const JsonValue& value, ParameterType type) {
    constexpr int largestExact = 1 << 24;
    if (type == ParameterType::Bool) return value.flag();
    if (type == ParameterType::Int) return static_cast<int>(value.integer(-largestExact, largestExact));
    if (type == ParameterType::Float) return value.real();
    ParameterValue vector;
    vector.type = type;
    value.reals({&vector.components.x, static_cast<std::size_t>(componentCount(type))});
    return vector;
}

PlainProgram readProgram(const JsonValue& file, LoadContext& context) {
    const bool hasGeometry = file["Geom"] && !file["Geom"].text().empty();
    return {.vertex = readShader(file["Vert"], context),
            .geometry = hasGeometry ? readShader(file["Geom"], context) : nullptr,
            .fragment = readShader(file["Frag"], context)};
}

std::vector<EffectMap> readMaps(const JsonValue& list, LoadContext& context) {
    std::vector<EffectMap> maps;
    for (const JsonValue& field : list.items()) {
        field.expectKeys({"Name", "Content", "Default"}, context);
        EffectMap& map = maps.emplace_back(EffectMap{field["Name"].string()});
        field["Content"].read(map.content, mapContentNames);
        if (field["Default"]) field["Default"].reals({&map.defaultValue.x, 4});
    }
    return maps;
}

std::shared_ptr<const IResourceLoader> makeEffectLoader() {
    return std::make_shared<EffectLoader>();
}

} // namespace sheaf
