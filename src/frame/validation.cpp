#include "frame/validation.hpp"

#include "batch/programs/shader_blocks.hpp"
#include "core/text.hpp"

#include <cmath>

namespace sheaf {
namespace {

void require(bool holds, const char* rule) {
    if (!holds) fail(ErrorCode::InvalidArgument, rule);
}

template <class... Numbers>
bool areAmounts(Numbers... numbers) {
    return ((std::isfinite(numbers) && numbers >= 0) && ...);
}

bool isDirection(const glm::vec3& vector) {
    return std::isnormal(glm::dot(vector, vector));
}

void validate(const View& view) {
    const Lens& lens = view.lens;
    require(view.transform.isFinite(), "the camera's transform is not finite");
    if (lens.projection == Projection::Perspective)
        require(lens.fovDegrees > 0 && lens.fovDegrees < 180, "the field of view must be between 0 and 180 degrees");
    else
        require(areAmounts(lens.height) && lens.height > 0, "an orthographic camera needs a positive height");
    if (const auto& window = view.window)
        require(std::isnormal(glm::length(window->high - window->low)) && window->high.x > window->low.x &&
                    window->high.y > window->low.y,
                "the camera's window must be finite, with `high` above and to the right of `low`");
    require(areAmounts(lens.nearPlane, lens.farPlane) && (lens.farPlane == 0 || lens.nearPlane < lens.farPlane),
            "the far plane must lie beyond the near plane; 0 makes either automatic");
}

void validate(const PlacedLight& placed) {
    const Light& light = placed.light;
    require(areAmounts(light.intensity, light.range, glm::length(light.color), glm::length(placed.position)),
            "a light needs a finite position and colour, and an intensity and a range that are not negative");
    require(light.type == LightType::Point || isDirection(placed.direction),
            "a directional or spot light needs a direction");
}

} // namespace

void validate(const Frame& frame, const RenderSettings& settings, const Capabilities& device) {
    if (settings.width < 1 || settings.height < 1)
        fail(ErrorCode::InvalidArgument, "a picture cannot be ", settings.width, 'x', settings.height, " pixels");
    require(settings.supersampling >= 1 && settings.supersampling <= 8, "supersampling must be from 1 to 8");
    if (std::max(settings.width, settings.height) > device.maxTextureSize / settings.supersampling)
        fail(ErrorCode::LimitExceeded, "a picture of ", settings.width, 'x', settings.height,
             " is too large: ", device.device, " allows ", device.maxTextureSize / settings.supersampling,
             " pixels a side");
    require(areAmounts(settings.exposure, settings.environment.intensity, settings.bloom, settings.fog.density,
                       settings.motionBlur, settings.pixelRatio, settings.detailError,
                       settings.ambientOcclusion.strength, settings.shadows.distance, settings.shadows.maxLocalLights),
            "exposure, intensity, pixel ratio, detail, bloom, fog, blur, occlusion and shadow settings must be finite "
            "and not negative");
    if (settings.sectionPlanes.size() > maxSectionPlanes)
        fail(ErrorCode::LimitExceeded, "a picture can have at most ", maxSectionPlanes, " section planes");
    for (const SectionPlane& plane : settings.sectionPlanes)
        require(isDirection(plane.normal), "a section plane needs a normal");
    for (const FullScreenPass& pass : settings.passes)
        require(pass.shader != nullptr, "a full-screen pass needs a shader");
    for (const CustomPass& custom : settings.customPasses)
        require(custom.pass != nullptr, "a custom pass cannot be null");

    if (settings.wireframe && !device.wireframe) fail(ErrorCode::Unsupported, device.api, " cannot draw wireframes");
    if (settings.outputs.color == ColorOutput::Linear && !device.floatTargets)
        fail(ErrorCode::Unsupported, device.device, " cannot draw linear colour: it has no float targets");

    validate(frame.view);
    if (frame.previousView) validate(*frame.previousView);
    for (const PlacedLight& light : frame.lights) validate(light);
}

void validate(const View& view, const Destination& destination) {
    if (destination.depth.read || destination.depth.write)
        require(view.lens.nearPlane > 0 && view.lens.farPlane > 0,
                "to share depth with your framebuffer, give the camera's lens the nearPlane and farPlane of your own "
                "projection");
}

} // namespace sheaf
