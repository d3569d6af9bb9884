#include "loaders/assimp/assimp_loader.hpp"

#include "core/paths.hpp"
#include "loaders/assimp/damage.hpp"
#include "loaders/assimp/file_bridge.hpp"
#include "loaders/assimp/scene_import.hpp"
#include "loaders/fbx/document/parsers.hpp"
#include "loaders/isolation/isolated_import.hpp"
#include "loaders/step/step_schema.hpp"

#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <utility>

namespace sheaf {
namespace {

/// The extension of a common format that the file starts like, whatever it is called, or nothing.
std::string_view extensionBySignature(const FileData& data) {
    const std::string_view start = data.text().substr(0, 512);
    if (start.starts_with("xof 03")) return ".x";
    if (start.starts_with("BLENDER")) return ".blend";
    if (start.starts_with('<') && start.find("<COLLADA") != std::string_view::npos) return ".dae";
    return {};
}

/// Assimp would take these, and get them wrong. They have loaders of their own, and what one of those turns down is not
/// in its format.
bool isForAnotherLoader(std::string_view extension, const FileData& data) {
    const auto isNamed = [&](std::initializer_list<std::string_view> extensions) {
        return std::ranges::find(extensions, extension) != extensions.end();
    };
    const std::string_view text = data.text();
    if (text.starts_with("PK\3\4")) return !isNamed({".zae", ".ifczip", ".pk3"});
    return isNamed({".obj", ".ply", ".stl", ".ogex", ".fbx", ".3mf", ".step", ".stp", ".zip", ".kmz"}) ||
           fbx::isBinaryFbx(text) || fbx::isTextFbx(text) || stepSchemaOf(text) == StepSchema::Cad;
}

/// Some importers find companion files by the model's name, so that stays unless it would mislead Assimp.
std::string nameForAssimp(const std::filesystem::path& path, const FileData& data) {
    const std::string_view actual = extensionBySignature(data);
    return toText(path.filename()).append(actual == lowerExtension(path) ? "" : actual);
}

/// The first extension of the importer that read the scene.
std::string_view importerOf(const Assimp::Importer& importer, const aiScene& scene) {
    aiString format;
    if (scene.mMetaData) scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, format);
    for (std::size_t i = 0; i < importer.GetImporterCount(); ++i) {
        const aiImporterDesc* description = importer.GetImporterInfo(i);
        const std::string_view extensions = description->mFileExtensions;
        if (std::string_view(description->mName) == format.C_Str()) return extensions.substr(0, extensions.find(' '));
    }
    return {};
}

/// Whether a texture is projected onto a mesh as a plane, cylinder or sphere, as LightWave's often are.
bool hasProjectedTextures(const aiScene& scene) {
    return std::ranges::any_of(items(scene.mMaterials, scene.mNumMaterials), [](const aiMaterial* material) {
        int mapping = aiTextureMapping_UV;
        return material && material->Get(AI_MATKEY_MAPPING_DIFFUSE(0), mapping) == aiReturn_SUCCESS &&
               mapping != aiTextureMapping_UV;
    });
}

[[noreturn]] void failWithCause(const Assimp::Importer& importer, std::string_view name,
                                std::span<const Error> failures) {
    std::string reason = nameToUtf8(importer.GetErrorString());
    if (reason.starts_with("No suitable reader"))
        fail(ErrorCode::UnknownFormat, "the contents are not in a format that can be read as a model");
    if (reason.empty()) reason = concat(name, " has no scene");
    if (!failures.empty()) fail(failures.front().code(), reason, " (", failures.front().what(), ")");
    fail(ErrorCode::InvalidData, reason,
         " (the file may be incomplete, or of a version that Assimp does not read; export it again, best as glTF)");
}

void runAssimp(const FileData& data, LoadContext& context, const Deliver& deliver) {
    const FileData original = fromUtf16(data);
    const std::string name = nameForAssimp(context.path(), original), extension = lowerExtension(toPath(name));
    refuseIfDamaged(extension, original, context.limits());
    FileData file = original;
    Repairs repairs = repairFile(extension, file, context.limits());

    Assimp::Importer importer;
    auto* files = new FileBridge(name, file, context);
    importer.SetIOHandler(files); // Takes ownership.
    const aiScene* scene = importer.ReadFile(name, 0);
    if (scene && hasProjectedTextures(*scene) && (scene->mFlags & AI_SCENE_FLAGS_NON_VERBOSE_FORMAT) == 0)
        scene = importer.ApplyPostProcessing(aiProcess_GenUVCoords);
    const std::vector<Error> failures = files->failures();
    for (const Error& failure : failures)
        if (failure.code() == ErrorCode::LimitExceeded) fail(failure.code(), failure.what());
    if (!scene || !scene->mRootNode) failWithCause(importer, name, failures);

    const SceneImport import{*scene, FormatTraits::of(importerOf(importer, *scene), *scene, original),
                             std::move(repairs), context};
    for (const Error& failure : failures)
        if (failure.code() != ErrorCode::NotFound || import.traits.namesOtherModels) context.warn(failure.what());
    if ((scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0 && scene->mNumMeshes == 1 && scene->mMeshes[0]->HasBones())
        context.warn("no surfaces were found, so the nodes are shown as a stick figure");
    deliver(importScene(import));
}

class AssimpLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        if (!extensionBySignature(data).empty()) return true;
        // Only OGRE's files have this signature. Any other .mesh is Sheaf's own.
        if (extension == ".mesh") return data.text().substr(0, 32).find("[MeshSerializer") != std::string_view::npos;
        if (isForAnotherLoader(extension, data)) return false;
        return extension.empty() || Assimp::Importer().IsExtensionSupported(std::string(extension));
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const Import import = [&](LoadContext& own, const Deliver& deliver) { runAssimp(data, own, deliver); };
        if (context.options().isolate) return importInChild("Assimp", import, data, context);
        return importHere(import, context);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeAssimpLoader() {
    return std::make_shared<AssimpLoader>();
}

} // namespace sheaf
