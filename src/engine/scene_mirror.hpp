#pragma once

#include "engine/deformer_mirror.hpp"

#include <sheaf/batch/mesh_render_manager.hpp>

namespace sheaf {

/// Keeps a manager's instances the same as a scene's nodes, at a cost in proportion to what changed.
class SceneMirror {
public:
    /// `goneScenes` hears of the end of the scene, after which the mirror may only be destroyed.
    SceneMirror(const Scene& scene, MeshRenderManager manager, std::shared_ptr<GoneScenes> goneScenes);
    SceneMirror(const SceneMirror&) = delete;
    SceneMirror& operator=(const SceneMirror&) = delete;
    ~SceneMirror() { log_->closed = true; }

    /// What stands for a scene however it is moved.
    [[nodiscard]] static const Scene::State* keyOf(const Scene& scene) { return scene.state_.get(); }

    /// Takes in the scene's changes.
    void update();
    [[nodiscard]] MeshRenderManager& manager() { return manager_; }
    [[nodiscard]] std::span<const PlacedLight> lights() const { return lights_; }
    [[nodiscard]] std::span<const PlacedDrawable> drawables() const { return drawables_; }

private:
    /// What a node gets from those above it, and from itself.
    struct Inherited {
        Transform world;
        InstanceOptions options;
        const std::string* variant = nullptr;
        /// Those of the model that it is in, if that has any.
        const MaterialCopies* animatedMaterials = nullptr;
        bool visible = true;
    };
    /// One of a node's instances. The first lies at the node's slot in `firstInstances_`, and the rest in
    /// `moreInstances_`.
    struct Link {
        InstanceId instance;
        std::uint32_t next = 0;
    };

    void followNodes();
    /// Gets what two coming nodes need into the cache.
    void lookAhead(std::uint32_t later, std::uint32_t sooner) const;
    void inherit(Inherited& state, std::uint32_t slot) const;
    /// What the children of `slot` start from.
    const Inherited& inheritedAt(std::uint32_t slot);
    const Transform& worldOf(std::uint32_t slot);
    /// The changes to the nodes from `slot` up.
    std::uint8_t changesAbove(std::uint32_t slot);
    /// Whether a node has no children, and nothing above it moves it. Most that move in a large scene are so.
    bool isFreeStanding(std::uint32_t slot);
    void move(std::uint32_t root);
    /// Calls `visit(slot, inherited)` for the nodes from `root` down. Returning false skips a node's children.
    template <class Visit>
    void walkInheriting(std::uint32_t root, const Visit& visit);
    /// Makes the instances from `root` down anew.
    void rebuild(std::uint32_t root);
    /// Changes them in place, so that they keep their motion.
    void restyle(std::uint32_t root);
    [[nodiscard]] InstanceOptions optionsOf(std::uint32_t slot, const Inherited& state, const GeometryObject& geometry,
                                            std::uint32_t part);
    void place(std::uint32_t slot, const Transform& world);
    void addInstances(std::uint32_t slot, const Inherited& state);
    void removeInstances(std::uint32_t slot);
    const std::vector<PartId>& partsOf(ObjectId object, const GeometryObject& geometry);

    const Scene::State& scene_;
    std::shared_ptr<ChangeLog> log_;
    MeshRenderManager manager_;
    DeformerMirror deformers_{scene_, manager_};
    std::vector<Link> firstInstances_, moreInstances_{Link{}};
    std::uint32_t firstFreeLink_ = 0;
    /// By the object's slot.
    std::vector<std::vector<PartId>> parts_;
    std::vector<PlacedLight> lights_;
    std::vector<PlacedDrawable> drawables_;

    // Scratch space. Changed nodes tend to come in runs with one parent, so the last parent's state is kept.
    std::optional<std::uint32_t> lastParent_, lastPlaced_, lastChecked_;
    Transform lastWorld_;
    bool lastWorldIsIdentity_ = false;
    Inherited lastInherited_;
    std::uint8_t lastChanges_ = 0;
    std::vector<std::uint32_t> ancestors_;
    std::vector<Transform> worlds_;
    std::vector<Inherited> states_;
};

} // namespace sheaf
