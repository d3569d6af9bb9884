#include "frame/picking/volume_selection.hpp"

#include "batch/programs/material_traits.hpp"
#include "frame/picking/drawn_shape.hpp"

namespace sheaf {
namespace {

/// Each is positive on its inner side.
using Planes = std::vector<glm::dvec4>;

double heightAbove(const glm::dvec4& plane, const glm::dvec3& point) {
    return glm::dot(plane, glm::dvec4(point, 1));
}

/// Says whether anything of a shape is within all of some planes. It keeps its memory from one to the next.
class ReachTest {
public:
    /// The planes are relative to the camera.
    bool reachesInto(DrawnShape& shape, const Planes& planes) {
        cutting_.clear();
        for (const glm::dvec4& plane : planes) {
            const glm::dvec3 normal = glm::dvec3(plane) * shape.basis;
            const glm::dvec4 inMesh(normal, heightAbove(plane, shape.offset));
            const double height = heightAbove(inMesh, shape.center), reach = glm::length(normal) * shape.radius;
            if (height < -reach) return false;
            if (height < reach) cutting_.push_back(inMesh);
        }
        if (cutting_.empty()) return true;

        // Nothing is nearer than anything else here, and a limit below 0 ends the search.
        double limit = 0;
        const PartSearch& search = shape.primitives();
        search.search([&](const Bounds& box) { return mayReach(box) ? 0 : outOfReach; }, limit,
                      [&](std::uint32_t primitive) {
                          if (reaches(search.primitives().cornersOf(primitive))) limit = -1;
                      });
        return limit < 0;
    }

private:
    [[nodiscard]] bool mayReach(const Bounds& box) const {
        const glm::dvec3 center = box.center(), halfSize = box.size() / 2.0;
        return std::ranges::all_of(cutting_, [&](const glm::dvec4& plane) {
            return heightAbove(plane, center) + glm::dot(glm::abs(glm::dvec3(plane)), halfSize) >= 0;
        });
    }

    bool reaches(const PrimitiveCorners& corners) {
        for (const glm::dvec4& plane : cutting_)
            if (std::ranges::none_of(corners, [&](const glm::dvec3& at) { return heightAbove(plane, at) >= 0; }))
                return false;
        // It may still pass by a corner of the volume.
        polygon_.assign(corners.begin(), corners.end());
        for (const glm::dvec4& plane : cutting_) clipPolygon(plane);
        return !polygon_.empty();
    }

    void clipPolygon(const glm::dvec4& plane) {
        clipped_.clear();
        for (std::size_t i = 0; i < polygon_.size(); ++i) {
            const glm::dvec3 from = polygon_[i], to = polygon_[(i + 1) % polygon_.size()];
            const double before = heightAbove(plane, from), after = heightAbove(plane, to);
            if (before >= 0) clipped_.push_back(from);
            if ((before >= 0) != (after >= 0)) clipped_.push_back(glm::mix(from, to, before / (before - after)));
        }
        polygon_.swap(clipped_);
    }

    /// The planes that go through the shape's sphere, in its mesh's coordinates.
    Planes cutting_;
    std::vector<glm::dvec3> polygon_, clipped_;
};

/// The volume that selects, and what the section planes leave.
class SelectingVolume {
public:
    SelectingVolume(const FrameFacts& facts, Frustum volume) {
        // An orthographic camera draws nothing that is behind it either.
        volume.nearPlane = volume.nearPlane.value_or(0);
        viewpoint = volume.viewpoint(facts.frame.view, facts.settings);
        viewpoint.forData = true;
        viewpoint.cullsHidden = false;

        Planes kept;
        for (const SectionPlane& section : facts.settings.sectionPlanes) {
            const glm::dvec3 normal = -glm::normalize(glm::dvec3(section.normal));
            kept.emplace_back(normal, glm::dot(normal, volume.position - section.point));
        }
        within_ = kept;
        for (const glm::vec4& wall : viewpoint.planes) {
            if (wall == glm::vec4(0)) continue;
            within_.emplace_back(wall);
            beyondEachWall_.emplace_back(kept).emplace_back(-wall);
        }
    }

    bool isTouchedBy(DrawnShape& shape) { return test_.reachesInto(shape, within_); }
    bool isLeftBy(DrawnShape& shape) {
        return std::ranges::any_of(beyondEachWall_,
                                   [&](const Planes& beyond) { return test_.reachesInto(shape, beyond); });
    }

    Viewpoint viewpoint;

private:
    Planes within_;
    std::vector<Planes> beyondEachWall_;
    ReachTest test_;
};

} // namespace

IdentitySet selectTouching(const FrameFacts& facts, const Frustum& volume, DrawList& list) {
    SelectingVolume selecting(facts, volume);
    facts.manager.cull(selecting.viewpoint, list);
    IdentitySet found;
    ManagerAccess::forEachIn(facts.manager, list, [&](const ListedInstance& instance) {
        if (instance.traits.catchesShadows) return;
        DrawnShape shape(instance, volume);
        if (selecting.isTouchedBy(shape)) found.insert(instance.identity);
    });
    return found;
}

IdentitySet selectInside(const FrameFacts& facts, const Frustum& volume, DrawList& list) {
    IdentitySet found = selectTouching(facts, volume, list);
    if (found.empty()) return found;

    // The other parts of what was found may be anywhere.
    SelectingVolume selecting(facts, volume);
    selecting.viewpoint.planes = {};
    facts.manager.cull(selecting.viewpoint, list);
    ManagerAccess::forEachIn(facts.manager, list, [&](const ListedInstance& instance) {
        const Identity& own = instance.identity;
        const auto first = found.lower_bound({own.id, own.label, 0});
        const bool isCandidate = first != found.end() && first->id == own.id && first->label == own.label;
        if (!isCandidate || instance.traits.catchesShadows) return;
        DrawnShape shape(instance, volume);
        if (selecting.isLeftBy(shape)) found.erase(first, found.upper_bound({own.id, own.label, UINT32_MAX}));
    });
    return found;
}

} // namespace sheaf
