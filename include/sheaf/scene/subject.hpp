#pragma once

#include <sheaf/scene/scene.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace sheaf {

/// What a camera is to show: the vertices that a scene draws, as they stand when this is made. It measures and frames
/// them more closely than `Scene::bounds`, which turns the box of each node, and takes longer.
class SHEAF_API Subject {
public:
    /// The visible geometry at and under `root`, or in the whole scene.
    explicit Subject(const Scene& scene, NodeId root = {});
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject();

    /// Forgets a tiny share of geometry that lies so far out that the rest would be a dot, such as a scanner's
    /// outliers. Returns how many triangles, lines and points that was.
    std::size_t leaveOutStrays();

    /// The smallest box around its vertices.
    [[nodiscard]] Bounds bounds() const;
    /// A camera that has it in the middle of the picture, and as large as the margin allows.
    [[nodiscard]] Camera framed(const Framing& framing = {}) const { return Camera::around(outline(framing), framing); }
    /// The few vertices that decide `framed`. Collect those of several poses for a `Camera::around` that shows them
    /// all.
    [[nodiscard]] std::vector<glm::dvec3> outline(const Framing& framing = {}) const;

    struct Piece;

private:
    std::vector<Piece> pieces_;
};

} // namespace sheaf
