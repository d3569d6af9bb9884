#include <sheaf/frame/overlay.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {

void Overlay::legend(const ColorMap& map, const PixelArea& bar, const LegendStyle& style) {
    // These throw for whatever is out of range, before anything is added.
    Overlay().rectangle(bar);
    const glm::vec2 lineSize = measureText("0", style.text);
    const float roomForTicks = bar.size.y / std::max(1.6f * lineSize.y, 1.f);
    const std::vector<LegendTick> ticks = map.ticks(static_cast<int>(std::clamp(roomForTicks + 1, 2.f, 13.f)));

    // Each stripe reaches under the next, so that no seam shows between them.
    const int stripes = map.bands > 0 ? map.bands : static_cast<int>(std::clamp(std::ceil(bar.size.y), 1.f, 512.f));
    const float height = bar.size.y / static_cast<float>(stripes);
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const float top = height * static_cast<float>(stripe);
        const double value = glm::mix(map.high, map.low, (stripe + 0.5) / stripes);
        rectangle({bar.corner + glm::vec2(0, top), {bar.size.x, std::min(height + 1, bar.size.y - top)}},
                  {.color = map.colorAt(value)});
    }

    const float gap = 0.35f * style.text.size;
    TextStyle numbers = style.text;
    numbers.anchor = TextAnchor::Left;
    for (const LegendTick& tick : ticks) {
        const glm::vec2 place = bar.corner + bar.size * glm::vec2(1, 1 - tick.place);
        rectangle({{place.x, std::round(place.y - 0.5f)}, {gap, 1}}, {.color = numbers.color});
        text(tick.text, place + glm::vec2(2 * gap, 0), numbers);
    }
    numbers.anchor = TextAnchor::BottomLeft;
    if (!style.title.empty()) text(style.title, bar.corner - glm::vec2(0, lineSize.y / 2 + gap), numbers);
}

} // namespace sheaf
