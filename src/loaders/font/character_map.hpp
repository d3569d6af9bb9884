#pragma once

#include "loaders/font/font_bytes.hpp"

#include <sheaf/resource/font.hpp>

#include <unordered_map>

namespace sheaf {

using CharacterMap = std::unordered_map<char32_t, GlyphId>;

/// From the table `cmap`. Characters whose glyph the font lacks are left out.
[[nodiscard]] CharacterMap readCharacterMap(FontBytes table, GlyphId glyphCount);

} // namespace sheaf
