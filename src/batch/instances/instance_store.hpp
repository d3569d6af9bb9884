#pragma once

#include "batch/instances/instance_tree.hpp"
#include "batch/instances/motion_log.hpp"
#include "batch/instances/xray_materials.hpp"
#include "batch/parts/part_table.hpp"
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
            HasEdges = 256,
            /// From here up, the bits count changes to the instance.
            OneChange = 512,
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

    /// What the outline's mask gets of an instance. Each number has 24 bits, which a float holds exactly.
    struct Outline {
        /// sRGB, with red in the lowest byte. It is negative for the default colour.
        float color = -1;
        /// The same for instances that share an outline, and else as good as random.
        float code = 0;
    };

    /// A transform that fills one cache line.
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
    /// Gives an instance the options of the one in slot `source`, but for its material and deformation, and makes it a
    /// section's cap of that rank. If it is so already, nothing changes.
    void makeCapOf(InstanceId instance, std::uint32_t source, std::uint32_t rank);
    [[nodiscard]] bool isCap(std::uint32_t slot) const;
    void remove(InstanceId instance);
    void removeAllOf(PartId part);
    void setDeformation(DeformationId deformation, const Deformation& values);
    void removeDeformation(DeformationId deformation);
    /// Follows the parts and deformations that have changed.
    void refreshSpheres();
    void nextFrame();
    /// Sorts every instance into the tree now.
    void settle();
    /// From now on, adds to `slots` each instance that is added, changed or removed. It starts with all there are.
    void logChangesIn(Worklist& slots);
    template <class Visit>
    void forEachOfPart(std::uint32_t part, const Visit& visit) const {
        ofParts_.forEach(part, visit);
    }

    [[nodiscard]] bool contains(InstanceId instance) const {
        return instance.index < keys_.size() && keys_[instance.index].generation == instance.generation &&
               (keys_[instance.index].flags & Key::InUse) != 0;
    }
    [[nodiscard]] std::size_t size() const { return keys_.size() - free_.size(); }
    /// Slots are below this.
    [[nodiscard]] std::uint32_t slotLimit() const { return static_cast<std::uint32_t>(keys_.size()); }
    [[nodiscard]] const InstanceTree& tree() const { return tree_; }
    [[nodiscard]] const Key& key(std::uint32_t slot) const { return keys_[slot]; }
    [[nodiscard]] const Transform& transform(std::uint32_t slot) const { return transforms_[slot]; }
    [[nodiscard]] const Appearance& appearance(std::uint32_t slot) const { return appearances_[slot]; }
    /// The same, also for an instance that has the default one.
    [[nodiscard]] Appearance appearanceOrDefault(std::uint32_t slot) const {
        return (keys_[slot].flags & Key::HasAppearance) != 0 ? appearances_[slot] : Appearance{};
    }
    /// Empty for an instance that nothing bends.
    [[nodiscard]] Deformation deformation(std::uint32_t slot) const;
    [[nodiscard]] const Identity& identity(std::uint32_t slot) const { return identities_[slot]; }
    [[nodiscard]] Outline outline(std::uint32_t slot) const {
        return (keys_[slot].flags & Key::Outlined) != 0 ? outlines_[slot] : Outline{};
    }
    [[nodiscard]] bool hasOutlined() const { return outlinedCount_ > 0; }
    /// In the deformation table.
    [[nodiscard]] std::uint32_t deformationEntry(std::uint32_t slot) const;

    [[nodiscard]] const std::shared_ptr<MotionLogs>& motionLogs() const { return motionLogs_; }
    /// As they were when the interval of `log` began. With none, they are as they are now.
    [[nodiscard]] const Transform& previousTransform(std::uint32_t slot, const MotionLog* log) const;
    [[nodiscard]] std::uint32_t previousDeformationEntry(std::uint32_t slot, const MotionLog* log) const;

private:
    [[nodiscard]] std::uint32_t slotOf(InstanceId instance) const {
        if (!contains(instance)) failStale("instance");
        return instance.index;
    }
    void check(const InstanceOptions& options) const;
    /// `PartTable::retain`, with the material that the options come to.
    [[nodiscard]] std::uint32_t retainPart(PartId part, const InstanceOptions& options);
    void applyOptions(std::uint32_t slot, const InstanceOptions& options);
    void attachOutline(std::uint32_t slot, const InstanceOptions& options);
    void detachOutline(std::uint32_t slot);
    void place(std::uint32_t slot, const Transform& world);
    void setSphere(std::uint32_t slot, const Transform& world, const glm::vec3& localCenter, float radius);
    void detachDeformation(std::uint32_t slot);
    void logChange(std::uint32_t slot) {
        if (changeLog_) changeLog_->add(slot);
    }

    PartTable& parts_;
    DeformationTable& deformations_;
    HugeVector<Key> keys_;
    HugeVector<Placement> transforms_;
    std::vector<Appearance> appearances_;
    InstanceTree tree_;
    std::vector<Identity> identities_;
    std::vector<Outline> outlines_;
    std::size_t outlinedCount_ = 0;
    XrayMaterials xrayMaterials_;
    std::shared_ptr<MotionLogs> motionLogs_ = std::make_shared<MotionLogs>();
    /// The slots of the instances of each part, and of each deformation.
    IndexLists ofParts_, ofDeformations_;
    /// Slots that are not in use, and those that have the flag `Unfitted`.
    std::vector<std::uint32_t> free_, unfitted_;
    Worklist* changeLog_ = nullptr;
    std::uint32_t firstGeneration_ = firstGeneration();
};

} // namespace sheaf
