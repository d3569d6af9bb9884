#include "solids.hpp"

#include "triangulation.hpp"

#include <sheaf/geometry/processing.hpp>

namespace assembly {
namespace {

void addTriangle(sheaf::MeshData& mesh, const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    if (a == b || b == c || c == a) return; // A ring of radius 0 is a point.
    for (const glm::vec3& corner : {a, b, c}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(corner);
    }
}

/// It faces outwards if `to` is above `from`.
void addBand(sheaf::MeshData& mesh, const Ring& from, const Ring& to) {
    const auto point = [](const Ring& ring, std::size_t i) {
        return glm::vec3(ring.outline[i % ring.outline.size()], ring.z);
    };
    for (std::size_t i = 0; i < from.outline.size(); ++i) {
        addTriangle(mesh, point(from, i), point(from, i + 1), point(to, i + 1));
        addTriangle(mesh, point(from, i), point(to, i + 1), point(to, i));
    }
}

/// Like a flat band, it faces up if `to` is inside `from`.
void addDrilledFace(sheaf::MeshData& mesh, const Ring& from, const Ring& to, std::vector<Path> holes) {
    const bool facesUp = areaOf(from.outline) > areaOf(to.outline);
    const Ring& outer = facesUp ? from : to;
    const Ring& inner = facesUp ? to : from;
    holes.push_back(inner.outline);
    for (Triangle& corners : triangulate(outer.outline, std::move(holes))) {
        if (!facesUp) std::swap(corners[1], corners[2]);
        addTriangle(mesh, {corners[0], from.z}, {corners[1], from.z}, {corners[2], from.z});
    }
}

} // namespace

std::vector<Ring> revolve(const Path& profile, int segments) {
    std::vector<Ring> rings;
    for (const glm::vec2& point : profile) rings.push_back({circle({.radius = point.x}, segments), point.y});
    return rings;
}

sheaf::MeshData loft(const std::vector<Ring>& rings, const Drilling& drilling) {
    sheaf::MeshData mesh;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const Ring& from = rings[i];
        const Ring& to = rings[(i + 1) % rings.size()];
        const bool isAtEndOfHoles = from.z == to.z && (from.z == drilling.bottom || from.z == drilling.top);
        if (isAtEndOfHoles && !drilling.holes.empty())
            addDrilledFace(mesh, from, to, drilling.holes);
        else
            addBand(mesh, from, to);
    }
    for (const Path& hole : drilling.holes) addBand(mesh, {hole, drilling.top}, {hole, drilling.bottom});

    sheaf::weld(mesh);
    sheaf::generateNormals(mesh, 25);
    return mesh;
}

} // namespace assembly
