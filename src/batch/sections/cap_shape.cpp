#include "batch/sections/cap_shape.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace sheaf {
namespace {

/// A cap lies this share of its solid's size inside the plane. So a face that lies in the plane is cut away however
/// it was rounded, and the solid behind it gets a cap.
constexpr double capInset = 1e-5;

/// The rows are two directions in the plane, and its normal.
glm::dmat3 axesOfPlane(const glm::dvec3& normal) {
    const glm::dvec3 right =
        glm::normalize(glm::cross(std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1), normal));
    return glm::transpose(glm::dmat3(right, glm::cross(normal, right), normal));
}

/// Gives each vertex the value at the middle of its swatch.
template <class Value>
std::vector<Value> fromSwatches(const std::vector<Value>& values, const Solid& solid,
                                std::span<const RegionFiller::Vertex> vertices) {
    std::vector<Value> chosen(values.empty() ? 0 : vertices.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const glm::uvec3& corners = solid.swatches[vertices[i].swatch];
        chosen[i] = (values[corners[0]] + values[corners[1]] + values[corners[2]]) / 3.f;
    }
    return chosen;
}

} // namespace

bool CapShape::cut(const CapSite& site) {
    const glm::dvec4 place(site.world.translation, 1);
    const glm::dmat3 turn = axesOfPlane(site.planes[site.plane]);
    const glm::dmat3 axes = turn * glm::dmat3(site.world.basis);
    const double determinant = glm::determinant(axes);
    if (!std::isnormal(determinant)) return false;

    // Floats are the coarser, the further a mesh lies from its own origin.
    const Bounds& bounds = site.solid.bounds;
    const glm::dvec3 upwards = glm::transpose(axes)[2];
    const double inset =
        glm::length(upwards) * (capInset * glm::length(bounds.size()) + 0x1p-22 * glm::length(bounds.center()));
    const double level = -glm::dot(site.planes[site.plane], place) - inset;
    section_.cut(site.solid, site.posed, {axes, level});
    for (std::size_t other = 0; other < site.planes.size(); ++other) {
        if (other == site.plane) continue;
        const glm::dvec3 normal = turn * glm::dvec3(site.planes[other]);
        // Each cap ends where the other lies. Of two equal planes, only the first has one.
        const double otherInset = inset * (other < site.plane ? 1.001 : 0.999);
        section_.trim({normal.x, normal.y, normal.z * level + glm::dot(site.planes[other], place) + otherInset});
    }
    filler_.fill(section_.border());

    const glm::dmat3 inverse = glm::inverse(axes);
    toMesh_ = {inverse[0], inverse[1]};
    origin_ = inverse[2] * level - bounds.center();
    normal_ = glm::normalize(upwards);
    shift_ = turn * site.world.translation;
    isMirrored_ = determinant < 0;
    return !filler_.indices().empty();
}

MeshData CapShape::face(const CapSite& site) const {
    const std::span<const RegionFiller::Vertex> vertices = filler_.vertices();
    MeshData face;
    face.positions.reserve(vertices.size());
    for (const RegionFiller::Vertex& vertex : vertices) face.positions.push_back(inMesh(vertex.position));
    face.normals.assign(vertices.size(), normal_);
    face.colors = fromSwatches(site.mesh.colors, site.solid, vertices);
    for (std::size_t set = 0; set < face.uvs.size(); ++set)
        face.uvs[set] = fromSwatches(site.mesh.uvs[set], site.solid, vertices);

    face.indices.assign(filler_.indices().begin(), filler_.indices().end());
    if (isMirrored_) std::ranges::reverse(face.indices);
    return face;
}

MeshData CapShape::outline() const {
    MeshData lines{.primitive = Primitive::Lines};
    lines.positions.reserve(2 * section_.border().size());
    for (const BorderSegment& segment : section_.border())
        lines.positions.insert(lines.positions.end(), {inMesh(segment.from), inMesh(segment.to)});
    // By these the shader knows which way the cap faces.
    lines.normals.assign(lines.positions.size(), normal_);
    lines.indices.resize(lines.positions.size());
    std::iota(lines.indices.begin(), lines.indices.end(), 0);
    return lines;
}

Bounds CapShape::extent() const {
    Bounds extent;
    for (const BorderSegment& segment : section_.border()) extent.include(glm::dvec3(segment.from + shift_, 0));
    return extent;
}

} // namespace sheaf
