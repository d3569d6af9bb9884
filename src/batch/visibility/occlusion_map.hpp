#pragma once

#include "batch/parts/occluder.hpp"
#include "core/float4.hpp"

#include <sheaf/batch/draw_list.hpp>

#include <glm/matrix.hpp>

namespace sheaf {

/// From the world's axes to the viewpoint's, with depth for Z.
[[nodiscard]] inline glm::mat3 toViewAxes(const Viewpoint& viewpoint) {
    const glm::mat3& axes = viewpoint.orientation;
    return glm::transpose(glm::mat3(axes[0], axes[1], -axes[2]));
}

/// A coarse picture of what is surely hidden, drawn on the CPU from this frame's occluders. It needs no earlier frame,
/// so nothing lags when the camera turns or an occluder moves.
///
/// A cell counts as covered only if one occluder's triangles touch it and that occluder's outline does not, and then at
/// the farthest depth that they have in it. Places are in the camera's axes, with depth for Z.
class OcclusionMap {
public:
    void begin(const CameraView& camera);
    /// `basis` and `offset` take the occluder to the camera's axes. Returns about how many cells that took.
    std::size_t add(const Occluder& occluder, const glm::mat3& basis, const glm::vec3& offset, bool isMirrored,
                    bool bothSides);
    /// Whether a box along the camera's axes is hidden.
    [[nodiscard]] bool hides(const Float4& center, const Float4& halfSize) const;

private:
    static constexpr int width = 128, height = 72;

    /// The cells of one row from `first` to `last`.
    struct Span {
        float first, last;
    };

    /// Which side of a triangle is seen. An edge between triangles that differ in it is part of the outline.
    enum class Side { NotDrawn, Front, Back };

    /// In cells, with a Z that is linear on the screen and grows towards the camera.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& place) const;
    void findSides(const Occluder& occluder, bool isMirrored, bool bothSides);
    /// Raises the map to what the current occluder covers, and clears the scratch cells.
    void takeInScratch();
    void drawTriangle(const Occluder& occluder, std::size_t index);
    /// Finds the cells that a convex polygon or a line touches when grown by `margin`, and returns their rows.
    std::pair<int, int> findSpans(std::span<const glm::dvec3> polygon, double margin);
    /// Lowers the scratch cells under a polygon to `plane`, which gives Z from X, Y and 1.
    void lower(std::span<const glm::dvec3> polygon, double margin, const glm::dvec3& plane);

    bool isPerspective_ = true;
    double nearPlane_ = 0;
    /// From the picture to cells.
    glm::vec2 scale_{1}, shift_{0};
    /// The map, and the same cells for the current occluder alone.
    std::vector<float> nearness_, scratch_;
    std::array<Span, height> spans_{};
    /// What the current occluder has touched of the scratch cells.
    std::array<Span, height> touched_{};
    std::size_t work_ = 0;
    /// The current occluder's points in the camera's axes, and the sides of its triangles.
    std::vector<glm::dvec3> places_;
    std::vector<Side> sides_;
};

} // namespace sheaf
