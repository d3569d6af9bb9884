#pragma once

#include "batch/deformation_table.hpp"
#include "batch/part_table.hpp"
#include "batch/sphere_tree.hpp"
#include "core/index_lists.hpp"
#include "core/large_array.hpp"
#include "core/prefetch.hpp"

#include <cmath>
#include <limits>

namespace sheaf {

/// A manager's instances, in parallel arrays by slot, so that each stage of a frame reads only what it needs.
class InstanceStore {
public:
    /// What decides whether, and with what, an instance is drawn.
    struct alignas(32) Key {
        enum Flag : std::uint32_t {
            InUse = 1,
            Mirrored = 2,
            CastsShadow = 4,
            Outlined = 8,
            /// Its `Appearance` is not the default, so it has to be read.
            HasAppearance = 16,
            Blurs = 32,
            Deformed = 64,
            /// It is deformed, and its sphere has yet to follow.
            Unfitted = 128,
            /// From here up, the bits count changes to the instance.
            OneChange = 256,
        };

        /// In the world: its centre and radius. One that lies outside every plane stands for a broken transform.
        Float4 sphere{};
        std::uint32_t generation = 0;
        std::uint32_t part = 0;
        std::uint32_t layers = 0;
        std::uint32_t flags = 0;
    };

    /// What only the shader needs.
    struct Appearance {
        static constexpr std::uint16_t halfOne = 0x3C00;

        glm::vec4 parameters{0};
        std::array<std::uint16_t, 4> tint{halfOne, halfOne, halfOne, halfOne};
        std::uint32_t gpuFlags = 0;
        /// The index of its deformation plus one, or 0 for none.
        std::uint32_t deformation = 0;

        friend bool operator==(const Appearance&, const Appearance&) = default;
    };

    struct alignas(64) Placement : Transform {};

    InstanceStore(PartTable& parts, DeformationTable& deformations) : parts_(parts), deformations_(deformations) {}

    InstanceId add(PartId part, const Transform& world, const InstanceOptions& options);
    void setTransform(InstanceId instance, const Transform& world);
    void prefetchSlot(std::uint32_t slot) const {
        if (slot >= keys_.size()) return;
        prefetch(&keys_[slot]);
        prefetch(&transforms_[slot]);
    }
    void setOptions(InstanceId instance, const InstanceOptions& options);
    void remove(InstanceId instance);
    void removeAllOf(PartId part);
    void setDeformation(DeformationId deformation, const Deformation& values);
    void removeDeformation(DeformationId deformation);
    /// Follows the parts and deformations that have changed.
    void refreshSpheres();
    void trackMotion();
    void nextFrame();
    /// Sorts every instance into the tree now.
    void settle();

    [[nodiscard]] bool contains(InstanceId instance) const {
        return instance.index < keys_.size() && keys_[instance.index].generation == instance.generation &&
               (keys_[instance.index].flags & Key::InUse) != 0;
    }
    [[nodiscard]] std::size_t size() const { return keys_.size() - free_.size(); }
    [[nodiscard]] const SphereTree& tree() const { return tree_; }
    [[nodiscard]] const Key& key(std::uint32_t slot) const { return keys_[slot]; }
    [[nodiscard]] const Transform& transform(std::uint32_t slot) const { return transforms_[slot]; }
    [[nodiscard]] const Appearance& appearance(std::uint32_t slot) const { return appearances_[slot]; }
    [[nodiscard]] const Identity& identity(std::uint32_t slot) const { return identities_[slot]; }
    /// Where it was before this frame, as far as that is known.
    [[nodiscard]] const Transform& previousTransform(std::uint32_t slot) const;
    /// In the deformation table.
    [[nodiscard]] std::uint32_t deformationEntry(std::uint32_t slot) const;
    [[nodiscard]] std::uint32_t previousDeformationEntry(std::uint32_t slot) const;

private:
    /// A transform from before `frame`.
    struct History {
        Transform transform;
        std::uint64_t frame = 0;
    };

    [[nodiscard]] std::uint32_t slotOf(InstanceId instance) const {
        if (!contains(instance)) failStale("instance");
        return instance.index;
    }
    void applyOptions(std::uint32_t slot, const InstanceOptions& options);
    void place(std::uint32_t slot, const Transform& world);
    void setSphere(std::uint32_t slot, const Transform& world, const glm::vec3& localCenter, float radius);
    void remember(std::uint32_t slot);
    void detachDeformation(std::uint32_t slot);

    PartTable& parts_;
    DeformationTable& deformations_;
    HugeVector<Key> keys_;
    HugeVector<Placement> transforms_;
    std::vector<Appearance> appearances_;
    SphereTree tree_;
    std::vector<Identity> identities_;
    /// Empty unless motion is tracked.
    std::vector<History> histories_;
    IndexLists ofParts_, ofDeformations_;
    std::vector<std::uint32_t> free_, unfitted_;
    bool tracksMotion_ = false;
    std::uint64_t frame_ = 1;
    std::uint32_t firstGeneration_ = firstGeneration();
};

} // namespace sheaf
