#include "lettering.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::cli {
namespace {

/// In the overlay's pixels.
glm::vec2 overlaySize(const RenderSettings& settings) {
    return glm::vec2(settings.width, settings.height) / settings.pixelRatio;
}

bool hasLightBackground(const RenderSettings& settings) {
    const Background& background = settings.background;
    return background.kind == Background::Kind::Color && glm::dot(background.color, {0.21f, 0.72f, 0.07f}) > 0.3f;
}

} // namespace

Lettering::Lettering(const TextRequest& request, ResourceManager& resources) : request_(request) {
    // What the file lacks, such as a degree sign, comes from the built-in font.
    if (!request.font.empty()) font_ = Font::firstOf({resources.load<Font>(toPath(request.font)), Font::builtin()});
}

TextStyle Lettering::plateStyle(const RenderSettings& settings) const {
    const glm::vec2 picture = overlaySize(settings);
    const float fitting = std::max(12.f, std::round(std::min(picture.x, picture.y) / 40));
    return {.size = request_.size.value_or(fitting), .font = font_, .plate = {.color = {0, 0, 0, 0.85f}}};
}

void Lettering::addCaption(Overlay& overlay, const RenderSettings& settings) const {
    const glm::vec2 picture = overlaySize(settings);
    TextStyle style = plateStyle(settings);
    style.anchor = TextAnchor::Bottom;
    const glm::vec2 place(picture.x / 2, picture.y - style.size);
    // Text is not wrapped, so a long one shrinks to fit.
    const float width = measureText(request_.caption, style).x + 2 * style.size;
    style.size *= std::min(1.f, picture.x / width);
    overlay.text(request_.caption, place, style);
}

void Lettering::addLegend(Overlay& overlay, const RenderSettings& settings, const ColorCoding& coding) const {
    const std::string title = coding.legendTitle().value_or("");
    const float size = plateStyle(settings).size;
    LegendStyle style{.title = title};
    style.text.size = size;
    style.text.font = font_;
    if (hasLightBackground(settings)) {
        style.text.color = {0, 0, 0, 1};
        style.text.halo.color = {1, 1, 1, 0.8f};
    }
    const float top = 2 * size + (title.empty() ? 0 : measureText(title, style.text).y);
    const PixelArea bar{glm::round(glm::vec2(size, top)), glm::round(glm::vec2(size, 0.45f * overlaySize(settings).y))};
    overlay.legend(coding.map(), bar, style);
}

std::shared_ptr<Overlay> Lettering::overlay(const RenderSettings& settings,
                                            const std::optional<ColorCoding>& coding) const {
    const auto made = std::make_shared<Overlay>();
    if (coding && coding->legendTitle()) addLegend(*made, settings, *coding);
    if (!request_.caption.empty()) addCaption(*made, settings);
    return made->items().empty() ? nullptr : made;
}

} // namespace sheaf::cli
