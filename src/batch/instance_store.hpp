#pragma once

#include "batch/part_table.hpp"

#include <cmath>
#include <limits>

namespace sheaf {

/// A manager's instances, in parallel arrays by slot, so that each stage of a frame reads only what it needs.
class InstanceStore {
public:
    /// What decides whether, and with what, an instance is drawn.
    struct Key {
        enum Flag : std::uint32_t {
            InUse = 1,
            Mirrored = 2,
            CastsShadow = 4,
            Outlined = 8,
            /// Its `Appearance` is not the default, so it has to be read.
            HasAppearance = 16,
            /// From here up, the bits count changes to the instance.
            OneChange = 256,
        };

        std::uint32_t generation = 1;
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

        friend bool operator==(const Appearance&, const Appearance&) = default;
    };

    /// World-space bounding spheres, laid out for vector instructions; a block is one cache line.
    struct alignas(64) SphereBlock {
        static constexpr std::uint32_t size = 4;
        /// Lies outside every plane.
        static constexpr float noRadius = -std::numeric_limits<float>::max();

        std::array<float, size> x{}, y{}, z{}, radius{noRadius, noRadius, noRadius, noRadius};
    };

    struct alignas(64) Placement : Transform {};

    explicit InstanceStore(PartTable& parts) : parts_(parts) {}

    InstanceId add(PartId part, const Transform& world, const InstanceOptions& options);
    void setTransform(InstanceId instance, const Transform& world) { place(slotOf(instance), world); }
    void setOptions(InstanceId instance, const InstanceOptions& options);
    void remove(InstanceId instance);
    void removeAllOf(PartId part);
    /// Follows the parts whose bounding spheres have changed.
    void refreshSpheres();

    [[nodiscard]] bool contains(InstanceId instance) const {
        return instance.index < keys_.size() && keys_[instance.index].generation == instance.generation &&
               (keys_[instance.index].flags & Key::InUse) != 0;
    }
    [[nodiscard]] std::size_t size() const { return keys_.size() - free_.size(); }
    [[nodiscard]] std::span<const SphereBlock> spheres() const { return spheres_; }
    [[nodiscard]] const Key& key(std::uint32_t slot) const { return keys_[slot]; }
    [[nodiscard]] const Transform& transform(std::uint32_t slot) const { return transforms_[slot]; }
    [[nodiscard]] const Appearance& appearance(std::uint32_t slot) const { return appearances_[slot]; }

private:
    [[nodiscard]] std::uint32_t slotOf(InstanceId instance) const {
        if (!contains(instance)) failStale("instance");
        return instance.index;
    }
    void applyOptions(std::uint32_t slot, const InstanceOptions& options);
    void place(std::uint32_t slot, const Transform& world);

    PartTable& parts_;
    std::vector<Key> keys_;
    std::vector<Placement> transforms_;
    std::vector<Appearance> appearances_;
    std::vector<SphereBlock> spheres_;
    std::vector<std::uint32_t> free_;
    std::uint64_t seenSphereRevision_ = 0;
};

} // namespace sheaf
