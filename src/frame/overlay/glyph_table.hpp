#pragma once

#include "batch/storage/table_texture.hpp"

#include <sheaf/resource/font.hpp>

#include <map>
#include <unordered_map>

namespace sheaf {

/// The curves of the glyphs that have been drawn, as sheaf/overlay/glyph.glsl reads them.
class GlyphTable {
public:
    struct Glyph {
        /// Its entries in the table. A space has none.
        std::size_t first = 0, end = 0;
        /// The bottom left and top right corners around its curves.
        glm::vec4 box{0};
        float penRadius = 0;
    };
    /// Those of one font.
    using Glyphs = std::unordered_map<GlyphId, Glyph>;

    explicit GlyphTable(IRenderer& renderer) : table_(renderer) {}

    /// Forgets everything if a font has gone or the table is large. Nothing that was found before may be drawn after
    /// it.
    void makeRoom();
    [[nodiscard]] Glyphs& glyphsOf(const std::shared_ptr<const Font>& font) { return fonts_[font]; }
    /// Adds the glyph if it is new. `known` is from `glyphsOf` the same font.
    [[nodiscard]] const Glyph& find(Glyphs& known, const Font& font, GlyphId id) {
        const auto found = known.find(id);
        return found != known.end() ? found->second : known.emplace(id, add(font.shape(id))).first->second;
    }
    [[nodiscard]] SampledTexture upload() { return table_.upload(); }

private:
    Glyph add(const GlyphShape& shape);

    TableTexture table_;
    std::size_t used_ = 0;
    std::map<std::weak_ptr<const Font>, Glyphs, std::owner_less<>> fonts_;
};

} // namespace sheaf
