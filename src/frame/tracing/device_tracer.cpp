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

    glm::vec4 traceLight(PassContext& context, const TraceJob& /*job*/, const PassTexture& light, const PassTexture& facts) override {
        context.begin({.colors = {light, facts}, .loadColor = Contents::Discard});
        context.drawScreen({"sheaf/tracing/light.frag", defines_.text()});
        return glm::vec4(1);
    }

    void traceShadows(PassContext& context, const TraceJob& /*job*/, const PassTexture& shadows) override {
        context.fill(shadows, {"sheaf/tracing/shadows.frag", defines_.text()});
    }

private:
    Defines defines_;
    UniformBlock<EnvironmentUniforms> environmentBlock_;
};

} // namespace

std::unique_ptr<ITracer> makeDeviceTracer() {
    return std::make_unique<DeviceTracer>();
}

} // namespace sheaf
