#include "frame/picking/primitive_finder.hpp"

#include "batch/programs/material_traits.hpp"

#include <glm/matrix.hpp>

namespace sheaf {
namespace {

/// Coordinates in which a distance from the origin says by how many pixels something misses what was drawn. X and Y run
/// across the picture. Z is depth, stretched so that the device's rounding comes to a small part of a pixel.
class MissSpace {
public:
    MissSpace(const Frustum& pixel, double depth, const DrawnShape& shape) {
        const glm::dvec2 middle = (pixel.low + pixel.high) / 2.0;
        const glm::dvec2 pixelSize = (pixel.high - pixel.low) * (pixel.isPerspective ? depth : 1);
        const glm::dmat3& basis = shape.basis;
        const double stretch = std::max({glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2])});
        const double rounding =
            2e-6 * (glm::length(shape.offset) + stretch * (glm::length(shape.center) + shape.radius));
        // Where floats are coarser than pixels, they set the scale across the picture too.
        const glm::dvec3 units = glm::max(glm::dvec3(pixelSize, 0), 4 * rounding);

        const auto fromWorldAxes = [&](const glm::dvec3& vector) {
            const glm::dvec3 inView = vector * glm::dmat3(pixel.orientation);
            const glm::dvec2 slant = pixel.isPerspective ? middle * inView.z : glm::dvec2(0);
            return glm::dvec3(glm::dvec2(inView) + slant, -inView.z) / units;
        };
        basis_ = {fromWorldAxes(basis[0]), fromWorldAxes(basis[1]), fromWorldAxes(basis[2])};
        offset_ = fromWorldAxes(shape.offset) - glm::dvec3(pixel.isPerspective ? glm::dvec2(0) : middle, depth) / units;
        spread_ = {glm::abs(basis_[0]), glm::abs(basis_[1]), glm::abs(basis_[2])};
    }

    [[nodiscard]] PrimitiveCorners fromMesh(PrimitiveCorners corners) const {
        for (glm::dvec3& corner : corners) corner = basis_ * corner + offset_;
        return corners;
    }
    /// Nothing in a box of the mesh misses by less.
    [[nodiscard]] double leastMissOf(const Bounds& box) const {
        const glm::dvec3 center = basis_ * ((box.min + box.max) / 2.0) + offset_;
        const glm::dvec3 halfSize = spread_ * ((box.max - box.min) / 2.0);
        return glm::length(glm::max(glm::abs(center) - halfSize, 0.0));
    }

private:
    glm::dmat3 basis_, spread_;
    glm::dvec3 offset_;
};

glm::dvec3 weighted(const PrimitiveCorners& corners, const glm::dvec3& weights) {
    return glm::dmat3(corners[0], corners[1], corners[2]) * weights;
}

/// The weights of the corners at the place on one edge that is nearest to the origin.
glm::dvec3 nearestOnEdge(const PrimitiveCorners& corners, int from, int to) {
    const glm::dvec3 along = corners[to] - corners[from];
    const double squared = glm::dot(along, along);
    glm::dvec3 weights(0);
    weights[to] = squared > 0 ? std::clamp(-glm::dot(corners[from], along) / squared, 0.0, 1.0) : 0;
    weights[from] = 1 - weights[to];
    return weights;
}

/// The same anywhere on a triangle.
glm::dvec3 nearestOnTriangle(const PrimitiveCorners& corners) {
    const auto& [a, b, c] = corners;
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const glm::dvec3 areas = normal * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    if (std::min({areas.x, areas.y, areas.z}) > 0) return areas / (areas.x + areas.y + areas.z);
    const std::array onEdges{nearestOnEdge(corners, 0, 1), nearestOnEdge(corners, 1, 2), nearestOnEdge(corners, 2, 0)};
    return std::ranges::min(onEdges, {},
                            [&](const glm::dvec3& weights) { return glm::length(weighted(corners, weights)); });
}

/// A test that spares most primitives the exact one.
bool surelyMissesByMore(const PrimitiveCorners& corners, double miss) {
    const auto& [a, b, c] = corners;
    const glm::dvec3 gaps = glm::max(glm::min(a, glm::min(b, c)), -glm::max(a, glm::max(b, c)));
    return std::max({gaps.x, gaps.y, gaps.z}) > miss;
}

/// In pixels. A line or a point is drawn around where it lies, and a triangle only there.
double widestMissOf(Primitive kind) {
    return kind == Primitive::Triangles ? 2 : 1024;
}

/// The point of a part that is this vertex of its mesh.
std::optional<std::uint32_t> pointWithVertex(const MeshPart& part, std::uint32_t vertex) {
    if (vertex >= part.mesh->data().positions.size()) return std::nullopt;
    const std::span<const std::uint32_t> indices = part.indices();
    // Most clouds list their vertices in order.
    const std::uint32_t inOrder = vertex - part.firstIndex;
    if (inOrder < indices.size() && indices[inOrder] == vertex) return inOrder;
    const auto found = std::ranges::find(indices, vertex);
    if (found == indices.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - indices.begin());
}

} // namespace

void PrimitiveFinder::consider(const ListedInstance& instance) {
    if (instance.traits.displaces || instance.part.mesh->data().primitive != clue_.kind) return;
    DrawnShape shape(instance, pixel_);
    const MissSpace space(pixel_, clue_.depth, shape);
    double limit = std::min(leastMiss_, widestMissOf(clue_.kind));
    if (space.leastMissOf({shape.center - shape.radius, shape.center + shape.radius}) > limit) return;

    const PartSearch& search = shape.primitives();
    const bool isTriangles = clue_.kind == Primitive::Triangles, isMirrored = glm::determinant(shape.basis) < 0;
    const auto tryPrimitive = [&](std::uint32_t primitive) {
        const PrimitiveCorners inMesh = search.primitives().cornersOf(primitive), corners = space.fromMesh(inMesh);
        if (surelyMissesByMore(corners, limit)) return;
        const glm::dvec3 weights = isTriangles ? nearestOnTriangle(corners) : nearestOnEdge(corners, 0, 1);
        double miss = glm::length(weighted(corners, weights));
        // A sheet may be made of two triangles back to back, of which the device drew the one that faces it.
        const bool isClockwise = glm::cross(corners[1] - corners[0], corners[2] - corners[0]).z < 0;
        if (isTriangles && !instance.traits.isDoubleSided && isClockwise != isMirrored) miss += 0.5;
        if (!(miss < limit)) return;

        leastMiss_ = limit = miss;
        found_ = {search.pointOn(primitive, weights),
                  instance.world.translation + shape.basis * weighted(inMesh, weights)};
    };
    if (clue_.kind != Primitive::Points)
        search.search([&](const Bounds& box) { return space.leastMissOf(box); }, limit, tryPrimitive);
    else if (const auto point = pointWithVertex(instance.part, clue_.vertex - instance.firstVertex))
        tryPrimitive(*point);
}

} // namespace sheaf
