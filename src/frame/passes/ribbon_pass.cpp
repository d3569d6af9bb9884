#include "frame/game_effects/effect_drawer.hpp"
#include "frame/game_effects/image_atlas.hpp"
#include "frame/game_effects/ribbon_copy.hpp"
#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Blends the ribbons of one kind over the scene, in the order given, with a draw for each.
class RibbonPass : public IPass {
public:
    RibbonPass(std::string_view name, RibbonKind kind, PaneSide side) : name_(name), kind_(kind), side_(side) {}

    [[nodiscard]] std::string_view name() const override { return name_; }

    void declare(PassPlan& plan) const override {
        const bool isDivided = kind_ == RibbonKind::Trail && seesPanes(plan);
        if (side_ == PaneSide::Behind && !isDivided) return;
        bool hasAny = false, isAnyLit = false;
        forEachRibbon(plan, [&](const Ribbon& ribbon, const PlacedDrawable&) {
            hasAny = true;
            isAnyLit |= takesLight(ribbon.style().lighting, plan.settings);
        });
        if (!hasAny) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
        if (isAnyLit) plan.drawsLit();
        if (isDivided) plan.reads(EffectTexture::paneDepth);
    }

    void run(PassContext& context) override {
        auto& state = context.viewState<State>();
        if (state.geometry.empty()) state.geometry = context.renderer.createGeometry({});
        std::erase_if(state.copies, [](const auto& entry) { return entry.first.expired(); });

        // All is sent before the first draw, which a device would otherwise have to wait for.
        const Viewpoint view = context.camera.viewpoint(context.camera.position);
        state.visible.clear();
        forEachRibbon(context, [&](const Ribbon& ribbon, const PlacedDrawable& placed) {
            state.atlas.want(ribbon.style().image);
            if (ribbon.size() < 2 || !mayBeSeen(placed, view)) return;
            RibbonCopy& copy = state.copies.try_emplace(placed.drawable, context.renderer, ribbon).first->second;
            state.visible.push_back({&ribbon, &placed, copy.update(ribbon)});
        });
        context.setUniform({"atlas", state.atlas.update(context)});
        if (state.visible.empty()) return;

        context.begin(sceneAttachments(context));
        for (const Visible& visible : state.visible) draw(context, state, visible);
    }

private:
    static constexpr EffectDrawer::Shaders markShaders{"ribbon.vert", "mark.frag", "#define MARK\n"};
    static constexpr EffectDrawer::Shaders trailShaders{"ribbon.vert", "trail.frag"};

    struct Visible {
        const Ribbon* ribbon;
        const PlacedDrawable* placed;
        SampledTexture points;
    };
    struct State {
        std::map<std::weak_ptr<const Drawable>, RibbonCopy, std::owner_less<>> copies;
        std::vector<Visible> visible;
        ImageAtlas atlas;
        /// It has no buffers: vertices find their points by their numbers.
        Owned<GeometryId> geometry;
    };

    template <class Visit>
    void forEachRibbon(const FrameFacts& facts, const Visit& visit) const {
        facts.forEachDrawable<Ribbon>([&](const Ribbon& ribbon, const PlacedDrawable& placed) {
            if (ribbon.style().kind == kind_) visit(ribbon, placed);
        });
    }

    void draw(PassContext& context, const State& state, const Visible& visible) const {
        const Ribbon& ribbon = *visible.ribbon;
        const RibbonStyle& style = ribbon.style();
        const Transform& transform = visible.placed->transform;
        // Positions are most precise near the newest point, which is where cameras look.
        const glm::dvec3 homeCell = RibbonCopy::cellOf(ribbon.entry(ribbon.end() - 1).point.position);
        const glm::dvec3 home = transform.apply(homeCell * RibbonCopy::cellSize) - context.camera.position;

        const DrawRange pieces{.count = static_cast<std::uint32_t>(6 * (ribbon.size() - 1))};
        const EffectDrawer::Options options{.isLit = takesLight(style.lighting, context.settings),
                                            .addsLight = style.lighting == Lighting::Additive,
                                            .side = side_};
        context.deviceState<EffectDrawer>().draw(
            context, kind_ == RibbonKind::Mark ? markShaders : trailShaders, options,
            {.geometry = state.geometry, .ranges = {&pieces, 1}},
            {{"pointTable", visible.points},
             {"ring", glm::ivec3(ribbon.first() % style.mostPoints, ribbon.size(), style.mostPoints)},
             {"homeCell", glm::dvec4(homeCell, RibbonCopy::cellSize)},
             {"home", home},
             {"basis", transform.basis},
             {"tint", visible.placed->tint},
             {"ageing", glm::dvec3(ribbon.time(), style.life, style.fade)},
             {"imagePlace", state.atlas.placeOf(style.image.get())},
             {"imageLength", style.imageLength},
             {"softness", style.softness},
             {"roughness", style.roughness},
             {"isAdditive", options.addsLight}});
    }

    std::string_view name_;
    RibbonKind kind_;
    PaneSide side_;
};

/// Marks lie on solid surfaces, so they all come before the panes.
class MarkPass final : public RibbonPass {
public:
    MarkPass() : RibbonPass("marks", RibbonKind::Mark, PaneSide::InFront) {}
};

class FarTrailPass final : public RibbonPass {
public:
    FarTrailPass() : RibbonPass("trails behind panes", RibbonKind::Trail, PaneSide::Behind) {}
};

class NearTrailPass final : public RibbonPass {
public:
    NearTrailPass() : RibbonPass("trails", RibbonKind::Trail, PaneSide::InFront) {}
};

template std::shared_ptr<IPass> makePass<MarkPass>();
template std::shared_ptr<IPass> makePass<FarTrailPass>();
template std::shared_ptr<IPass> makePass<NearTrailPass>();

} // namespace sheaf
