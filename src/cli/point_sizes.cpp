#include "point_sizes.hpp"

#include <algorithm>

namespace sheaf::cli {
namespace {

bool isPointPart(const MeshPart& part) {
    return part.mesh->data().primitive == Primitive::Points;
}

void setPointSizes(Material& material, const PointRequest& request) {
    if (request.pixels) material.set("pointSize", *request.pixels);
    // The larger of the two counts, so a size in pixels has to take away one in metres.
    material.set("pointDiameter", request.meters.value_or(0.f));
}

} // namespace

bool hasPoints(const Model& model) {
    return std::ranges::any_of(model.data().geometries, [](const GeometryObject& geometry) {
        return std::ranges::any_of(geometry.parts, isPointPart);
    });
}

void sizePoints(Scene& scene, const PointRequest& request) {
    if (!request.pixels && !request.meters) return;
    for (const NodeId node : scene.descendants()) {
        if (const auto& replacement = scene.style(node).material) setPointSizes(*replacement, request);
        if (scene.kind(node) != NodeKind::Geometry) continue;

        GeometryObject geometry = *std::get<0>(scene.object(scene.objectOf(node)));
        bool hasNewMaterial = false;
        for (MeshPart& part : geometry.parts) {
            if (!isPointPart(part)) continue;
            if (!part.material) {
                part.material = std::make_shared<Material>();
                hasNewMaterial = true;
            }
            setPointSizes(*part.material, request);
            for (const auto& [name, variant] : part.variants)
                if (variant) setPointSizes(*variant, request);
        }
        if (hasNewMaterial)
            scene.setObject(scene.objectOf(node), std::make_shared<const GeometryObject>(std::move(geometry)));
    }
}

} // namespace sheaf::cli
