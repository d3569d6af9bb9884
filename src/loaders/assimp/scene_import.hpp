#pragma once

#include "loaders/assimp/format_traits.hpp"
#include "loaders/assimp/repairs.hpp"
#include "loaders/common/imported_model.hpp"
#include "loaders/common/text_scanner.hpp"

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <span>
#include <unordered_map>

// The steps from an aiScene to an ImportedModel. Assimp's own validation rejects good files, so each step checks its
// indices.
namespace sheaf {

inline glm::vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}
inline Transform toTransform(const aiMatrix4x4& matrix) {
    return Transform(glm::dmat4(glm::transpose(glm::make_mat4(&matrix.a1))));
}
inline std::string toName(const aiString& name) {
    return nameToUtf8(name.C_Str());
}

/// One of Assimp's counted arrays, any of which may be null.
template <class T>
std::span<const T> items(const T* first, unsigned count) {
    return {first, first ? count : 0};
}

/// A scene being imported.
struct SceneImport {
    const aiScene& scene;
    FormatTraits traits;
    Repairs repairs;
    LoadContext& context;
};

/// The node tree, before anything is attached to it. The lists run in step.
struct NodeTree {
    std::vector<ModelNode> nodes;
    std::vector<const aiNode*> sources;
    std::vector<Transform> worlds;
    /// Bones, lights and cameras name their nodes.
    std::unordered_map<std::string, std::uint32_t> firstWithName;
};

/// A material, and which of Assimp's UV channels its two UV sets are.
struct MaterialBinding {
    std::uint32_t material = 0; ///< In `ImportedModel::materials`.
    std::array<unsigned, 2> uvChannels{0, 1};
    bool usesSecondUvSet = false;
};

/// What one of Assimp's meshes becomes: a part for each kind of primitive in it.
struct ImportedMesh {
    std::vector<MeshPart> parts;
    std::uint32_t material = 0;
    glm::dvec3 origin{0}; ///< From which the parts' positions are measured.
    /// What the parts' joint weights count in, if they have any.
    Skin skin;
    std::vector<float> morphWeights;
};

/// Fills `materials`, and returns a binding for each mesh of the scene.
[[nodiscard]] std::vector<MaterialBinding> importMaterials(const SceneImport& import,
                                                           std::vector<SourceMaterial>& materials);

/// One for each mesh of the scene.
[[nodiscard]] std::vector<ImportedMesh> importMeshes(const SceneImport& import, const NodeTree& tree,
                                                     std::span<const MaterialBinding> bindings);

/// Adds the scene's lights and cameras to `model`, whose nodes start with those of `tree`.
void importLightsAndCameras(const SceneImport& import, const NodeTree& tree, ModelData& model);

/// Adds the scene's animations to `model`, whose nodes start with those of `tree` and have their morph weights.
void importAnimations(const SceneImport& import, const NodeTree& tree, ModelData& model);

/// The whole scene. Its embedded images point into it.
[[nodiscard]] ImportedModel importScene(const SceneImport& import);

} // namespace sheaf
