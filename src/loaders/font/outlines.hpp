#pragma once

#include "loaders/font/font_bytes.hpp"

#include <sheaf/resource/font.hpp>

namespace sheaf {

/// The shapes of a font's glyphs, decoded when they are asked for. The file's bytes must outlive it.
class IGlyphOutlines {
public:
    virtual ~IGlyphOutlines() = default;
    /// In ems. It throws if the glyph is damaged.
    [[nodiscard]] virtual GlyphShape decode(GlyphId glyph, FontEffort& effort) const = 0;
};

/// From the tables `loca` and `glyf`. `unit` is the font's, in ems.
[[nodiscard]] std::unique_ptr<IGlyphOutlines> readTrueTypeOutlines(FontBytes locations, bool hasLongLocations,
                                                                   FontBytes glyphs, float unit);
/// From the table `CFF `.
[[nodiscard]] std::unique_ptr<IGlyphOutlines> readCffOutlines(FontBytes table, float unit);

} // namespace sheaf
