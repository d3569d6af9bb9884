#include <sheaf/resource/label.hpp>

#include "resource/text/style_checks.hpp"
#include "resource/text/text_layout.hpp"

namespace sheaf {

std::shared_ptr<Label> Label::pinned(std::string_view text, const TextStyle& style, const LabelPin& pin) {
    const auto label = std::make_shared<Label>(Kind::Pinned, text, style);
    label->setPin(pin);
    return label;
}

std::shared_ptr<Label> Label::facing(std::string_view text, float metres, TextStyle style) {
    style.size = metres;
    return std::make_shared<Label>(Kind::Facing, text, style);
}

std::shared_ptr<Label> Label::flat(std::string_view text, float metres, TextStyle style) {
    style.size = metres;
    return std::make_shared<Label>(Kind::Flat, text, style);
}

Label::Label(Kind kind, std::string_view text, const TextStyle& style) : kind_(kind), text_(text) {
    if (kind < Kind::Pinned || kind > Kind::Flat)
        fail(ErrorCode::InvalidArgument, "a label's kind must be Pinned, Facing or Flat");
    setStyle(style);
}

void Label::setText(std::string_view text) {
    text_ = text;
    layOut();
}

void Label::setStyle(const TextStyle& style) {
    validateTextStyle(style);
    style_ = style;
    style_.anchor = style.anchor.value_or(TextAnchor::Center);
    layOut();
}

void Label::setPin(const LabelPin& pin) {
    requireRange("a label's offset", pin.offset);
    requireRange("a label's leaderWidth", pin.leaderWidth, 0);
    pin_ = pin;
    markChanged();
}

void Label::layOut() {
    glyphs_.clear();
    box_ = layOutText(text_, style_, glyphs_);
    markChanged();
}

TextBox Label::reach() const {
    constexpr float overhang = 0.5f;
    const glm::vec2 margin = glm::max(style_.plate.padding, overhang + style_.boldness / 2 + style_.halo.width);
    return {box_.low - margin, box_.high + margin};
}

Bounds Label::bounds() const {
    if (kind_ == Kind::Pinned) return {glm::dvec3(0), glm::dvec3(0)};
    const auto [low, high] = reach();
    if (kind_ == Kind::Flat) return {glm::dvec3(low * style_.size, 0), glm::dvec3(high * style_.size, 0)};
    const double radius = glm::length(glm::max(-low, high)) * style_.size;
    return {glm::dvec3(-radius), glm::dvec3(radius)};
}

} // namespace sheaf
