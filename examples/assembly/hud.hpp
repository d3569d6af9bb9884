// What lies on top of the picture.
#pragma once

#include <sheaf/frame/overlay.hpp>
#include <sheaf/frame/picking.hpp>

namespace assembly {

struct Hud {
    glm::ivec2 size{0}; ///< Of the picture, in its own pixels.
    float pixelRatio = 1;
    std::string_view hovered; ///< The name of the part under the pointer.
    std::size_t selected = 0;
    const sheaf::ColorMap* stress = nullptr; ///< Null hides the legend.
    std::optional<sheaf::SelectionBox> rubberBand;
};

/// Replaces what `overlay` holds.
void drawHud(sheaf::Overlay& overlay, const Hud& hud);

} // namespace assembly
