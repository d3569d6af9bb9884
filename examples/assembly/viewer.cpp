#include "viewer.hpp"

#include "hud.hpp"

#include <algorithm>

namespace assembly {

using example::Button;
using example::Key;

Viewer::Viewer(sheaf::Engine& engine) : engine_(engine) {
    const glm::dvec3 target(0.06, 0.115, 0.03), toEye(0.72, 0.3, 0.39);
    controller_ = sheaf::CameraController(sheaf::Camera::lookingAt(target + toEye, target, {.fovDegrees = 25}),
                                          glm::length(toEye));
    scene_.add(sheaf::Light{.intensity = 1.5f, .castShadow = false},
               {.transform = sheaf::Transform::lookingAt({3, 4, 1.5}, {0, 0, 0})});

    settings_.background = sheaf::Background::solid({0.74f, 0.78f, 0.84f});
    settings_.edges = {.enabled = true, .color = {0.01f, 0.014f, 0.025f}, .width = 1};
    settings_.exposure = 1.15f;
    settings_.outline.width = 2.5f;
    settings_.sectionCaps = {.fill = sheaf::SectionCaps::Fill::Hatched, .hatchSpacing = 7};
    settings_.grid = {.enabled = true, .spacing = 0.02, .fadeDistance = 2.2, .color = {0.4f, 0.45f, 0.54f, 1}};
    settings_.grid.axisColors.fill(glm::vec4(0));
    settings_.axisGizmo = {.enabled = true, .corner = sheaf::AxisGizmo::Corner::TopRight};
    settings_.overlay = overlay_;
}

void Viewer::resize(const glm::ivec2& size, float pixelRatio) {
    // A minimised window has no pixels.
    settings_.width = std::max(size.x, 1);
    settings_.height = std::max(size.y, 1);
    settings_.pixelRatio = pixelRatio;
}

void Viewer::handle(const example::Event& event) {
    std::visit([this](const auto& which) { on(which); }, event);
}

void Viewer::update() {
    const bool movesCamera = drag_ && drag_->button != Button::Left;
    selection_.hover(movesCamera ? sheaf::NodeId() : partUnderPointer());

    Hud hud{.size = size(),
            .pixelRatio = settings_.pixelRatio,
            .selected = selection_.parts().size(),
            .rubberBand = rubberBand()};
    if (selection_.hovered()) hud.hovered = scene_.name(selection_.hovered());
    if (showsStress()) hud.stress = &stress_;
    drawHud(*overlay_, hud);
}

void Viewer::on(const example::PointerMoved& event) {
    const glm::dvec2 moved = (event.pixel - pointer_) / double(settings_.height);
    pointer_ = event.pixel;
    if (drag_ && drag_->button == Button::Right) controller_.orbit(moved);
    if (drag_ && drag_->button == Button::Middle) controller_.pan(moved);
}

void Viewer::on(const example::ButtonChanged& event) {
    if (event.isDown) {
        drag_ = Drag{event.button, pointer_};
    } else if (drag_ && drag_->button == event.button) {
        if (event.button == Button::Left) select(event.withShift);
        drag_.reset();
    }
}

void Viewer::on(const example::WheelTurned& event) {
    controller_.zoom(event.steps);
}

void Viewer::on(const example::KeyPressed& event) {
    switch (event.key) {
    case Key::Left: return moveSectionPlane(-0.005);
    case Key::Right: return moveSectionPlane(0.005);
    case Key::Up: return explodeBy(0.05);
    case Key::Down: return explodeBy(-0.05);
    case Key::Escape: return selection_.clear();
    default:
        if (!event.isRepeat) toggle(event.key);
    }
}

void Viewer::toggle(Key key) {
    if (key == Key{'S'}) nextSectionPlane();
    if (key == Key{'E'}) settings_.edges.enabled = !settings_.edges.enabled;
    if (key == Key{'G'}) settings_.grid.enabled = !settings_.grid.enabled;
    if (key == Key{'X'}) scene_.setXray(gearbox_.casing, !scene_.style(gearbox_.casing).xray.value_or(false));
    if (key == Key{'C'}) scene_.setMaterial(gearbox_.wheel, showsStress() ? nullptr : stress_.unlitMaterial());
    if (key == Key{'L'})
        for (const sheaf::NodeId label : gearbox_.labels) scene_.setVisible(label, !scene_.flags(label).visible);
}

void Viewer::nextSectionPlane() {
    settings_.sectionPlanes.clear();
    sectionAxis_ = sectionAxis_ < 2 ? sectionAxis_ + 1 : -1;
    if (sectionAxis_ < 0) return;
    glm::vec3 normal(0);
    normal[sectionAxis_] = 1;
    settings_.sectionPlanes.push_back({gearbox_.inputAxis, normal});
}

void Viewer::moveSectionPlane(double metres) {
    for (sheaf::SectionPlane& plane : settings_.sectionPlanes) plane.point += metres * glm::dvec3(plane.normal);
}

void Viewer::explodeBy(double amount) {
    explosion_ = std::clamp(explosion_ + amount, 0.0, 1.0);
    gearbox_.explode(scene_, explosion_);
}

void Viewer::select(bool keepsOthers) {
    if (!keepsOthers) selection_.clear();
    if (const auto box = rubberBand()) {
        for (const sheaf::NodeId part : engine_.select(scene_, camera(), *box, settings_)) selection_.add(part);
    } else if (const sheaf::NodeId part = partUnderPointer()) {
        selection_.add(part);
    }
}

sheaf::NodeId Viewer::partUnderPointer() {
    const glm::ivec2 pixel(glm::floor(pointer_));
    if (pixel != glm::clamp(pixel, glm::ivec2(0), size() - 1)) return {};
    const auto hit = engine_.pick(scene_, camera(), pixel, settings_, {.radius = 3 * settings_.pixelRatio});
    return hit ? hit->node : sheaf::NodeId();
}

std::optional<sheaf::SelectionBox> Viewer::rubberBand() const {
    if (!drag_ || drag_->button != Button::Left) return {};
    if (glm::distance(drag_->start, pointer_) < 4 * settings_.pixelRatio) return {};
    const auto rule = pointer_.x >= drag_->start.x ? sheaf::BoxRule::Inside : sheaf::BoxRule::Touching;
    return sheaf::SelectionBox{glm::ivec2(drag_->start), glm::ivec2(pointer_), rule};
}

bool Viewer::showsStress() const {
    return scene_.style(gearbox_.wheel).material != nullptr;
}

} // namespace assembly
