#include "frame/planning/frame_inputs.hpp"

namespace sheaf {
namespace {

bool showsLight(const RenderSettings& settings) {
    return settings.shading == Shading::Lit || settings.shading == Shading::Unlit;
}

glm::vec4 fogLayerOf(const Fog& fog, const Frustum& camera) {
    if (!hasHeight(fog)) return glm::vec4(0);
    return glm::dvec4(camera.position.y - fog.baseLevel, 1, 0, 0) / std::max(double{fog.height}, 1e-9);
}

} // namespace

FrameUniforms frameUniformsOf(const FrameFacts& facts) {
    const Frustum& camera = facts.camera;
    const RenderSettings& settings = facts.settings;
    const glm::dvec2 extent = camera.high - camera.low;
    const glm::dvec2 corner = camera.low - glm::dvec2(facts.jitter) / glm::dvec2(facts.size) * extent;
    FrameUniforms uniforms{.orientation = camera.orientation,
                           .origin = camera.position,
                           .time = settings.time,
                           .window = glm::dvec4(corner, extent),
                           .depthTerms = camera.depthTerms(),
                           .size = facts.size,
                           .perspective = camera.isPerspective ? 1.f : 0.f,
                           .exposure = settings.exposure,
                           .fog = {settings.fog.color, settings.fog.density},
                           .fogLayer = fogLayerOf(settings.fog, camera),
                           .backdrop = storedColor(settings.background),
                           .whole = {facts.whole.corner, facts.whole.size}};
    std::ranges::transform(settings.sectionPlanes, uniforms.sectionPlanes.begin(), [&](const SectionPlane& plane) {
        const glm::dvec3 kept = -glm::normalize(plane.normal);
        return glm::vec4(kept, glm::dot(kept, camera.position - plane.point));
    });
    return uniforms;
}

std::string_view toneCurveDefine(const RenderSettings& settings) {
    if (!showsLight(settings) || settings.toneMapping == ToneMapping::None) return "";
    return settings.toneMapping == ToneMapping::Aces ? "#define TONE_MAP_ACES\n" : "#define TONE_MAP_NEUTRAL\n";
}

void defineForScene(const RenderSettings& settings, Defines& shape, Defines& color) {
    shape.clear();
    const std::size_t planes = settings.sectionPlanes.size();
    if (planes > 0) {
        shape.add("SECTION_PLANES", planes);
        shape.append("#pragma clip_distances ");
        shape.append(std::to_string(planes) + '\n');
    }
    color = shape;
    if (planes > 0 && settings.sectionCaps.fill == SectionCaps::Fill::Hatched)
        color.add("SECTION_HATCH", static_cast<std::size_t>(settings.sectionCaps.hatchSpacing));
    color.append(toneCurveDefine(settings));
    if (settings.wireframe) color.add("WIREFRAME");
    if (settings.fog.density > 0) color.add("FOG");
    if (hasHeight(settings.fog)) color.add("HEIGHT_FOG");
    if (settings.shading != Shading::Lit) color.add("WITHOUT_LIGHT", static_cast<std::size_t>(settings.shading));
}

bool needsStoredLight(const MeshRenderManager& manager, const RenderSettings& settings, bool hasParticles) {
    const bool blendsLight = (manager.hasParts(Queue::Blended) || hasParticles) &&
                             settings.toneMapping != ToneMapping::None &&
                             manager.renderer().capabilities().floatTargets;
    const bool userSeesLight =
        !settings.passes.empty() || std::ranges::any_of(settings.customPasses, [](const CustomPass& custom) {
            return custom.point != PassPoint::BeforeScene && custom.point != PassPoint::AfterToneMapping;
        });
    const AntiAliasing method = QualityChoices::of(settings).antiAliasing;
    const bool blendsFrames = method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated;
    return blendsLight || blendsFrames || userSeesLight || manager.hasParts(Queue::Transmissive) ||
           settings.bloom > 0 || settings.outputs.color == ColorOutput::Linear || settings.autoExposure.enabled;
}

bool hasHeight(const Fog& fog) {
    return fog.density > 0 && fog.height > 0;
}

bool metersExposure(const RenderSettings& settings) {
    return settings.autoExposure.enabled && showsLight(settings);
}

float highestExposure(const RenderSettings& settings) {
    return settings.exposure * (metersExposure(settings) ? settings.autoExposure.most : 1);
}

glm::vec4 storedColor(const Background& background) {
    return background.kind == Background::Kind::Color ? glm::vec4(background.color, 1) : glm::vec4(0);
}

} // namespace sheaf
