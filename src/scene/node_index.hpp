#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/moving_hierarchy.hpp"
#include "scene/object_bounds.hpp"
#include "scene/scene_state.hpp"

#include <sheaf/geometry/deformation.hpp>

namespace sheaf {

/// A hierarchy over the visible nodes that have triangles. It follows its scene at a cost in proportion to what
/// changed, but for a look at each node that bends.
class NodeIndex {
public:
    /// What a ray needs to know of one of them.
    struct Member {
        const Transform& world;
        Deformation deformation;
        /// Around the triangles of each part as it is posed, in the node's coordinates.
        std::span<const Bounds> parts;
    };

    explicit NodeIndex(const Scene::State& scene) : scene_(scene), log_(scene.openLog(nullptr)) {}
    NodeIndex(const NodeIndex&) = delete;
    NodeIndex& operator=(const NodeIndex&) = delete;
    ~NodeIndex() { log_->closed = true; }

    /// Takes in the changes to the scene and its meshes. With none, it writes nothing.
    void update();
    /// Lets go of their meshes, which must not have to wait for the next ray.
    void forgetDroppedObjects();

    /// Its leaves are the nodes' slots, and its boxes are relative to `origin`.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    [[nodiscard]] Member member(std::uint32_t slot) const;

private:
    /// Every node has one, since any may be a parent or a joint.
    struct Place {
        Transform world;
        bool isShown = true;
        std::uint32_t lastUpdate = 0;
    };
    /// What a member with a deformer has besides.
    struct Bent {
        std::vector<glm::mat4x3> joints;
        std::vector<Bounds> parts;
    };

    void followLog();
    [[nodiscard]] bool needsPlacing(std::uint32_t slot) const;
    [[nodiscard]] bool isUnderOneThatNeedsPlacing(std::uint32_t slot) const;
    void place(std::uint32_t slot);
    void pose(std::uint32_t slot, Bent& bent);
    /// An empty box takes the node out of the hierarchy.
    void file(std::uint32_t slot, const Bounds& local);
    void refit();

    const Scene::State& scene_;
    std::shared_ptr<ChangeLog> log_;
    ObjectBounds objects_;
    std::vector<Place> places_;
    std::unordered_map<std::uint32_t, Bent> bent_;
    std::uint32_t updates_ = 0;
    glm::dvec3 origin_{0};
    MovingHierarchy hierarchy_;
    BoxTree tree_;
};

} // namespace sheaf
