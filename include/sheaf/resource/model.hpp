#pragma once

#include <sheaf/core/transform.hpp>
#include <sheaf/resource/animation.hpp>
#include <sheaf/resource/geometry_object.hpp>
#include <sheaf/resource/lens.hpp>
#include <sheaf/resource/light.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sheaf {

/// A position in one of a `ModelData`'s lists, or none.
using ModelIndex = std::optional<std::uint32_t>;

/// A place in a model's tree, and what is attached there.
struct ModelNode {
    std::string name; ///< Need not be unique.
    /// Always an earlier node, so the tree has no cycle and one pass places every node.
    ModelIndex parent;
    Transform transform; ///< Relative to the parent.
    ModelIndex geometry; ///< In `ModelData::geometries`.
    ModelIndex light;    ///< In `ModelData::lights`.
    ModelIndex camera;   ///< In `ModelData::cameras`.
    NodeFlags flags;     ///< They hold for its children too.
    ModelIndex skin;     ///< In `ModelData::skins`.
    /// Set where an animation moves the node; `transform` is then that stack's product.
    ModelIndex stack;
    /// At rest, one for each morph target of the geometry's meshes. Those left out are 0.
    std::vector<float> morphWeights;
};

/// A model as plain lists: right-handed, Y up, in metres, with linear colours.
struct ModelData {
    std::string name;                       ///< May be empty.
    std::vector<ModelNode> nodes;           ///< Each comes after its parent.
    std::vector<GeometryObject> geometries; ///< Nodes may share them.
    std::vector<Light> lights;              ///< Nodes may share them.
    std::vector<Lens> cameras;              ///< Nodes may share them.
    /// The names of the material variants that parts may have.
    std::vector<std::string> variants;
    /// What the file says about itself and that changes nothing, such as its generator.
    std::map<std::string, std::string> metadata;
    std::vector<Skin> skins;            ///< Nodes may share them.
    std::vector<TransformStack> stacks; ///< Each belongs to one node.
    std::vector<Animation> animations;  ///< For `Scene::play`.
};

/// Applies `outer` to the whole model, in motion as at rest, by changing its roots.
SHEAF_API void transformRoots(ModelData& model, const Transform& outer);

/// A node tree that is known to be valid. The tree is fixed; its meshes and materials can be changed.
class SHEAF_API Model : public IResource {
public:
    /// Throws if an index is out of range, a parent is not an earlier node, or a part or a number is invalid.
    explicit Model(ModelData data);

    /// It never changes.
    [[nodiscard]] const ModelData& data() const { return data_; }

private:
    ModelData data_;
};

} // namespace sheaf
