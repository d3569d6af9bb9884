#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/visibility/occlusion_map.hpp"

namespace sheaf {

/// A viewpoint in the form in which a cull tests thousands of instances against it. Spheres and boxes are in the world.
class ViewVolume {
public:
    using Key = InstanceStore::Key;

    /// With `seesAll`, no instance is left out for its place or its layers.
    ViewVolume(const Viewpoint& viewpoint, bool seesAll)
        : planes(seesAll ? PlaneSet({}) : worldPlanes(viewpoint)), toView(toViewAxes(viewpoint)),
          eye(toFloat4(viewpoint.origin)), rounding(static_cast<float>(glm::length(viewpoint.origin) * 0x1p-22)),
          isPerspective(viewpoint.camera.isPerspective), isForShadows(viewpoint.selection == Selection::ShadowCasters),
          pictureHeight_(viewpoint.camera.high.y - viewpoint.camera.low.y), requiredFlag_(flagOf(viewpoint.selection)),
          layers_(seesAll ? ~0U : viewpoint.layers), distanceScale_(seesAll ? 0 : 1) {}

    /// Whether the viewpoint wants the instance, wherever that is in the picture.
    [[nodiscard]] bool accepts(const Key& key, const PartInfo& part, float squaredDistance) const {
        return (key.layers & layers_) != 0 && (key.flags & requiredFlag_) != 0 &&
               squaredDistance * distanceScale_ <= part.squaredDrawDistance &&
               (!isForShadows || part.has(PartInfo::CastsShadow));
    }

    /// The square of how large a sphere looks, or 0 if it spans less than `smallest` of the picture's height.
    [[nodiscard]] float apparentSize(float radius, const Float4& offset, float smallest) const {
        const float slope = smallest * pictureHeight_ / 2;
        const float squaredDistance = isPerspective ? dot3(offset, offset) : 1;
        return radius * radius > slope * slope * squaredDistance ? radius * radius / squaredDistance : 0;
    }

    /// The centre and half the size of a box along the view's axes that holds `box`.
    [[nodiscard]] std::pair<Float4, Float4> inView(const InstanceTree::Box& box) const {
        return {toView * ((box.low + box.high) * 0.5f - eye),
                toView.absolute() * ((box.high - box.low) * 0.5f) + rounding};
    }

    const PlaneSet planes;
    /// From the world's axes to the view's, with depth for Z.
    const Basis4 toView;
    const Float4 eye;
    /// How far floats may misplace a point near the eye.
    const float rounding;
    const bool isPerspective, isForShadows;

private:
    /// Moved outwards by what rounding to floats can lose.
    static PlaneSet worldPlanes(const Viewpoint& viewpoint) {
        std::array<glm::vec4, 6> moved = viewpoint.planes;
        const double margin = glm::length(viewpoint.origin) * 0x1p-21;
        for (glm::vec4& plane : moved)
            plane.w = static_cast<float>(plane.w - glm::dot(glm::dvec3(plane), viewpoint.origin) + margin);
        return PlaneSet(moved);
    }
    static std::uint32_t flagOf(Selection selection) {
        constexpr std::array<std::uint32_t, 3> flags{Key::InUse, Key::CastsShadow, Key::Outlined};
        return flags[static_cast<int>(selection)];
    }

    float pictureHeight_;
    std::uint32_t requiredFlag_, layers_;
    float distanceScale_;
};

} // namespace sheaf
