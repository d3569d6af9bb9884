#pragma once

#include <sheaf/resource/load_context.hpp>

#include <span>
#include <string_view>

// Assimp holds positions as floats, which are half a metre apart at the 5,400 km of a place on a map.
namespace sheaf {

/// Whether floats are so far apart there that it may show.
[[nodiscard]] bool isFarOut(const glm::dvec3& point);

/// The point from which to measure `points` so that floats hold most of them best, or zero if that is as good.
[[nodiscard]] glm::dvec3 mapOrigin(std::span<const glm::dvec3> points);

/// The width of a region within which floats hold points that are as close as most of `points` are to the next.
[[nodiscard]] double preciseSpan(std::span<const glm::dvec3> points);

/// Finds the faces of a mesh that floats were too coarse for.
class RoundingCheck {
public:
    /// Every index must name a position.
    void addFace(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners);
    /// Throws if much of the mesh has collapsed, and warns if less is amiss.
    void report(std::string_view meshName, LoadContext& context) const;

private:
    std::size_t faces_ = 0, coarse_ = 0;
    bool hasCollapsed_ = false;
    float furthest_ = 0;
};

} // namespace sheaf
