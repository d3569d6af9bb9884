#pragma once

#include "batch/instances/change_tracker.hpp"
#include "batch/rays/emitters.hpp"

namespace sheaf::rays {

/// What a manager's traced scenes share: hierarchies, shapes and looks. Each is made once for all the instances that
/// would get the same, never changes, and goes with its last user.
///
/// An update asks for trees and finishes them, and then asks for shapes and looks and finishes those.
class RayStores {
public:
    /// What an update is for.
    struct Occasion {
        float time = 0;
        int textureSize = 1;
        /// Else large trees are built in the background.
        bool waits = true;
    };

    RayStores(SharedStores& stores, const PartTable& parts, const InstanceStore& instances, ChangeTracker& changes)
        : table(stores.renderer), parts_(parts), instances_(instances), changes_(changes), baker_(stores) {}

    /// Whether rays can hit it: it has triangles that stay where they are for any camera, and are meant to be seen.
    [[nodiscard]] bool isTraced(std::uint32_t slot);
    [[nodiscard]] bool isSolid(std::uint32_t slot) { return factsOf(slot).isSolid; }
    [[nodiscard]] bool dependsOnTime(std::uint32_t slot);
    /// Whether its effect has to run for it alone.
    [[nodiscard]] bool isBakedAlone(std::uint32_t slot);
    /// Infinite if it is drawn at any distance.
    [[nodiscard]] float drawDistanceOf(std::uint32_t slot) const {
        return parts_.source(instances_.key(slot).part).drawDistance;
    }
    /// Instances with the same stamp have the same tree, shape and look. It is 0 where more than the part decides.
    [[nodiscard]] std::uint64_t stampOf(std::uint32_t slot);

    /// `previous` is the one that the slot had, if any.
    [[nodiscard]] std::shared_ptr<TriangleTree> askForTree(std::uint32_t slot, const TriangleTree* previous,
                                                           const Occasion& occasion);
    /// Those of the background may still not be made afterwards, unless it `waits`.
    void finishTrees(bool waits);

    /// The tree must be made.
    [[nodiscard]] std::shared_ptr<Shape> askForShape(std::uint32_t slot, const std::shared_ptr<TriangleTree>& tree,
                                                     const Occasion& occasion);
    [[nodiscard]] std::shared_ptr<Look> askForLook(std::uint32_t slot, const Occasion& occasion);
    void finishShapesAndLooks(const Occasion& occasion);
    [[nodiscard]] std::shared_ptr<Glow> glowOf(const std::shared_ptr<Shape>& shape, const std::shared_ptr<Look>& look);

    RayTable table;

private:
    /// What holds for all instances of a part, while its fingerprint does.
    struct PartFacts {
        std::uint64_t fingerprint = 0;
        /// Of its range of its mesh.
        std::uint64_t triangles = 0;
        bool isTraced = false, isSolid = false, displaces = false, canBend = false;
        Dependence surface, displacement;
        TilePlan plan;
    };
    /// A mesh as an effect and a deformation leave it, and the new shapes of its parts.
    struct Pose {
        /// Of an instance that has it.
        std::uint32_t slot = 0;
        bool isDisplaced = false, isBent = false;
        std::optional<MeshData> displaced;
        std::vector<std::shared_ptr<Shape>> shapes;
    };

    const PartFacts& factsOf(std::uint32_t slot);
    /// Mixes into `hash` what of the instance and the occasion the code depends on.
    [[nodiscard]] std::uint64_t mixInputs(std::uint64_t hash, const Dependence& dependence, std::uint32_t slot,
                                          const Occasion& occasion) const;
    [[nodiscard]] std::vector<Baker::Job> jobsFor(const Occasion& occasion);
    void writeShapes();

    const PartTable& parts_;
    const InstanceStore& instances_;
    const ChangeTracker& changes_;
    Baker baker_;
    std::vector<PartFacts> facts_;

    SharedCache<std::uint64_t, TriangleTree> trees_;
    MeshWorker<TriangleTree> atOnce_, inBackground_;
    std::size_t trianglesAtOnce_ = 0;
    SharedCache<std::uint64_t, Shape> shapes_, displacedShapes_;
    SharedCache<std::uint64_t, Look> uniformLooks_, varyingLooks_;
    SharedCache<std::pair<const Shape*, const Look*>, Glow> glows_;

    /// What has been asked for and is not finished.
    std::map<std::uint64_t, Pose> newPoses_;
    std::vector<std::pair<std::shared_ptr<Look>, Look::Source>> newLooks_;
};

} // namespace sheaf::rays
