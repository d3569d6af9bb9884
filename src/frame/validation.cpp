#include "frame/validation.hpp"

#include "batch/programs/shader_blocks.hpp"
#include "core/outline_color.hpp"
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

/// NaN is not.
bool isWithin(double number, double low, double high) {
    return number >= low && number <= high;
}

template <class Enumeration>
bool isUpTo(Enumeration value, Enumeration last) {
    return value >= Enumeration{} && value <= last;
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
            "a directional, spot or rectangular light needs a direction");
    require(areAmounts(light.radius), "a light's radius must be finite and not negative");
    require(isWithin(light.angularDiameterDegrees, 0, 180), "a light's angularDiameterDegrees must be from 0 to 180");
    if (light.type != LightType::Rectangle) return;
    require(areAmounts(light.size.x, light.size.y) && std::isnormal(light.size.x * light.size.y),
            "a rectangular light needs a finite size, with a width and a height above 0");
    require(isDirection(placed.up) &&
                glm::length(glm::cross(glm::normalize(placed.direction), glm::normalize(placed.up))) > 1e-6f,
            "a rectangular light needs an `up` that does not run along its direction");
}

void validate(const Environment& environment) {
    require(std::isfinite(environment.rotationDegrees), "environment.rotationDegrees must be finite");
    if (!environment.sky) return;
    const PhysicalSky& sky = *environment.sky;
    require(isDirection(sky.toSun), "environment.sky.toSun must be a finite direction, with a length above 0");
    require(isWithin(sky.haze, 0, 100), "environment.sky.haze must be from 0 to 100; 1 is a clear day");
    for (int channel = 0; channel < 3; ++channel)
        require(isWithin(sky.groundColor[channel], 0, 1), "environment.sky.groundColor must be from 0 to 1");
}

void validate(const Background& background) {
    require(areAmounts(background.intensity.value_or(0)), "background.intensity must be finite and not negative");
    require(isWithin(background.blur, 0, 1), "background.blur must be from 0 to 1");
}

void validate(const Fog& fog) {
    require(areAmounts(fog.height), "fog.height must be finite and not negative; 0 is the same fog at all heights");
    require(std::isfinite(fog.baseLevel), "fog.baseLevel must be finite");
}

void validate(const SectionCaps& caps) {
    require(isUpTo(caps.fill, SectionCaps::Fill::None), "sectionCaps.fill must be Color, Hatched or None");
    require(isWithin(caps.hatchSpacing, 2, 1024), "sectionCaps.hatchSpacing must be from 2 to 1024 pixels");
    require(areAmounts(caps.outlineWidth, caps.outlineColor.r, caps.outlineColor.g, caps.outlineColor.b),
            "sectionCaps.outlineWidth and sectionCaps.outlineColor must be finite and not negative");
}

void validate(const AutoExposure& exposure, const Capabilities& device) {
    require(areAmounts(exposure.least, exposure.most) && exposure.least > 0 && exposure.least <= exposure.most,
            "autoExposure.least and autoExposure.most must be finite and above 0, with `least` no more than `most`");
    require(areAmounts(exposure.seconds), "autoExposure.seconds must be finite and not negative");
    if (exposure.enabled && !device.floatTargets)
        fail(ErrorCode::Unsupported, device.device, " cannot set the exposure automatically: it has no float targets");
}

void validate(const Grid& grid) {
    if (!grid.enabled) return;
    require(isDirection(grid.normal) && areAmounts(glm::length(grid.origin)),
            "a grid needs a normal and a finite origin");
    require(grid.spacing == 0 || isWithin(grid.spacing, 1e-9, 1e9),
            "grid.spacing must be from 1e-9 to 1e9 metres; 0 follows the zoom");
    require(areAmounts(grid.fadeDistance), "grid.fadeDistance must be finite and not negative");
    require(isWithin(grid.lineWidth, 0, 64), "grid.lineWidth must be from 0 to 64 pixels");
    for (const glm::vec4& color : {grid.color, grid.axisColors[0], grid.axisColors[1], grid.axisColors[2]})
        require(areAmounts(color.r, color.g, color.b) && isWithin(color.a, 0, 1),
                "a grid's colours must be finite and not negative, with an alpha of at most 1");
}

void validate(const EdgeSettings& edges) {
    require(areAmounts(edges.color.r, edges.color.g, edges.color.b), "edges.color must be finite and not negative");
    require(isWithin(edges.width, 0, 100), "edges.width must be from 0 to 100 pixels");
    require(isWithin(edges.creaseDegrees, 0, 180), "edges.creaseDegrees must be from 0 to 180");
    require(isWithin(edges.hiddenOpacity, 0, 1), "edges.hiddenOpacity must be from 0 to 1");
}

void validate(const OutlineSettings& outline) {
    checkOutlineColor(outline.color);
    require(isWithin(outline.width, 0, 100), "outline.width must be from 0 to 100 pixels");
}

void validateQuality(const RenderSettings& settings) {
    require(isUpTo(settings.quality, Quality::Best), "quality must be Fast, High or Best");
    require(isUpTo(settings.antiAliasing, AntiAliasing::ByQuality), "antiAliasing is not one of its enumerators");
    require(isUpTo(settings.shadows.method.value_or(ShadowMethod::Maps), ShadowMethod::Traced),
            "shadows.method must be Maps, SoftMaps or Traced");
    require(isWithin(settings.tracing.bounces.value_or(0), 0, 32), "tracing.bounces must be from 0 to 32");
    require(settings.tracing.pathsPerFrame >= 1, "tracing.pathsPerFrame must be 1 or more");
    require(isWithin(settings.refinement.samples.value_or(1), 1, 65536), "refinement.samples must be from 1 to 65536");
    require(areAmounts(settings.refinement.seconds),
            "refinement.seconds must be finite and not negative; 0 is no limit");
}

void validateDepthOfField(const RenderSettings& settings, const Lens& lens) {
    const DepthOfField& blur = settings.depthOfField;
    require(areAmounts(blur.aperture, blur.focusDistance),
            "depthOfField.aperture and depthOfField.focusDistance must be finite and not negative");
    if (blur.aperture == 0) return;
    require(blur.focusDistance > 0, "depthOfField.aperture needs a focusDistance: the metres to what is to be sharp");
    require(lens.projection == Projection::Perspective, "depthOfField.aperture needs a perspective camera");
    require(QualityChoices::of(settings).antiAliasing == AntiAliasing::Accumulated,
            "depthOfField.aperture needs AntiAliasing::Accumulated; set that, or Quality::Best");
}

} // namespace

void validateButForSize(const Frame& frame, const RenderSettings& settings, const Capabilities& device) {
    if (settings.width < 1 || settings.height < 1)
        fail(ErrorCode::InvalidArgument, "a picture cannot be ", settings.width, 'x', settings.height, " pixels");
    require(settings.supersampling >= 1 && settings.supersampling <= 8, "supersampling must be from 1 to 8");
    require(areAmounts(settings.exposure, settings.environment.intensity, settings.bloom, settings.fog.density,
                       settings.motionBlur, settings.pixelRatio, settings.detailError,
                       settings.ambientOcclusion.strength, settings.shadows.distance, settings.shadows.maxLocalLights),
            "exposure, intensity, pixel ratio, detail, bloom, fog, blur, occlusion and shadow settings must be finite "
            "and not negative");
    require(areAmounts(settings.pointClouds.spacing, settings.pointClouds.eyeDome),
            "pointClouds.spacing and pointClouds.eyeDome must be finite and not negative");
    if (settings.sectionPlanes.size() > maxSectionPlanes)
        fail(ErrorCode::LimitExceeded, "a picture can have at most ", maxSectionPlanes, " section planes");
    for (const SectionPlane& plane : settings.sectionPlanes)
        require(isDirection(plane.normal) && areAmounts(glm::length(plane.point)),
                "a section plane needs a normal and a finite point");
    validate(settings.sectionCaps);
    for (const FullScreenPass& pass : settings.passes)
        require(pass.shader != nullptr, "a full-screen pass needs a shader");
    for (const CustomPass& custom : settings.customPasses)
        require(custom.pass != nullptr, "a custom pass cannot be null");

    if (settings.outputs.color == ColorOutput::Linear && !device.floatTargets)
        fail(ErrorCode::Unsupported, device.device, " cannot draw linear colour: it has no float targets");

    validate(settings.environment);
    validate(settings.background);
    validate(settings.fog);
    validate(settings.grid);
    validate(settings.edges);
    validate(settings.outline);
    validate(settings.autoExposure, device);
    require(isWithin(settings.axisGizmo.size, 0, 1e6), "axisGizmo.size must be from 0 to 1,000,000 pixels");
    require(isUpTo(settings.axisGizmo.corner, AxisGizmo::Corner::TopRight), "axisGizmo.corner must be a corner");
    validateQuality(settings);
    validateDepthOfField(settings, frame.view.lens);

    validate(frame.view);
    require(!frame.tile || std::min(frame.tile->wholeSize.x, frame.tile->wholeSize.y) > 0,
            "a tile needs the size of its whole picture");
    if (frame.previousView) validate(*frame.previousView);
    for (const PlacedLight& light : frame.lights) validate(light);
    for (const PlacedDrawable& placed : frame.drawables)
        require(placed.drawable && placed.transform.isFinite(),
                "a placed drawable needs a drawable and a finite transform");
}

void validate(const Frame& frame, const RenderSettings& settings, const Capabilities& device) {
    validateButForSize(frame, settings, device);
    if (std::max(settings.width, settings.height) > device.maxTextureSize / settings.supersampling)
        fail(ErrorCode::LimitExceeded, "a picture of ", settings.width, 'x', settings.height,
             " is too large: ", device.device, " allows ", device.maxTextureSize / settings.supersampling,
             " pixels a side; renderImage and capture draw larger ones in tiles");
}

void validate(const View& view, const Destination& destination) {
    if (destination.depth.read || destination.depth.write)
        require(view.lens.nearPlane > 0 && view.lens.farPlane > 0,
                "to share depth with your framebuffer, give the camera's lens the nearPlane and farPlane of your own "
                "projection");
}

} // namespace sheaf
