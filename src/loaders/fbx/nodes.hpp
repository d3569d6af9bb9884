#pragma once

#include "loaders/fbx/animation/node_transform.hpp"
#include "loaders/fbx/geometry/geometry.hpp"

namespace sheaf::fbx {

/// A `Model` of the file. It has the same position in `ModelData::nodes` as in its own list.
struct Node {
    const Object* object;
    ModelIndex parent;
    NodeTransform transform;
    /// At rest, and in the file's own unit and axes.
    Transform world;
    /// Whether what it holds is drawn. Its children may be drawn though it is not.
    bool isShown;
    /// Whether one switch serves what it holds and its children.
    bool sharesSwitch = true;
};

/// A file's nodes, each after its parent.
class NodeTree {
public:
    /// Fills `model.nodes`.
    NodeTree(const Document& document, ModelData& model);

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] ModelIndex find(const Object* object) const;

    /// The model's node for a mesh, light or camera that stands at `place` in the node `index`. That is the node itself
    /// where it can be, and otherwise a new child, so that the other children are left alone.
    [[nodiscard]] std::uint32_t holderFor(std::uint32_t index, const Transform& place, ModelData& model) const;

private:
    void add(const Object& object, ModelIndex parent, const Document& document);

    std::vector<Node> nodes_;
    std::unordered_map<const Object*, std::uint32_t> positions_;
};

/// A node that shows a mesh.
struct MeshUse {
    std::uint32_t holder; ///< In `ModelData::nodes`.
    bool isShown;
    std::shared_ptr<const Geometry> geometry;
};

} // namespace sheaf::fbx
