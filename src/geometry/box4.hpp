#pragma once

#include "core/float4.hpp"

namespace sheaf {

/// A box along the axes, in two vector registers. It starts empty, and no ray meets it then.
struct Box4 {
    static constexpr float huge = 1e30f;

    void include(const Box4& other) {
        low = min4(low, other.low);
        high = max4(high, other.high);
    }
    void include(const Float4& point) { include({point, point}); }
    void include(const glm::vec3& point) { include(Float4{point.x, point.y, point.z, 0}); }

    [[nodiscard]] bool isEmpty() const { return low[0] > high[0]; }
    [[nodiscard]] bool contains(const Box4& other) const {
        const Float4 margins = min4(other.low - low, high - other.high);
        return std::min({margins[0], margins[1], margins[2]}) >= 0;
    }
    [[nodiscard]] Float4 center() const { return (low + high) * 0.5f; }
    [[nodiscard]] float longestSide() const { return std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]}); }
    /// Half of its surface, to which the chance that a ray meets it is proportional.
    [[nodiscard]] float area() const {
        const Float4 size = max4(high - low, Float4{});
        return dot3(size, pick<1, 2, 0, 3>(size, size));
    }
    /// Cut off at a distance where areas are still finite, as a hierarchy needs them to be.
    [[nodiscard]] Box4 withinReach() const {
        const Float4 reach{1e15f, 1e15f, 1e15f, 0};
        return {min4(max4(low, -reach), reach), min4(max4(high, -reach), reach)};
    }

    Float4 low{huge, huge, huge, 0}, high{-huge, -huge, -huge, 0};
};

[[nodiscard]] inline glm::vec3 toVec3(const Float4& lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

} // namespace sheaf
