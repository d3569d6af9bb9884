#include "batch/rays/native_rays.hpp"
#include "frame/tracing/tracer.hpp"

#include <sheaf/core/parallel.hpp>

namespace sheaf {
namespace rays {
namespace {

/// The tracer's GLSL, with members in place of what sheaf/tracing/on_device.glsl gives a shader.
class TracerCode : public NativeRays {
public:
    TracerCode(const TraceJob& job, std::span<const uvec4> solidPicture)
        : NativeRays(job.scene), tracing(job.settings), job_(job), lamps_(job.lamps.entries()), solidPicture_(solidPicture) {
        if (job.sky) skyEntries_ = job.skyDirections->entries();
    }

    const TraceSettings tracing;

#include "shaders/lighting/microfacets.glsl"
#include "shaders/tracing/camera.glsl"
#include "shaders/tracing/seen_surface.glsl"

#include "shaders/tracing/sampling.glsl"
#include "shaders/tracing/visibility.glsl"

#include "shaders/tracing/light_sources.glsl"
#include "shaders/tracing/scattering.glsl"

#include "shaders/tracing/paths.glsl"

#include "shaders/tracing/pixel_light.glsl"
#include "shaders/tracing/pixel_shadows.glsl"

private:
    [[nodiscard]] vec4 lampEntry(int lamp, int entry) const { return lamps_[lamp * LampTable::entriesEach + entry]; }
    [[nodiscard]] uint skyEntry(int row, int column) const { return skyEntries_[row * skyDirectionsInRow + column]; }
    [[nodiscard]] uvec4 solidTexel(ivec2 pixel) const { return solidPicture_[pixel.y * tracing.size.x + pixel.x]; }

    /// As in sheaf/lighting/environment_map.glsl, but from the nearest level alone.
    [[nodiscard]] vec3 environmentRadiance(vec3 direction, float roughness) const {
        if (!job_.sky) return vec3(0);
        const std::vector<CubeMap>& levels = job_.sky->levels;
        const float level = static_cast<float>(levels.size() - 1) * roughness * (2 - roughness);
        const vec2 turn = tracing.skyTurn;
        const vec3 inMap(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
        return levels[static_cast<std::size_t>(level)].sample(inMap) * job_.skyIntensity;
    }

    const TraceJob& job_;
    std::span<const vec4> lamps_;
    std::span<const std::uint32_t> skyEntries_;
    std::span<const uvec4> solidPicture_;
};

} // namespace
} // namespace rays

namespace {

class NativeTracer final : public ITracer {
public:
    void begin(PassContext& context, const TraceJob& job) override {
        read(context, job.places, places_);
        read(context, job.lobes, lobes_);
        read(context, job.glass, glass_);
        read(context, job.solidPicture, solidPicture_);
    }

    void traceLight(PassContext& context, const TraceJob& job, const PassTexture& light, const PassTexture& facts) override {
        rays::TracerCode code(job, solidPicture_);
        forEachTexel(light.shape.size, [&](const glm::ivec2& texel, std::size_t index) {
            const auto texels = surfaceTexelsAt(job, code.tracedPixel(texel));
            const auto seen = code.unpackSurface(texels);
            const auto traced = code.tracePixel(texel, seen);
            first_[index] = rays::packLight(traced.light);
            second_[index] = code.sampleFacts(texels, seen, traced.distance);
        });
        context.renderer.updateTexture({light.texture}, {}, std::as_bytes(std::span(first_)));
        context.renderer.updateTexture({facts.texture}, {}, std::as_bytes(std::span(second_)));
    }

    void traceShadows(PassContext& context, const TraceJob& job, const PassTexture& shadows) override {
        rays::TracerCode code(job, solidPicture_);
        forEachTexel(shadows.shape.size, [&](const glm::ivec2& pixel, std::size_t index) {
            const auto seen = code.unpackSurface(surfaceTexelsAt(job, pixel));
            first_[index] = seen.isLit ? code.traceShadows(pixel, seen) : glm::uvec4(rays::noShadows);
        });
        context.renderer.updateTexture({shadows.texture}, {}, std::as_bytes(std::span(first_)));
    }

private:
    using Texels = std::vector<glm::uvec4>;

    static void read(PassContext& context, const PassTexture& texture, Texels& texels) {
        texels.resize(texture.texture ? std::size_t(texture.shape.size.x) * texture.shape.size.y : 0);
        if (texels.empty()) return;
        const Owned<BufferId> buffer = context.renderer.startRead(context.targetOf(texture), 0);
        context.renderer.readBuffer(buffer, std::as_writable_bytes(std::span(texels)));
    }

    [[nodiscard]] rays::TracerCode::SurfaceTexels surfaceTexelsAt(const TraceJob& job, const glm::ivec2& pixel) const {
        const std::size_t index = std::size_t(pixel.y) * job.settings.size.x + pixel.x;
        return {places_[index], lobes_[index], glass_.empty() ? glm::uvec4(0) : glass_[index]};
    }

    /// Makes room in both outputs, and visits their texels on all threads.
    template <class Visit>
    void forEachTexel(const glm::ivec2& size, const Visit& visit) {
        first_.resize(std::size_t(size.x) * size.y);
        second_.resize(first_.size());
        parallelFor(size.y, [&](std::size_t row) {
            for (int x = 0; x < size.x; ++x) visit(glm::ivec2(x, row), row * size.x + x);
        });
    }

    Texels places_, lobes_, glass_, solidPicture_;
    Texels first_, second_;
};

} // namespace

std::unique_ptr<ITracer> makeNativeTracer() {
    return std::make_unique<NativeTracer>();
}

} // namespace sheaf
