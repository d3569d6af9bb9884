#pragma once

#include "geometry/region_filler.hpp"

#include <sheaf/core/transform.hpp>

namespace sheaf {

/// One solid, where it stands, and the plane that it needs a cap on.
struct CapSite {
    const Solid& solid;
    /// As `CrossSection::cut` takes it.
    std::span<const glm::vec3> posed;
    /// What the solid's swatches count in.
    const MeshData& mesh;
    const Transform& world;
    /// As in `CapRequest`.
    std::span<const glm::dvec4> planes;
    std::size_t plane;
};

/// Makes the meshes of caps. They have the solid's axes and start from the centre of its box, so that they move as it
/// does.
class CapShape {
public:
    /// Returns whether there is a cap. What follows is of that cap.
    bool cut(const CapSite& site);

    [[nodiscard]] MeshData face(const CapSite& site) const;
    [[nodiscard]] MeshData outline() const;
    /// In metres, along axes that all caps on the plane share. Its Z is 0.
    [[nodiscard]] Bounds extent() const;

private:
    [[nodiscard]] glm::vec3 inMesh(const glm::dvec2& point) const { return origin_ + toMesh_ * point; }

    CrossSection section_;
    RegionFiller filler_;
    /// From the plane's coordinates to the cap's own.
    glm::dmat2x3 toMesh_{1};
    glm::dvec3 origin_{0};
    glm::vec3 normal_{0};
    /// Where the solid's origin lies along the plane's axes.
    glm::dvec2 shift_{0};
    bool isMirrored_ = false;
};

} // namespace sheaf
