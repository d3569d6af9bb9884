#include "scene/framing/piece.hpp"
#include "scene/shown_geometry.hpp"

#include <map>

namespace sheaf {
namespace {

using Piece = Subject::Piece;

/// Finds the positions that a part uses, in time that goes by its own size and not by its mesh's.
class PointCollector {
public:
    void collect(Piece::Shape& shape) {
        const std::span<const glm::vec3> positions = shape.positions();
        lastUser_.resize(std::max(lastUser_.size(), positions.size()));
        ++user_;
        shape.points.reserve(std::min(positions.size(), shape.part.indices().size()));
        for (const std::uint32_t index : shape.part.indices()) {
            if (std::exchange(lastUser_[index], user_) == user_) continue;
            const glm::vec3& position = positions[index];
            if (std::isfinite(position.x + position.y + position.z)) shape.points.push_back(position);
        }
        shape.measureBox();
    }

private:
    std::vector<std::uint32_t> lastUser_;
    std::uint32_t user_ = 0;
};

/// How far a piece's box reaches along a direction. None of its points reaches further.
double reachOfBox(const Piece& piece, const glm::dvec3& direction) {
    const glm::dvec3 local = direction * glm::dmat3(piece.world.basis);
    const Bounds& box = piece.shape->box;
    return glm::dot(direction, piece.world.translation) +
           glm::dot(glm::max(local * box.min, local * box.max), glm::dvec3(1));
}

glm::dvec3 furthestPoint(const Piece& piece, const glm::dvec3& direction) {
    const glm::vec3 local = direction * glm::dmat3(piece.world.basis);
    const glm::vec3* furthest = piece.shape->points.data();
    float reach = glm::dot(local, *furthest);
    for (const glm::vec3& point : piece.shape->points) {
        if (glm::dot(local, point) <= reach) continue;
        reach = glm::dot(local, point);
        furthest = &point;
    }
    return piece.world.apply(*furthest);
}

/// The boxes rule out nearly all pieces, so that many instances of a large mesh cost little more than one.
glm::dvec3 furthestPoint(std::span<const Piece> pieces, const glm::dvec3& direction) {
    std::vector<double> reaches(pieces.size());
    std::ranges::transform(pieces, reaches.begin(), [&](const Piece& piece) { return reachOfBox(piece, direction); });
    const auto likeliest = static_cast<std::size_t>(std::ranges::max_element(reaches) - reaches.begin());
    glm::dvec3 furthest = furthestPoint(pieces[likeliest], direction);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i == likeliest || reaches[i] <= glm::dot(direction, furthest)) continue;
        const glm::dvec3 point = furthestPoint(pieces[i], direction);
        if (glm::dot(direction, point - furthest) > 0) furthest = point;
    }
    return furthest;
}

} // namespace

void Subject::Piece::Shape::measureBox() {
    if (points.empty()) return;
    glm::vec3 low = points.front(), high = low;
    for (const glm::vec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    box = {low, high};
}

Subject::Subject(const Scene& scene, NodeId root) {
    PointCollector collector;
    std::unordered_map<const MeshPart*, std::shared_ptr<const Piece::Shape>> rigidShapes;
    const Scene::State& state = *scene.state_;
    forEachShown(state, state.slotOrRoot(root), [&](auto slot, const GeometryObject& geometry, const Transform& world) {
        PosedVertices vertices(state, slot, world);
        for (const MeshPart& part : geometry.parts) {
            const bool bends = vertices.bends(part);
            std::shared_ptr<const Piece::Shape> shape = bends ? nullptr : rigidShapes[&part];
            if (!shape) {
                Piece::Shape made{part, bends ? vertices.posed(part) : nullptr};
                collector.collect(made);
                shape = std::make_shared<Piece::Shape>(std::move(made));
                if (!bends) rigidShapes[&part] = shape;
            }
            if (!shape->points.empty()) pieces_.push_back({std::move(shape), world});
        }
    });
}

Subject::~Subject() = default;

Bounds Subject::bounds() const {
    Bounds all;
    for (int axis = 0; axis < 3 && !pieces_.empty(); ++axis) {
        all.include(furthestPoint(pieces_, glm::dmat3(1)[axis]));
        all.include(furthestPoint(pieces_, -glm::dmat3(1)[axis]));
    }
    return all;
}

std::vector<glm::dvec3> Subject::outline(const Framing& framing) const {
    if (pieces_.empty()) return {};
    const glm::dmat3 axes = framing.axes();
    const bool isFlat = framing.lens.projection == Projection::Orthographic;
    std::vector<glm::dvec3> points{furthestPoint(pieces_, axes[2]), furthestPoint(pieces_, -axes[2])};
    // The last of these touch the planes of the picture's edges. The others serve the two edges that it stays short of.
    for (const double share : {0.0, 0.5, 1.0}) {
        if (isFlat && share > 0) break;
        const glm::dvec2 slopes = share * framing.slopes();
        for (int side = 0; side < 2; ++side)
            for (const double sign : {-1.0, 1.0})
                points.push_back(furthestPoint(pieces_, sign * axes[side] + slopes[side] * axes[2]));
    }
    return points;
}

} // namespace sheaf
