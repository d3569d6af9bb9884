#include "loaders/assimp/format_traits.hpp"

#include "loaders/common/text_scanner.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>

namespace sheaf {
namespace {

/// The `unit` attribute of the root element, which defaults to millimetres.
double amfUnit(std::string_view xml) {
    constexpr std::pair<std::string_view, double> units[] = {{"micron", 1e-6}, {"centimet", 0.01}, {"inch", 0.0254},
                                                             {"foot", 0.3048}, {"feet", 0.3048},   {"met", 1}};
    const auto from = [&](std::size_t position) { xml.remove_prefix(std::min(position, xml.size())); };
    from(xml.find("<amf"));
    xml = xml.substr(0, xml.find('>'));
    from(xml.find("unit"));
    from(xml.find_first_of("\"'"));
    from(1);
    for (const auto& [name, meters] : units)
        if (equalIgnoringCase(xml.substr(0, name.size()), name)) return meters;
    return 0.001;
}

/// From the header variable `$INSUNITS`, whose value follows its group code.
std::optional<double> dxfUnit(std::string_view text) {
    constexpr std::array<double, 7> units = {0.0254, 0.3048, 1609.344, 0.001, 0.01, 1, 1000};
    TextScanner scanner(text.substr(std::min(text.find("$INSUNITS"), text.size())));
    scanner.nextLine();
    scanner.nextLine();
    const double code = scanner.tryNumber().value_or(0);
    if (code >= 1 && code <= units.size()) return units[static_cast<std::size_t>(code) - 1];
    return {};
}

} // namespace

FormatTraits FormatTraits::of(std::string_view importer, const aiScene& scene, const FileData& data) {
    const auto is = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, importer) != names.end();
    };
    aiString generator;
    if (scene.mMetaData) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    const auto writtenBy = [&](std::string_view program) {
        return std::string_view(generator.C_Str()).find(program) != std::string::npos;
    };

    FormatTraits traits;
    traits.linearVertexColors = is({"gltf"});
    traits.linearMaterialColors = is({"gltf", "blend"}) || writtenBy("Blender");
    traits.colorTintsMap = is({"x", "ms3d", "ac", "b3d", "gltf", "pmx", "mesh"});
    // SketchUp writes the two sides of a face as two faces in one place.
    traits.cullsBackFaces = is({"gltf", "lwo", "lws", "pmx"}) || writtenBy("SketchUp");
    traits.uvTransformAboutCenter = is({"3ds", "ase"});
    traits.wrapModeIsRepeatFlag = is({"x3d"});
    traits.camerasFaceMinusZ = is({"ase", "lws"});
    traits.ignoresBones = is({"mdl"});
    traits.ignoresRootTransform = is({"mdl"});
    traits.ignoresNormals = is({"blend"});
    traits.namesOtherModels = is({"lws", "irr"});

    Convention& convention = traits.convention;
    // The first group are Y up by definition, and Assimp has turned the second.
    if (is({"gltf", "x3d", "lwo", "lws"}) ||
        is({"dae", "ifc", "3ds", "ase", "dxf", "md2", "md3", "mdc", "md5mesh", "iqm"}))
        convention.upAxis = UpAxis::Y;
    if (is({"blend", "amf", "cob", "hmp", "ter", "mdl", "smd", "csm"})) convention.upAxis = UpAxis::Z;
    if (is({"gltf", "x3d", "lwo", "lws", "dae", "ifc", "blend"})) convention.metersPerUnit = 1;

    if (is({"dxf"})) convention.metersPerUnit = dxfUnit(data.text());
    if (is({"amf"})) convention.metersPerUnit = amfUnit(data.text());
    return traits;
}

} // namespace sheaf
