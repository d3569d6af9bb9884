#include "frame/tracing/trace_job.hpp"

#include "batch/manager_access.hpp"
#include "frame/environment/environment_cache.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// Along a side of what rays see of a material's maps.
constexpr int movingTextureSize = 256, stillTextureSize = 512;

/// What all views of a device share.
struct TracingState {
    std::unique_ptr<ITracer> onDevice = makeDeviceTracer(), native = makeNativeTracer();
    std::optional<LampTable> lamps;
    SkyDirections skyDirections;
};

void describeCamera(const FrameFacts& facts, const glm::dvec3& origin, rays::TraceSettings& settings) {
    const FrameUniforms frame = frameUniformsOf(facts);
    const Frustum& camera = facts.camera;
    settings.eye = {camera.position - origin, frame.perspective};
    settings.right = {camera.orientation[0], 0};
    settings.up = {camera.orientation[1], 0};
    settings.back = {camera.orientation[2], 0};
    settings.window = frame.window / glm::vec4(1, 1, facts.size);
    settings.backdrop = frame.backdrop;
    settings.size = facts.size;
    for (const glm::vec4& plane : std::span(frame.sectionPlanes).first(facts.settings.sectionPlanes.size())) {
        const glm::vec3 normal(plane);
        settings.sectionPlanes[settings.sectionCount++] = {normal, plane.w - glm::dot(normal, glm::vec3(settings.eye))};
    }
}

void chooseSamples(const FrameFacts& facts, std::uint32_t stepsTraced, rays::TraceSettings& settings) {
    const RefinementStep& step = facts.step;
    const auto paths = static_cast<std::uint32_t>(step.paths);
    settings.paths = step.paths;
    settings.stride = step.stride;
    // Pixels take their turns along slanting lines, so that each frame's lie far from the last one's.
    const auto turn = static_cast<int>(stepsTraced % static_cast<std::uint32_t>(step.stride * step.stride));
    settings.turn = {turn % step.stride, (turn / step.stride + turn) % step.stride};

    // A still knows how many samples each pixel will have, and spreads them all evenly.
    settings.runLength = facts.finishes ? static_cast<std::uint32_t>(facts.choices.samples) : paths;
    settings.firstSample =
        facts.finishes ? static_cast<std::uint32_t>(step.number) * paths : stepsTraced * 0x9E3779u * paths;
    // Shadows are not filtered, so what the average does not smooth takes more rays at once.
    const bool isBlended = facts.choices.antiAliasing == AntiAliasing::Temporal && !facts.finishes;
    settings.shadowRays = isBlended ? 2 : std::clamp(96 / step.shadedSteps, 2, facts.finishes ? 64 : 8);
}

/// The power of 16 that is nearest to white. It seldom changes, since what has been gathered is then lost.
float unitOfLight(float exposure) {
    return std::exp2(4 * std::round(-std::log2(std::clamp(exposure, 1e-9f, 1e9f)) / 4));
}

} // namespace

TraceJob prepareTraceJob(PassContext& context, std::uint32_t stepsTraced) {
    const RenderSettings& given = context.settings;
    auto& state = context.deviceState<TracingState>();
    if (!state.lamps) state.lamps.emplace(context.renderer);
    const Viewpoint camera = context.camera.viewpoint(context.frame.view, given);
    const int textureSize = given.quality == Quality::Best ? stillTextureSize : movingTextureSize;
    TraceJob job{.settings = {},
                 .scene = ManagerAccess::rays(context.manager, camera, given.time, textureSize),
                 .lamps = *state.lamps};
    job.lamps.fill(lightsOf(context), job.scene.origin(), given.shadows.enabled);

    rays::TraceSettings& settings = job.settings;
    describeCamera(context, job.scene.origin(), settings);
    chooseSamples(context, stepsTraced, settings);
    settings.bounces = context.choices.bounces;
    settings.sunCount = job.lamps.sunCount();
    settings.lampCount = job.lamps.count();
    settings.tracesIndirectLight = context.choices.indirectLight;
    settings.tracesReflections = context.choices.reflections;
    settings.leastOffset = 5e-7f * job.scene.extent();
    settings.mismatch = 0.04f + 1.5f * given.detailError;
    settings.unit = unitOfLight(given.exposure);
    const float dimmest = given.exposure * (given.autoExposure.enabled ? given.autoExposure.least : 1);
    settings.brightest = 16 / std::max(dimmest, 1e-9f);

    const Environment& sky = given.environment;
    const float angle = glm::radians(sky.rotationDegrees);
    settings.skyTurn = {std::cos(angle), std::sin(angle)};
    if (sky.intensity == 0 || !context.choices.tracesPaths()) return job;

    PreparedEnvironment& environment = environmentOf(context);
    job.sky = &environment.map();
    job.skyIntensity = sky.intensity;
    job.skyDirections = &state.skyDirections;
    job.skyDirections->follow(*job.sky, environment.revision());
    settings.hasSky = 1;
    settings.tracesGlossySky = given.quality == Quality::Best && context.choices.reflections;
    settings.skyLevel = job.skyDirections->meanLuminance() * sky.intensity / settings.unit;
    return job;
}

ITracer& tracerOf(const PassContext& context) {
    const auto& state = context.deviceState<TracingState>();
    return ManagerAccess::tracesNatively(context.manager) ? *state.native : *state.onDevice;
}

} // namespace sheaf
