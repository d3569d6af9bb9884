#include "batch/rays/native_rays.hpp"
#include "core/hot_loop.hpp"
#include "frame/tracing/tracer.hpp"

#include <sheaf/core/parallel.hpp>

#include <numeric>

namespace sheaf {
namespace rays {
namespace {

/// The tracer's GLSL, with members in place of what sheaf/tracing/on_device.glsl gives a shader.
class TracerCode : public NativeRays, public Packing {
public:
    TracerCode(const TraceJob& job, std::span<const uvec4> solidPicture)
        : NativeRays(job.scene), tracing(job.settings), job_(job), lamps_(job.lamps.entries()),
          solidPicture_(solidPicture) {
        if (job.sky) skyEntries_ = job.skyDirections->entries();
    }

    const TraceSettings tracing;
    /// For each kind of source, the sum of the squares of the light that bounces have got from it.
    vec4 answers{0};

    // In the order that GLSL needs.
    // clang-format off
#include "shaders/lighting/microfacets.glsl"
#include "shaders/tracing/seen_surface.glsl"
#include "shaders/tracing/camera.glsl"
#include "shaders/tracing/sampling.glsl"
#include "shaders/tracing/visibility.glsl"
#include "shaders/tracing/light_sources.glsl"
#include "shaders/tracing/scattering.glsl"
#include "shaders/tracing/path.glsl"
#include "shaders/tracing/asking.glsl"
#include "shaders/tracing/glass.glsl"
#include "shaders/tracing/paths.glsl"
#include "shaders/tracing/glossy_sky.glsl"
#include "shaders/tracing/departures.glsl"
#include "shaders/tracing/pixel_light.glsl"
#include "shaders/tracing/pixel_shadows.glsl"
    // clang-format on

private:
    void noteAnswer(int source, float light, float chance) {
        answers[source] += square(min(light, tracing.brightest)) / chance;
    }
    [[nodiscard]] vec4 lampEntry(int lamp, int entry) const { return lamps_[lamp * LampTable::entriesEach + entry]; }
    [[nodiscard]] uint skyEntry(int row, int column) const { return skyEntries_[row * skyDirectionsInRow + column]; }
    [[nodiscard]] uvec4 solidTexel(ivec2 pixel) const { return solidPicture_[pixel.y * tracing.size.x + pixel.x]; }

    /// As in sheaf/lighting/environment_map.glsl.
    [[nodiscard]] vec3 environmentRadiance(vec3 direction, float roughness) const {
        if (!job_.sky) return vec3(0);
        const std::vector<CubeMap>& levels = job_.sky->levels;
        const float level = static_cast<float>(levels.size() - 1) * roughness * (2 - roughness);
        const vec2 turn = tracing.skyTurn;
        const vec3 inMap(turn.x * direction.x - turn.y * direction.z, direction.y,
                         turn.y * direction.x + turn.x * direction.z);
        const auto sharper = static_cast<std::size_t>(level);
        vec3 light = levels[sharper].sample(inMap);
        if (const float blend = fract(level); blend > 0) light = mix(light, levels[sharper + 1].sample(inMap), blend);
        return light * job_.skyIntensity;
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

    glm::vec4 traceLight(PassContext& context, const TraceJob& job, const PassTexture& light,
                         const PassTexture& facts) override {
        const glm::vec4 answers = forEachTexel(job, light.shape.size,
                                               [&](rays::TracerCode& code, const glm::ivec2& texel, std::size_t index) {
                                                   const auto texels = surfaceTexelsAt(job, code.tracedPixel(texel));
                                                   const auto seen = code.unpackSurface(texels);
                                                   const auto traced = code.tracePixel(texel, seen);
                                                   first_[index] = code.packLight(traced.light);
                                                   second_[index] = code.sampleFacts(texels, seen, traced.distance);
                                               });
        context.renderer.updateTexture({light.texture}, {}, std::as_bytes(std::span(first_)));
        context.renderer.updateTexture({facts.texture}, {}, std::as_bytes(std::span(second_)));

        // A source that is seldom seen, as the sun is in a closed room, is seldom worth a ray.
        const float most = std::max({answers.x, answers.y, answers.z, answers.w});
        return most > 0 ? glm::clamp(4.f * glm::sqrt(answers / most), 1.f / 16, 1.f) : glm::vec4(1);
    }

    void traceShadows(PassContext& context, const TraceJob& job, const PassTexture& shadows) override {
        forEachTexel(job, shadows.shape.size, [&](rays::TracerCode& code, const glm::ivec2& pixel, std::size_t index) {
            const auto seen = code.unpackSurface(surfaceTexelsAt(job, pixel));
            first_[index] = seen.isLit ? code.traceShadows(pixel, seen) : glm::uvec4(code.noShadows);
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

    /// Makes room in both outputs, visits their texels on all threads, and returns the sum of `TracerCode::answers`.
    template <class Visit>
    glm::vec4 forEachTexel(const TraceJob& job, const glm::ivec2& size, const Visit& visit) {
        first_.resize(std::size_t(size.x) * size.y);
        second_.resize(first_.size());
        answers_.resize(size.y);
        parallelFor(size.y, [&](std::size_t row) {
            answers_[row] = hotLoop([&] {
                rays::TracerCode code(job, solidPicture_);
                for (int x = 0; x < size.x; ++x) visit(code, glm::ivec2(x, row), row * size.x + x);
                return code.answers;
            });
        });
        return std::accumulate(answers_.begin(), answers_.end(), glm::vec4(0));
    }

    Texels places_, lobes_, glass_, solidPicture_;
    Texels first_, second_;
    /// By row, so that their sum is the same on any number of threads.
    std::vector<glm::vec4> answers_;
};

} // namespace

std::unique_ptr<ITracer> makeNativeTracer() {
    return std::make_unique<NativeTracer>();
}

} // namespace sheaf
