#include "loaders/fbx/optics.hpp"

#include "loaders/common/unitless_lights.hpp"

namespace sheaf::fbx {
namespace {

/// FBX 6 keeps them in the node itself. Null if the node is no such thing.
const Properties* attributeOf(const Object& node, std::string_view subtype) {
    if (const Object* attribute = node.sourceOf("NodeAttribute", subtype)) return &attribute->properties;
    return node.subtype == subtype ? &node.properties : nullptr;
}

/// A volume light, and an area light in the shape of a sphere, become points.
LightType lightTypeOf(const Properties& properties) {
    switch (properties.integer("LightType")) {
    case 1: return LightType::Directional;
    case 2: return LightType::Spot;
    case 3: return properties.integer("AreaLightShape") == 0 ? LightType::Rectangle : LightType::Point;
    default: return LightType::Point;
    }
}

std::optional<Light> readLight(const Properties& properties, const Document& document) {
    if (!properties.flag("CastLight", true)) return {};
    const glm::vec3 color = properties.vector("Color", glm::dvec3(1)) * properties.number("Intensity", 100) / 100.0;
    // The later names of the two angles have defaults, so the earlier ones come first.
    const double outer = properties.number("Cone angle", properties.number("OuterAngle", 45));
    const double inner = properties.number("HotSpot", properties.number("InnerAngle"));
    // The file gives a rectangle no size but its node's scale. A new one is a unit wide in Blender, and two in Maya.
    const glm::vec2 size(document.isFromBlender() ? 1 : 2);
    return unitlessLight({lightTypeOf(properties), color, document.hasLinearColors(), static_cast<float>(inner),
                          static_cast<float>(outer), size});
}

/// The tangent of half the vertical field of view.
double verticalSlope(const Properties& camera, double aspect) {
    const auto slopeOf = [&](std::string_view angle) { return std::tan(glm::radians(camera.number(angle, 40)) / 2); };
    switch (camera.integer("ApertureMode", 2)) {
    case 0: return slopeOf("FieldOfViewY");
    case 1: return slopeOf("FieldOfView") / aspect;
    case 2: return slopeOf("FieldOfView");
    default: break;
    }
    // The film is in inches, and is fitted to a picture that may have another shape.
    const double byHeight = camera.number("FilmHeight", 0.612), byWidth = camera.number("FilmWidth", 0.816) / aspect;
    const double inches[] = {byHeight, byHeight, byWidth, std::min(byHeight, byWidth), std::max(byHeight, byWidth)};
    return inches[std::clamp(camera.integer("GateFit"), 0, 5) % 5] * 25.4 / 2 / camera.number("FocalLength", 35);
}

Lens readLens(const Properties& camera, double metersPerUnit, bool isFromBlender) {
    double aspect = camera.number("AspectWidth") / camera.number("AspectHeight");
    if (!std::isnormal(aspect) || aspect < 0) aspect = camera.number("FilmAspectRatio", 4.0 / 3);

    Lens lens;
    if (camera.integer("CameraProjectionType") == 1) {
        // Blender gives the longer side in metres. For Autodesk's programs, a zoom of 1 is 30 units across.
        const double side = camera.number("OrthoZoom", 1) * (isFromBlender ? 1 : 30 * metersPerUnit);
        const double height = side / (isFromBlender ? std::max(aspect, 1.0) : aspect);
        lens.projection = Projection::Orthographic;
        if (std::isnormal(height) && height > 0) lens.height = height;
    } else if (const double degrees = 2 * glm::degrees(std::atan(verticalSlope(camera, aspect)));
               degrees > 0.01 && degrees < 179) {
        lens.fovDegrees = static_cast<float>(degrees);
    }
    return lens;
}

/// Turns Sheaf's -Z to `forward` in the node, or to the node's target if it has one.
Transform aimOf(const Node& node, const glm::dvec3& forward, const NodeTree& tree, const glm::vec3& worldUp) {
    for (const Link& link : node.object->sources) {
        const ModelIndex target = link.property == "LookAtProperty" ? tree.find(link.object) : std::nullopt;
        if (!target) continue;
        const glm::mat3 toNode = node.world.inverse().basis;
        const glm::vec3 way = toNode * glm::vec3(tree.nodes()[*target].world.translation - node.world.translation);
        // Most exporters have turned the node already, with its roll.
        if (glm::dot(glm::normalize(way), glm::vec3(forward)) > 0.9999f) break;
        const Transform aim = Transform::lookingAt(glm::dvec3(0), way, toNode * worldUp);
        if (aim.isFinite()) return aim;
    }
    return Transform::lookingAt(glm::dvec3(0), forward);
}

} // namespace

void addLightsAndCameras(const Document& document, const NodeTree& tree, double metersPerUnit, ModelData& model) {
    const glm::vec3 up = glm::transpose(axesOf(document))[1];
    for (std::uint32_t index = 0; index < tree.nodes().size(); ++index) {
        const Node& node = tree.nodes()[index];
        if (const Properties* camera = attributeOf(*node.object, "Camera")) {
            const std::uint32_t holder = tree.holderFor(index, aimOf(node, {1, 0, 0}, tree, up), model);
            model.nodes[holder].camera = static_cast<std::uint32_t>(model.cameras.size());
            model.cameras.push_back(readLens(*camera, metersPerUnit, document.isFromBlender()));
        }
        const Properties* lamp = attributeOf(*node.object, "Light");
        if (const auto light = lamp ? readLight(*lamp, document) : std::nullopt) {
            const std::uint32_t holder = tree.holderFor(index, aimOf(node, {0, -1, 0}, tree, up), model);
            model.nodes[holder].light = static_cast<std::uint32_t>(model.lights.size());
            model.lights.push_back(*light);
        }
    }
    fitLampsToModel(model, metersPerUnit);
}

} // namespace sheaf::fbx
