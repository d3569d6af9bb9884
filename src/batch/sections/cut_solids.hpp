#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/sections/solid_cache.hpp"

namespace sheaf {

/// Finds the solids that planes may pass through. Instances that have the same id, transform and pose make solids
/// together where they are not closed by themselves, as the differently coloured faces of one body are.
class CutSolids {
public:
    struct Placed {
        const Solid* solid;
        /// Differs whenever the solid's triangles do.
        std::uint64_t serial;
        /// The instance that has most of its surface.
        std::uint32_t slot;
        /// Where the instances of its pieces are listed.
        std::uint32_t firstMember, memberCount;
    };

    CutSolids(const PartTable& parts, const InstanceStore& instances) : parts_(parts), instances_(instances) {}

    /// They last until the next call.
    std::span<const Placed> find(std::span<const glm::dvec4> planes);
    /// Where the solid's positions are in its present pose. It is empty for one that nothing bends.
    [[nodiscard]] std::vector<glm::vec3> posedPositions(const Placed& placed) const;

private:
    /// An instance, after a hash of what those of one body have in common.
    using Mate = std::pair<std::uint64_t, std::uint32_t>;

    [[nodiscard]] bool canBeCapped(std::uint32_t slot) const;
    [[nodiscard]] std::uint64_t bodyOf(std::uint32_t slot) const;
    const SolidCache::Entry& solidsOf(std::span<const std::uint32_t> slots);
    /// Fills `mates_` with the instances of the bodies that have an incomplete one near a plane.
    void findMates();
    /// Adds the solids that instances of one body make.
    void addBody(std::span<const Mate> mates);
    void add(std::span<const std::uint32_t> slots);

    const PartTable& parts_;
    const InstanceStore& instances_;
    SolidCache cache_{parts_};
    std::vector<Placed> found_;
    std::vector<std::uint32_t> members_;

    // Scratch space.
    std::vector<std::uint32_t> nearPlanes_, joined_, partsOfSlots_;
    std::vector<std::uint64_t> incompleteBodies_;
    std::vector<Mate> mates_;
};

} // namespace sheaf
