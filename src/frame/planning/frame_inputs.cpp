#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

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
                           .backdrop = storedColor(settings.background)};
    std::ranges::transform(settings.sectionPlanes, uniforms.sectionPlanes.begin(), [&](const SectionPlane& plane) {
        const glm::dvec3 kept = -glm::normalize(plane.normal);
        return glm::vec4(kept, glm::dot(kept, camera.position - plane.point));
    });
    return uniforms;
}

std::string_view toneCurveDefine(const RenderSettings& settings) {
    const bool showsLight = settings.shading == Shading::Lit || settings.shading == Shading::Unlit;
    if (!showsLight || settings.toneMapping == ToneMapping::None) return "";
    return settings.toneMapping == ToneMapping::Aces ? "#define TONE_MAP_ACES\n" : "#define TONE_MAP_NEUTRAL\n";
}

void defineForScene(const RenderSettings& settings, Defines& shape, Defines& color) {
    shape.clear();
    if (!settings.sectionPlanes.empty()) shape.add("SECTION_PLANES", settings.sectionPlanes.size());
    color = shape;
    color.append(toneCurveDefine(settings));
    if (settings.fog.density > 0) color.add("FOG");
    if (settings.shading != Shading::Lit) color.add("WITHOUT_LIGHT", static_cast<std::size_t>(settings.shading));
}

glm::vec4 storedColor(const Background& background) {
    return background.kind == Background::Kind::Color ? glm::vec4(background.color, 1) : glm::vec4(0);
}

} // namespace sheaf
