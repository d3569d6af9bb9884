#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/overview.hpp"

namespace sheaf {

/// Blurs the picture with a sharp core and a wide skirt, to the same total brightness.
///
/// A tile makes its own part of the finer levels of the whole picture's pyramid, and takes the rest from the overview.
class BloomPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "bloom"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.bloom == 0) return;
        plan.reads(FrameTexture::color);
        if (plan.has(BuiltinTexture::excessLight)) plan.reads(BuiltinTexture::excessLight);
        plan.creates(BuiltinTexture::bloom, {plan.shapeOf(FrameTexture::color).format, halved(plan.size, 1)});
    }

    void run(PassContext& context) override {
        const WholePicture& whole = context.whole;
        const Level picture{context.input(FrameTexture::color), glm::dvec2(whole.corner) / glm::dvec2(whole.size),
                            glm::dvec2(context.size) / glm::dvec2(whole.size)};
        std::array<Level, mostLevels> levels{{{context.output(BuiltinTexture::bloom), picture.corner, picture.extent}}};
        blur(context, picture, levels[0],
             context.hasInput(BuiltinTexture::excessLight) ? "#define EXCESS_LIGHT\n" : "");

        // The pyramid ends at a fixed size, so the glow covers the same share of any picture.
        const auto hasSmallerLevel = [&](int level) {
            constexpr int smallestSide = 16;
            const glm::ivec2 size = halved(whole.size, level + 1);
            return std::min(size.x, size.y) >= smallestSide;
        };
        const std::optional<PassTexture> overview = keptFromOverview(context);
        const int ownLevels = overview ? std::min(whole.overviewHalvings, mostBloomLevelsInTile) : mostLevels;
        int last = 0;
        for (; hasSmallerLevel(last) && last + 1 < ownLevels; ++last) {
            levels[last + 1] = levelAround(context, picture, halved(whole.size, last + 2));
            blur(context, levels[last], levels[last + 1], "");
        }
        if (overview && hasSmallerLevel(last)) blendInto(context, {*overview}, levels[last]);
        for (; last > 0; --last) blendInto(context, levels[last], levels[last - 1]);
        keepForTiles(context, levels[0].texture);
    }

private:
    static constexpr int mostLevels = 16;
    static constexpr std::string_view file = "sheaf/screen/bloom.frag";

    /// A texture, and what it covers of the whole picture, which runs from 0 to 1.
    struct Level {
        PassTexture texture;
        glm::dvec2 corner{0}, extent{1};
    };

    /// The texels under `tile`, of a level that has `size` in the whole picture.
    static Level levelAround(const PassContext& context, const Level& tile, const glm::dvec2& size) {
        const glm::dvec2 texels = glm::min(glm::ceil(tile.extent * size) + 1.0, size);
        const glm::dvec2 first = glm::clamp(glm::floor(tile.corner * size), glm::dvec2(0), size - texels);
        return {context.scratch({tile.texture.shape.format, texels}), first / size, texels / size};
    }

    /// The scale and the offset from places in one to those in the other.
    static glm::vec4 placeIn(const Level& source, const Level& drawn) {
        return glm::dvec4(drawn.extent / source.extent, (drawn.corner - source.corner) / source.extent);
    }

    static void blur(PassContext& context, const Level& from, const Level& to, std::string_view defines) {
        context.fill(to.texture, {file, defines}, {{"source", from.texture}, {"toSource", placeIn(from, to)}});
    }

    static void blendInto(PassContext& context, const Level& from, const Level& to) {
        context.fill(to.texture, {file, "#define UPWARDS\n"},
                     {{"source", from.texture}, {"toSource", placeIn(from, to)}, {"weight", 0.7}}, BlendMode::Alpha);
    }
};

template std::shared_ptr<IPass> makePass<BloomPass>();

} // namespace sheaf
