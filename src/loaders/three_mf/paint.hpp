#pragma once

#include "loaders/three_mf/slicer_project.hpp"

namespace sheaf::three_mf {

/// A piece of a triangle that has one filament.
struct PaintedPiece {
    /// For each of its corners, the weights of the triangle's three.
    std::array<glm::vec3, 3> corners;
    Filament filament = 0;
};

/// Splits a triangle as a slicer's brush did. `code` is the triangle's `paint_color` or `mmu_segmentation`.
/// Empty if that is not such a code.
[[nodiscard]] std::vector<PaintedPiece> decodePaint(std::string_view code);

} // namespace sheaf::three_mf
