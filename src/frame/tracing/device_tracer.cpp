#include "frame/environment/environment_cache.hpp"
#include "frame/planning/defines.hpp"
#include "frame/tracing/tracer.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {
namespace {

class DeviceTracer final : public ITracer {
public:
    void begin(PassContext& context, const TraceJob& job) override {
        for (const Uniform& uniform : job.scene.uniforms()) context.setUniform(uniform);
        context.setUniform({"lampTable", job.lamps.upload()});
        if (job.solidPicture.texture) context.setUniform({"solidPicture", job.solidPicture});
        defines_.clear();
        defines_.append(tracingDefines(job));
        if (!job.sky) return;

        IRenderer& renderer = context.renderer;
        PreparedEnvironment& environment = environmentOf(context);
        context.setUniform({"environmentCube", environment.cube(renderer)});
        context.setUniform({EnvironmentUniforms::blockName,
                            environmentBlock_.send(renderer, environment.uniforms(context.settings.environment))});
        context.setUniform({"skyDirections", job.skyDirections->upload(renderer)});
        defines_.add("ENVIRONMENT");
    }

    glm::vec4 traceLight(PassContext& context, const TraceJob& job, const PassTexture& light,
                         const PassTexture& facts) override {
        drawInBands(context, {.colors = {light, facts}}, "sheaf/tracing/light.frag", job.settings.paths);
        return glm::vec4(1);
    }

    void traceShadows(PassContext& context, const TraceJob& job, const PassTexture& shadows) override {
        drawInBands(context, {.colors = {shadows}}, "sheaf/tracing/shadows.frag", (job.settings.shadowRays + 3) / 4);
    }

private:
    /// A system resets its GPU when one batch of work takes a few seconds, so a large picture goes out in several.
    void drawInBands(PassContext& context, Attachments attachments, std::string_view file, int pathsEach) const {
        constexpr int mostPathsAtOnce = 2'000'000;
        const glm::ivec2 size = attachments.colors[0].shape.size;
        const int rows = std::max(mostPathsAtOnce / (size.x * pathsEach), 1);
        for (int first = 0; first < size.y; first += rows) {
            if (first > 0) context.renderer.flush();
            attachments.viewport = {0, first, size.x, std::min(rows, size.y - first)};
            context.begin(attachments);
            context.drawScreen({file, defines_.text()});
        }
    }

    Defines defines_;
    UniformBlock<EnvironmentUniforms> environmentBlock_;
};

} // namespace

std::unique_ptr<ITracer> makeDeviceTracer() {
    return std::make_unique<DeviceTracer>();
}

} // namespace sheaf
