#pragma once

#include "batch/visibility/cluster_cull.hpp"

namespace sheaf {

/// A group, and whether its instances are mirrored, which needs a draw call of its own. It is one small number, so that
/// it can index an array.
class GroupSide {
public:
    GroupSide() = default;
    GroupSide(std::uint32_t group, bool isMirrored) : number_(2 * group + (isMirrored ? 1 : 0)) {}

    [[nodiscard]] std::uint32_t group() const { return number_ / 2; }
    [[nodiscard]] bool isMirrored() const { return number_ % 2 != 0; }
    /// Below twice the number of groups.
    [[nodiscard]] std::uint32_t number() const { return number_; }

    friend bool operator==(GroupSide, GroupSide) = default;

private:
    // Left unset, since a cull makes arrays of items on the stack.
    std::uint32_t number_;
};

/// One visible instance.
struct VisibleItem {
    /// A bit of `materialAndFlags` that shaders never get: the instance's `Appearance` has to be read.
    static constexpr std::uint32_t hasAppearance = 1U << 31;

    std::uint32_t slot;
    GroupSide side;
    /// As `GpuInstance::materialAndFlags`.
    std::uint32_t materialAndFlags;
    /// Of its centre, along the viewpoint's axis.
    float depth;
};

/// What a cull found.
struct VisibleSet {
    /// A large instance, of which only some `spans` are drawn.
    struct CutItem {
        VisibleItem item;
        std::size_t firstSpan, spanCount;
    };

    DrawList::Summary summary;
    /// Of the cull. Instances reach the device relative to its origin.
    Viewpoint viewpoint;
    /// Instances that look the same in any order.
    std::vector<VisibleItem> solid;
    /// Whether those already run about from front to back.
    bool isRoughlyInOrder = false;
    /// Instances that must be drawn from back to front.
    std::vector<VisibleItem> seeThrough;
    /// What `summary` points to.
    std::vector<PartKind> kinds;
    std::vector<CutItem> cut;
    std::vector<ClusterSpan> spans;
};

} // namespace sheaf
