#include "batch/programs/gpu_instance.hpp"
#include "core/text.hpp"
#include "frame/game_effects/effect_facts.hpp"
#include "frame/game_effects/image_atlas.hpp"
#include "frame/lighting/cell_grid.hpp"
#include "frame/passes/builtin_pass.hpp"

#include <sheaf/resource/decal.hpp>

#include <glm/matrix.hpp>

namespace sheaf {

/// Gets the decals ready for sheaf/game_effects/decals.glsl, with which solid surfaces paint themselves before they are
/// lit. So decals add no draw, fit every sample of an edge, and have their surface's bumps, shadows and reflections.
class DecalPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "decals"; }

    void declare(PassPlan& plan) const override {
        // It feeds unlit surfaces too, which do not say that they need it.
        if (plan.settings.outputs.color != ColorOutput::None && plan.hasDrawable<Decal>()) plan.runsAlways();
    }

    void run(PassContext& context) override {
        auto& state = context.viewState<std::optional<State>>();
        if (!state) state.emplace(context.renderer);
        findVisible(context, *state);
        if (const SampledTexture atlas = state->atlas.update(context); atlas.texture) {
            context.feedShading({"decalAtlas", atlas});
            context.defineForSurfaces("DECAL_IMAGES");
        }

        std::size_t next = state->cells.arrange(context.camera);
        state->decalEntries.clear();
        for (const Visible& visible : state->visible) {
            state->decalEntries.push_back(static_cast<float>(next));
            write(state->table.edit(next, entriesPerDecal), visible, state->atlas);
            next += entriesPerDecal;
        }
        state->cells.write(state->table, state->decalEntries, next);

        context.feedShading({"decalTable", state->table.upload()});
        context.feedShading({"decalCellCounts", state->cells.counts()});
        context.feedShading({"decalDepthTerms", state->cells.depthTerms()});
        context.defineForSurfaces("DECALS_UP_TO_MAPS",
                                  context.renderer.capabilities().maxSamplers - samplersBesideMaps);
    }

private:
    static constexpr std::size_t entriesPerDecal = 8;
    /// A solid surface has the frame's seven, less the scene's colour that only glass reads, and this pass's two.
    static constexpr int samplersBesideMaps = 8;

    struct Visible {
        const DecalStyle* style;
        glm::vec4 tint;
        /// The edges of its box, and its centre relative to the camera.
        glm::dmat3 edges;
        glm::dvec3 center;
    };
    struct State {
        explicit State(IRenderer& renderer) : table(renderer) {}

        std::vector<Visible> visible;
        ImageAtlas atlas;
        CellGrid cells;
        TableTexture table;
        std::vector<float> decalEntries;
    };

    static void findVisible(const FrameFacts& facts, State& state) {
        const Viewpoint view = facts.camera.viewpoint(facts.camera.position);
        state.visible.clear();
        state.cells.clear();
        facts.forEachDrawable<Decal>([&](const Decal& decal, const PlacedDrawable& placed) {
            const DecalStyle& style = decal.style();
            state.atlas.want(style.image);
            glm::dmat3 edges = placed.transform.basis;
            for (int axis = 0; axis < 3; ++axis) edges[axis] *= style.size[axis];
            if (glm::determinant(edges) == 0 || !mayBeSeen(placed, view)) return;
            if (state.visible.size() == Decal::mostInView)
                fail(ErrorCode::LimitExceeded, "more than ", Decal::mostInView, " decals are in view");
            state.visible.push_back({&style, placed.tint, edges, placed.transform.translation - view.origin});
            addToCells(facts, placed.transform.translation, edges, state.cells);
        });
    }

    static void addToCells(const FrameFacts& facts, const glm::dvec3& center, const glm::dmat3& edges,
                           CellGrid& cells) {
        const Frustum& camera = facts.camera;
        glm::dvec3 extent(0);
        for (int axis = 0; axis < 3; ++axis) extent += glm::abs(edges[axis] * glm::dmat3(camera.orientation)) / 2.0;
        // Smooth edges and jitter each reach a pixel further.
        const double farthest = camera.isPerspective ? glm::distance(center, camera.position) + extent.z : 1;
        extent += 2 * farthest * (camera.high.y - camera.low.y) / facts.size.y;
        cells.add(camera, center, glm::length(extent), extent);
    }

    static void write(std::span<glm::vec4> entries, const Visible& decal, const ImageAtlas& atlas) {
        const DecalStyle& style = *decal.style;
        const glm::dmat3 rows = glm::transpose(glm::inverse(decal.edges));
        for (int axis = 0; axis < 3; ++axis) entries[axis] = {rows[axis], -glm::dot(rows[axis], decal.center)};
        entries[3] = {glm::normalize(decal.edges[2]), GpuInstance::layerGroupsOf(style.receivers)};
        entries[4] = style.color * decal.tint;
        entries[5] = atlas.placeOf(style.image.get());
        entries[6] = {style.roughness.value_or(-1), style.metallic, style.glow, 0};
        const float fullCosine = std::cos(glm::radians(style.fadeDegrees));
        const float goneCosine = std::cos(glm::radians(style.limitDegrees));
        entries[7] = {std::min(goneCosine, fullCosine - 1e-3f), fullCosine, 0, 0};
    }
};

template std::shared_ptr<IPass> makePass<DecalPass>();

} // namespace sheaf
