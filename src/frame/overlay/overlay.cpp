#include <sheaf/frame/overlay.hpp>

#include "resource/text/style_checks.hpp"

#include <array>
#include <iterator>

namespace sheaf {
namespace {

void validatePixelArea(const PixelArea& area) {
    requireRange("an area's corner", area.corner);
    requireRange("an area's size", area.size, 0);
}

} // namespace

void Overlay::clear() {
    items_.clear();
    glyphs_.clear();
    points_.clear();
}

void Overlay::text(std::string_view text, const glm::vec2& place, const TextStyle& style) {
    requireRange("a text's place", place);
    const std::size_t first = glyphs_.size();
    const TextBox box = layOutText(text, style, glyphs_);
    items_.emplace_back(Text{place, style, box, first, glyphs_.size() - first});
}

void Overlay::sprite(std::shared_ptr<const Image> image, const PixelArea& area, const SpriteStyle& style) {
    if (!image) fail(ErrorCode::InvalidArgument, "a sprite needs an image");
    validatePixelArea(area);
    requireRange("a sprite's tint", style.tint, 0);
    requireRange("a sprite's cornerRadius", style.cornerRadius, 0);
    requireRange("a sprite's rotationDegrees", style.rotationDegrees);
    if (style.source) validatePixelArea(*style.source);
    items_.emplace_back(Sprite{std::move(image), area, style});
}

void Overlay::rectangle(const PixelArea& area, const ShapeStyle& style) {
    validatePixelArea(area);
    requireRange("a shape's color", style.color, 0);
    requireRange("a shape's endColor", style.endColor.value_or(style.color), 0);
    requireRange("a shape's gradientDegrees", style.gradientDegrees);
    requireRange("a shape's cornerRadius", style.cornerRadius, 0);
    requireRange("a shape's strokeWidth", style.strokeWidth, 0);
    requireRange("a shape's rotationDegrees", style.rotationDegrees);
    items_.emplace_back(Shape{area, style});
}

void Overlay::circle(const glm::vec2& center, float radius, ShapeStyle style) {
    requireRange("a circle's radius", radius, 0);
    style.cornerRadius = radius;
    rectangle({center - radius, glm::vec2(2 * radius)}, style);
}

void Overlay::line(const glm::vec2& from, const glm::vec2& to, const LineStyle& style) {
    polyline(std::array{from, to}, style);
}

void Overlay::polyline(std::span<const glm::vec2> points, const LineStyle& style) {
    requireRange("a line's color", style.color, 0);
    requireRange("a line's width", style.width, 0);
    for (const glm::vec2& point : points) requireRange("a line's point", point);
    if (points.empty()) return;
    const std::size_t first = points_.size();
    std::ranges::unique_copy(points, std::back_inserter(points_));
    items_.emplace_back(Line{style, first, points_.size() - first});
}

} // namespace sheaf
