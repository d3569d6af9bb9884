#include "frame/game_effects/effect_drawer.hpp"
#include "frame/game_effects/particle_stream.hpp"
#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Blends the particles of all systems over the scene, from back to front, in one draw for each side of the panes.
class ParticlePass : public IPass {
public:
    ParticlePass(std::string_view name, PaneSide side) : name_(name), side_(side) {}

    [[nodiscard]] std::string_view name() const override { return name_; }

    void declare(PassPlan& plan) const override {
        // With none in view it runs all the same, so that its memory is still there for the next burst.
        if (!plan.hasDrawable<ParticleSystem>()) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
        if (isAnyLit(plan)) plan.drawsLit();
        bool isAnySeen = false, isAnySoft = false;
        forEachSeenSystem(plan, [&](const ParticleSystem& system, const PlacedDrawable&) {
            isAnySeen = true;
            isAnySoft |= system.style().softness > 0;
        });
        if (isAnySoft) plan.reads(EffectTexture::solidDepth);
        if (isAnySeen && seesPanes(plan)) plan.reads(EffectTexture::paneDepth);
    }

    void run(PassContext& context) override {
        // The first of the two passes sorts and sends them for both.
        auto& sent = context.deviceState<ParticleStream::Sent>();
        if (side_ == PaneSide::Behind) {
            auto& stream = context.viewState<std::optional<ParticleStream>>();
            if (!stream) stream.emplace(context.renderer);
            sent = stream->send(context);
        }
        if (sent.count == 0 || (side_ == PaneSide::Behind && !seesPanes(context))) return;

        context.begin(sceneAttachments(context));
        const DrawRange squares{.count = 4, .instanceCount = sent.count};
        const EffectDrawer::Options options{.isLit = isAnyLit(context), .addsLight = sent.addsLight, .side = side_};
        context.deviceState<EffectDrawer>().draw(context, {"particle.vert", "particle.frag"}, options,
                                                 {.geometry = sent.geometry,
                                                  .ranges = {&squares, 1},
                                                  .topology = Topology::TriangleStrip,
                                                  .instances = sent.particles},
                                                 {{"atlas", sent.atlas},
                                                  {"systemTable", sent.systems},
                                                  {"lensNearPlane", context.frame.view.lens.nearPlane}});
    }

private:
    /// In view or not, so that the program does not change as the camera turns.
    static bool isAnyLit(const FrameFacts& facts) {
        bool isLit = false;
        facts.forEachDrawable<ParticleSystem>([&](const ParticleSystem& system, const PlacedDrawable&) {
            isLit |= takesLight(system.style().lighting, facts.settings);
        });
        return isLit;
    }

    std::string_view name_;
    PaneSide side_;
};

class FarParticlePass final : public ParticlePass {
public:
    FarParticlePass() : ParticlePass("particles, sorted and behind panes", PaneSide::Behind) {}
};

class NearParticlePass final : public ParticlePass {
public:
    NearParticlePass() : ParticlePass("particles", PaneSide::InFront) {}
};

template std::shared_ptr<IPass> makePass<FarParticlePass>();
template std::shared_ptr<IPass> makePass<NearParticlePass>();

} // namespace sheaf
