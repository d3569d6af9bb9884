#include "frame/environment/environment_cache.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/defines.hpp"
#include "frame/tracing/light_memory.hpp"
#include "frame/tracing/trace_job.hpp"

#include <sheaf/gpu/uniform_block.hpp>

#include <cmath>

namespace sheaf {

/// Traces the light that arrives at the nearest surfaces of one layer, for the lit shaders that draw them next.
///
///     surfaces.frag -+-> light.frag -> history.frag -> filter.frag, several times -> tracedLight
///                    +-> shadows.frag ---------------------------------------------> tracedShadows
class TracingPass : public IPass {
public:
    struct Layer {
        std::string_view name;
        Queue firstQueue, lastQueue;
        /// What it keeps for the next step.
        TextureName gathered, summary;
    };

    explicit TracingPass(const Layer& layer) : layer_(layer) {}

    [[nodiscard]] std::string_view name() const override { return layer_.name; }

    void declare(PassPlan& plan) const override {
        if (!plan.choices.tracesPaths() && !tracesShadows(plan)) return;
        if (isSolid()) {
            plan.creates(depth, {TextureFormat::Depth32Float});
            plan.creates(solidPlaces, bits);
        } else if (plan.visible.has(layer_.firstQueue)) {
            plan.changes(depth);
        } else {
            return;
        }
        if (isThroughGlass(plan)) {
            plan.reads(solidPlaces);
            plan.reads(FrameTexture::color);
            if (plan.has(BuiltinTexture::exactBelow)) plan.reads(BuiltinTexture::exactBelow);
        }
        if (plan.choices.tracesPaths()) {
            plan.keeps(layer_.gathered, bits);
            plan.keeps(layer_.summary, bits);
            plan.creates(tracedLight, bits);
        }
        if (tracesShadows(plan)) plan.creates(tracedShadows, bits);
        // It does not light the surfaces, but reads the table of their reflections.
        plan.drawsLit();
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        auto& memory = context.viewState<LightMemory>();
        TraceJob job = prepareTraceJob(context, memory.stepsTraced());
        job.settings.askChances = context.finishes && context.step.number == 0 ? glm::vec4(1) : memory.askChances;
        const bool needsShadows = tracesShadows(context) && job.lamps.count() > 0 && context.isNeeded(tracedShadows);
        auto& block = context.viewState<UniformBlock<rays::TraceSettings>>();
        context.setUniform({"SheafTracing", block.send(context.renderer, job.settings)});
        drawSurfaces(context, job);

        ITracer& tracer = tracerOf(context);
        tracer.begin(context, job);
        if (needsShadows) tracer.traceShadows(context, job, context.output(tracedShadows));
        if (context.choices.tracesPaths()) {
            gather(context, job, memory);
            if (context.isNeeded(tracedLight)) filter(context);
        }
        if (isSolid()) tellShading(context, job, needsShadows);
    }

private:
    static constexpr TextureName depth{"sheafTracedDepth"}, solidPlaces{"sheafSolidPlaces"};
    static constexpr TextureName tracedLight{"tracedLight"}, tracedShadows{"tracedShadows"};
    static constexpr TextureShape bits{TextureFormat::Rgba32UInt};

    [[nodiscard]] bool isSolid() const { return layer_.firstQueue == Queue::Opaque; }
    [[nodiscard]] bool isThroughGlass(const FrameFacts& facts) const {
        return layer_.firstQueue == Queue::Transmissive && facts.choices.refraction;
    }
    static bool tracesShadows(const FrameFacts& facts) {
        const RenderSettings& settings = facts.settings;
        return facts.choices.shadows == ShadowMethod::Traced && settings.shadows.enabled &&
               (!facts.frame.lights.empty() || mayHaveSun(settings.environment));
    }

    /// Gives the job its textures.
    void drawSurfaces(PassContext& context, TraceJob& job) {
        job.places = isSolid() ? context.output(solidPlaces) : context.scratch(bits);
        job.lobes = context.scratch(bits);
        if (isThroughGlass(context)) {
            job.glass = context.scratch(bits);
            job.solidPicture = context.scratch(bits);
            context.fill(job.solidPicture, {"sheaf/tracing/solid_picture.frag", tracingDefines(job)},
                         {{"source", pictureWithoutHoles(context)}});
        }
        context.trackMotion();
        context.begin({.colors = {job.places, job.lobes, job.glass},
                       .depth = context.output(depth),
                       .clearColor = glm::vec4(0),
                       .clearDepth = isSolid() ? std::optional(0.f) : std::nullopt});
        if (layer_.firstQueue == Queue::Blended) {
            // A pixel has one record for all its blended layers, so a dense one wins over a faint one in front of it.
            drawLayer(context, 0.01f);
            drawLayer(context, 0.5f);
        } else {
            drawLayer(context, -1);
        }

        context.setUniform({"seenPlaces", job.places});
        context.setUniform({"seenLobes", job.lobes});
        if (job.glass.texture) context.setUniform({"seenGlass", job.glass});
    }

    void drawLayer(PassContext& context, float leastAlpha) {
        context.setUniform({"leastAlpha", leastAlpha});
        DrawPass pass = context.scenePass(DrawPass::Kind::Prepass);
        defines_.clear();
        defines_.append(pass.defines);
        if (isThroughGlass(context)) defines_.add("TRACED_REFRACTION");
        pass.defines = defines_.text();
        if (!surfaceCode_) surfaceCode_ = std::make_shared<Shader>(Shader::builtin("sheaf/tracing/surfaces.frag"));
        pass.fragment = surfaceCode_;
        pass.firstQueue = layer_.firstQueue;
        pass.lastQueue = layer_.lastQueue;
        pass.writeDepth = layer_.firstQueue != Queue::Blended;
        context.drawScene(pass);
    }

    void gather(PassContext& context, const TraceJob& job, LightMemory& memory) const {
        const int stride = job.settings.stride;
        const TextureShape sampled{bits.format, (context.size + stride - 1) / stride};
        const PassTexture light = context.scratch(sampled), facts = context.scratch(sampled);
        memory.askChances = tracerOf(context).traceLight(context, job, light, facts);

        const std::optional<PassTexture> earlierLight = context.previous(layer_.gathered);
        const std::optional<PassTexture> earlierSummary = context.previous(layer_.summary);
        memory.advance(context, job, earlierLight && earlierSummary);
        context.begin({.colors = {context.output(layer_.gathered), context.output(layer_.summary)},
                       .loadColor = Contents::Discard});
        context.drawScreen({"sheaf/tracing/history.frag", tracingDefines(job)},
                           {{"sampledLight", light},
                            {"sampledFacts", facts},
                            {"earlierLight", earlierLight.value_or(light)},
                            {"earlierSummary", earlierSummary.value_or(light)}});
    }

    void filter(PassContext& context) const {
        constexpr int rounds = 5;
        // In a moving picture grain shows more than in an average, and its measure is less sure.
        const bool isStill = context.step.average == RefinementStep::Average::Adds;
        context.setUniform({"tolerance", isStill ? stillTolerance(context.stillFrames) : 2.5});
        context.setUniform({"leastBlur", isStill ? 6 : 1.5});
        const std::array lights{context.output(tracedLight), context.scratch(bits)};
        const std::array summaries{context.scratch(bits), context.scratch(bits)};
        PassTexture light = context.output(layer_.gathered), summary = context.output(layer_.summary);
        for (int round = 0; round < rounds; ++round) {
            const std::size_t turn = (rounds - 1 - round) % 2;
            context.begin({.colors = {lights[turn], summaries[turn]}, .loadColor = Contents::Discard});
            context.drawScreen({"sheaf/tracing/filter.frag", "#define OWN_OUTPUTS\n"},
                               {{"noisyLight", light}, {"summaries", summary}, {"reach", 1 << round}});
            light = lights[turn];
            summary = summaries[turn];
        }
    }

    /// A pixel remembers only some 64 steps, but the average goes on, so that the blur can vanish with the grain.
    static double stillTolerance(int steps) { return 1.4 / std::sqrt(std::max(steps / 64.0, 1.0)); }

    static void tellShading(PassContext& context, const TraceJob& job, bool hasShadows) {
        if (hasShadows) context.defineForShading("TRACED_SHADOWS");
        if (!context.choices.tracesPaths()) return;
        context.feedShading({"tracedUnit", job.settings.unit});
        context.defineForShading("TRACED_LIGHT");
        if (context.choices.indirectLight) context.defineForShading("TRACED_INDIRECT_LIGHT");
        if (context.choices.refraction) context.defineForShading("TRACED_REFRACTION");
    }

    Layer layer_;
    std::shared_ptr<const Shader> surfaceCode_;
    Defines defines_;
};

/// Shadow catchers count as solid, since nothing lies below them.
class SolidTracingPass final : public TracingPass {
public:
    SolidTracingPass()
        : TracingPass(
              {"tracing", Queue::Opaque, Queue::Underlay, BuiltinTexture::gatheredLight, {"sheafLightSummary"}}) {}
};

class GlassTracingPass final : public TracingPass {
public:
    GlassTracingPass()
        : TracingPass(
              {"tracing glass", Queue::Transmissive, Queue::Transmissive, {"sheafGlassLight"}, {"sheafGlassSummary"}}) {
    }
};

class BlendedTracingPass final : public TracingPass {
public:
    BlendedTracingPass()
        : TracingPass(
              {"tracing see-through", Queue::Blended, Queue::Blended, {"sheafBlendedLight"}, {"sheafBlendedSummary"}}) {
    }
};

template std::shared_ptr<IPass> makePass<SolidTracingPass>();
template std::shared_ptr<IPass> makePass<GlassTracingPass>();
template std::shared_ptr<IPass> makePass<BlendedTracingPass>();

} // namespace sheaf
