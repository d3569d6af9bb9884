#pragma once

#include "batch/rays/ray_scene.hpp"
#include "frame/tracing/lamp_table.hpp"
#include "frame/tracing/sky_directions.hpp"
#include "frame/tracing/trace_settings.hpp"

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// What one step traces: the scene, its light, and the surfaces that the pixels show.
struct TraceJob {
    rays::TraceSettings settings;
    RayScene& scene;
    LampTable& lamps;
    /// Both are null where the environment gives no light.
    SkyDirections* skyDirections = nullptr;
    const EnvironmentMap* sky = nullptr;
    float skyIntensity = 0;
    /// The three textures of sheaf/tracing/seen_surface.glsl. The last, like `solidPicture`, is set only for glass.
    PassTexture places, lobes, glass;
    PassTexture solidPicture;
};

/// Runs the code in shaders/tracing. Both ways give the same picture.
class ITracer {
public:
    virtual ~ITracer() = default;

    /// Before the two below, once the job's textures are drawn.
    virtual void begin(PassContext& context, const TraceJob& job) = 0;
    /// Fills the outputs of sheaf/tracing/light.frag, and returns the `askChances` that suit the next step.
    virtual glm::vec4 traceLight(PassContext& context, const TraceJob& job, const PassTexture& light,
                                 const PassTexture& facts) = 0;
    /// Fills that of sheaf/tracing/shadows.frag.
    virtual void traceShadows(PassContext& context, const TraceJob& job, const PassTexture& shadows) = 0;
};

/// As fragment shaders. In device_tracer.cpp.
[[nodiscard]] std::unique_ptr<ITracer> makeDeviceTracer();
/// As C++ on the thread pool, which is far faster than a driver that draws on the CPU. In native_tracer.cpp.
[[nodiscard]] std::unique_ptr<ITracer> makeNativeTracer();

/// The macros for every shader in shaders/tracing that draws the screen.
[[nodiscard]] inline std::string_view tracingDefines(const TraceJob& job) {
    return job.glass.texture ? "#define OWN_OUTPUTS\n#define THROUGH_GLASS\n" : "#define OWN_OUTPUTS\n";
}

} // namespace sheaf
