#pragma once

#include "frame/overlay/glyph_table.hpp"
#include "frame/overlay/screen_quad.hpp"

#include <sheaf/frame/overlay.hpp>
#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Text that has been laid out.
struct SetText {
    std::span<const PlacedGlyph> glyphs;
    const TextBox& box;
    const TextStyle& style;
};

/// Collects text, shapes, lines and sprites as quads, and draws them in order. Only a sprite from another array of
/// textures than the last starts another draw. Pixels are the frame's own, from its bottom left.
class QuadBatch {
public:
    /// The device's one batch, emptied.
    [[nodiscard]] static QuadBatch& start(const PassContext& context);

    /// For all that is added from now on. `tint` multiplies its colours.
    void setLook(const glm::vec4& tint, const QuadHiding& hiding);

    /// `plane` is in ems.
    void addText(const SetText& text, const QuadPlane& plane);
    /// Upright, with ems of `size` pixels. It is moved by up to half a pixel, so that its baselines are sharp.
    void addText(const SetText& text, const glm::vec2& anchor, float size);
    /// `box` and the style's lengths are in the plane's units. The style's rotation is left to the plane.
    void addShape(const QuadPlane& plane, const glm::vec4& box, const ShapeStyle& style);
    /// No neighbours among `points` may be equal.
    void addLine(std::span<const glm::vec2> points, const LineStyle& style);
    /// Around the origin of `plane`, which is in pixels. The style's rotation is left to that.
    void addSprite(const QuadPlane& plane, const glm::vec2& size, const Image& image, const ImageLayer& layer,
                   const SpriteStyle& style);

    /// On top of the colour, with the pass's uniforms. `defines` choose the program.
    void draw(PassContext& context, std::string_view defines);

private:
    /// The quads from `first` on, up to the next run.
    struct Run {
        std::size_t first = 0;
        TextureId images;
    };

    [[nodiscard]] glm::vec4 stored(const glm::vec4& color) const;
    /// `pixelsInAnEm` is 0 for text that is not fitted to pixels.
    void addLayers(const SetText& text, const QuadPlane& plane, float pixelsInAnEm);
    void addGlyphs(const SetText& text, const QuadPlane& plane, float pixelsInAnEm, const glm::vec4& color,
                   float growth);
    [[nodiscard]] ProgramId programFor(IRenderer& renderer, std::string_view defines);

    std::vector<ScreenQuad> quads_;
    std::vector<Run> runs_;
    glm::vec4 tint_{1};
    QuadHiding hiding_;

    std::optional<GlyphTable> glyphs_;
    Owned<BufferId> instances_;
    Owned<GeometryId> geometry_;
    std::map<std::string, Owned<ProgramId>, std::less<>> programs_;
    std::vector<Uniform> uniforms_;
};

} // namespace sheaf
