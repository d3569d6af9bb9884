#pragma once

#include "color_coding.hpp"

#include <sheaf/frame/overlay.hpp>

namespace sheaf::cli {

/// Lays out the text in a picture, in proportion to the picture's size.
class Lettering {
public:
    /// Loads the font.
    Lettering(const TextRequest& request, ResourceManager& resources);

    /// White on a dark plate, for captions and notes.
    [[nodiscard]] TextStyle plateStyle(const RenderSettings& settings) const;
    /// The caption and the legend. Null if there is neither.
    [[nodiscard]] std::shared_ptr<Overlay> overlay(const RenderSettings& settings,
                                                   const std::optional<ColorCoding>& coding) const;

private:
    void addCaption(Overlay& overlay, const RenderSettings& settings) const;
    void addLegend(Overlay& overlay, const RenderSettings& settings, const ColorCoding& coding) const;

    const TextRequest& request_;
    std::shared_ptr<const Font> font_;
};

} // namespace sheaf::cli
