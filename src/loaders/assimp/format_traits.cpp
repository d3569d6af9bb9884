#include "loaders/assimp/format_traits.hpp"

#include "loaders/assimp/inflate.hpp"
#include "loaders/common/text_scanner.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <algorithm>
#include <array>

namespace sheaf {
namespace {

template <class T>
T metadata(const aiScene& scene, const char* key, T value) {
    if (scene.mMetaData) scene.mMetaData->Get(key, value);
    return value;
}

/// Assimp 6 turns an FBX root to Y up and Assimp 5 does not. The file's own root never has a transform.
Transform fbxRoot(const aiScene& scene) {
    const auto axis = [&](const std::string& key, std::int32_t usual) {
        glm::vec3 direction(0);
        direction[std::clamp(metadata(scene, key.c_str(), usual), 0, 2)] =
            metadata<std::int32_t>(scene, (key + "Sign").c_str(), 1) < 0 ? -1 : 1;
        return direction;
    };
    glm::mat3 axes(axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2));
    if (glm::determinant(axes) == 0) { // Some files give the up axis alone.
        axes[0] = axes[1].x == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
        axes[2] = glm::cross(axes[0], axes[1]);
    }
    return {glm::transpose(axes), {}};
}

double fbxUnit(const aiScene& scene) {
    const double centimeters = metadata(scene, "UnitScaleFactor", 1.0f);
    return centimeters > 0 && std::isfinite(centimeters) ? centimeters / 100 : 0.01;
}

/// The `unit` attribute of a 3MF or AMF document's root element. Both default to millimetres.
double printingUnit(std::string_view xml, std::string_view rootTag) {
    constexpr std::pair<std::string_view, double> units[] = {{"micron", 1e-6}, {"centimet", 0.01}, {"inch", 0.0254},
                                                             {"foot", 0.3048}, {"feet", 0.3048},   {"met", 1}};
    const auto from = [&](std::size_t position) { xml.remove_prefix(std::min(position, xml.size())); };
    from(xml.find(rootTag));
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
    const std::string generator = metadata(scene, AI_METADATA_SOURCE_GENERATOR, aiString()).C_Str();
    const auto writtenBy = [&](std::string_view program) { return generator.find(program) != std::string::npos; };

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
    traits.ignoresNormals = is({"blend"});
    traits.namesOtherModels = is({"lws", "irr"});

    Convention& convention = traits.convention;
    // The first group are Y up by definition, and Assimp has turned the second.
    if (is({"gltf", "x3d", "lwo", "lws", "fbx"}) ||
        is({"dae", "ifc", "3ds", "ase", "dxf", "md2", "md3", "mdc", "md5mesh", "iqm"}))
        convention.upAxis = UpAxis::Y;
    if (is({"blend", "3mf", "amf", "cob", "hmp", "ter", "mdl", "smd", "csm"})) convention.upAxis = UpAxis::Z;
    if (is({"gltf", "x3d", "lwo", "lws", "dae", "ifc", "blend"})) convention.metersPerUnit = 1;

    if (is({"mdl"})) traits.root = Transform(); // Assimp 5 and 6 turn Half-Life models differently.
    if (is({"dxf"})) convention.metersPerUnit = dxfUnit(data.text());
    if (is({"amf"})) convention.metersPerUnit = printingUnit(data.text(), "<amf");
    if (is({"3mf"})) convention.metersPerUnit = printingUnit(startOfZipEntry(data.text(), ".model"), "<model");
    if (is({"fbx"})) {
        traits.root = fbxRoot(scene);
        convention.metersPerUnit = fbxUnit(scene);
        traits.fieldOfViewIsHalf = std::pair(aiGetVersionMajor(), aiGetVersionMinor()) > std::pair(5U, 2U);
    }
    return traits;
}

} // namespace sheaf
