#pragma once

#include "batch/rays/instance_hierarchy.hpp"
#include "batch/rays/ray_stores.hpp"

namespace sheaf {

/// The instances in some layers, as rays see them from around one place. `NativeRays` traces it in C++, and
/// shaders/rays/scene.glsl in a shader.
class RayScene {
public:
    RayScene(rays::RayStores& stores, const InstanceStore& instances, ChangeTracker& changes, const Viewpoint& camera,
             int textureSize);

    /// What rays' positions are relative to. It is near enough to the camera, or to the scene, for floats to do.
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// The largest coordinate of anything that rays can hit.
    [[nodiscard]] float extent() const;
    /// Differs whenever `ManagerAccess::revision` does, and when what rays see has changed for another reason: an
    /// effect has followed the time, a hierarchy is finished, a draw distance is crossed, or the origin has moved.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Uploads what has changed, and gives what shaders/rays/scene.glsl needs.
    [[nodiscard]] std::span<const Uniform> uniforms();

    /// The table, and the scene's record in it.
    [[nodiscard]] const rays::Entry* entries() const { return stores_.table.entries(); }
    [[nodiscard]] int record() const { return record_.first(); }

    /// Whether it was made for such a view, and its origin is still good for it.
    [[nodiscard]] bool suits(const Viewpoint& camera, int textureSize) const;
    void update(const Viewpoint& camera, float time);
    /// Whether no instance waits for its hierarchy, or is behind the time.
    [[nodiscard]] bool isSettled() const;

private:
    /// What an instance holds in the stores.
    struct Member {
        /// As `RayStores::stampOf` gave it when the shape and the look were found.
        std::uint64_t stamp = 0;
        std::shared_ptr<rays::TriangleTree> tree;
        std::shared_ptr<rays::Shape> shape;
        std::shared_ptr<rays::Look> look;
        std::shared_ptr<rays::Glow> glow;
        rays::RayTable::Block record;
    };

    /// What one pass over the changes gathers.
    struct Turn {
        /// The slots to place, once the stores have finished.
        std::vector<std::uint32_t> ready;
        /// Held until the end, since a new instance may be about to ask for the same.
        std::vector<Member> leaving;
        bool hasWithdrawn = false;
    };

    /// The point of the scene's box that is nearest to the camera, if the origin is too far from that.
    [[nodiscard]] std::optional<glm::dvec3> betterOrigin(const Viewpoint& camera) const;
    /// Whether rays can hit it, its draw distance aside.
    [[nodiscard]] bool isIncluded(std::uint32_t slot);
    [[nodiscard]] bool isWithinDrawDistance(std::uint32_t slot) const;

    /// These three add to `changed_`.
    void touchAll();
    void followCamera(const glm::dvec3& camera);
    void followTime(const rays::RayStores::Occasion& occasion);
    /// Returns whether anything has changed.
    bool takeInChanges(const rays::RayStores::Occasion& occasion);
    void takeIn(std::uint32_t slot, const rays::RayStores::Occasion& occasion, Turn& turn);
    /// Asks for its shape and look. Returns false while it has to wait for its tree.
    bool equip(std::uint32_t slot, const rays::RayStores::Occasion& occasion, Turn& turn);
    void place(std::uint32_t slot);
    /// Takes it out of the rays' way, and returns whether it was in it.
    bool withdraw(std::uint32_t slot);
    void commit();

    rays::RayStores& stores_;
    const InstanceStore& instances_;
    ChangeTracker& changes_;
    const std::uint32_t layers_;
    const int textureSize_;
    glm::dvec3 origin_;

    /// By slot.
    std::vector<Member> members_;
    ChangeTracker::Reader changed_;
    /// Those that wait for their trees, those whose effects read the time, and those of them that are behind it.
    Worklist waiting_, animated_, late_;
    /// Those with a draw distance.
    Worklist limited_;
    rays::InstanceHierarchy hierarchy_{stores_.table};
    rays::EmitterList emitters_{stores_.table};
    rays::RayTable::Block record_;
    glm::dvec3 camera_{0};
    float time_ = 0;
    std::uint64_t changesRevision_ = 0, revision_ = 0;
    std::array<Uniform, 2> uniforms_;
};

} // namespace sheaf
