// Turns events into changes of the scene, the camera and the settings. It knows no window.
#pragma once

#include "common/input.hpp"
#include "gearbox.hpp"
#include "selection.hpp"

#include <sheaf/engine/engine.hpp>
#include <sheaf/frame/overlay.hpp>
#include <sheaf/scene/camera_controller.hpp>

namespace assembly {

class Viewer {
public:
    explicit Viewer(sheaf::Engine& engine);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    void resize(const glm::ivec2& size, float pixelRatio);
    void handle(const example::Event& event);
    /// Call it after a frame's events. A pick waits for the device, so hovering takes one for all of them.
    void update();

    [[nodiscard]] const sheaf::Scene& scene() const { return scene_; }
    [[nodiscard]] sheaf::Camera camera() const { return controller_.camera(); }
    [[nodiscard]] const sheaf::RenderSettings& settings() const { return settings_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] glm::ivec2 size() const { return {settings_.width, settings_.height}; }

private:
    struct Drag {
        example::Button button;
        glm::dvec2 start;
    };

    void on(const example::PointerMoved& event);
    void on(const example::ButtonChanged& event);
    void on(const example::WheelTurned& event);
    void on(const example::KeyPressed& event);
    void toggle(example::Key key);

    void nextSectionPlane();
    void moveSectionPlane(double metres);
    void explodeBy(double amount);
    void select(bool keepsOthers);

    [[nodiscard]] sheaf::NodeId partUnderPointer();
    /// None until the left button has been dragged further than a click may slip.
    [[nodiscard]] std::optional<sheaf::SelectionBox> rubberBand() const;
    [[nodiscard]] bool showsStress() const;

    sheaf::Engine& engine_;
    sheaf::Scene scene_;
    Gearbox gearbox_ = addGearbox(scene_);
    Selection selection_{scene_};
    sheaf::CameraController controller_;
    sheaf::RenderSettings settings_;
    std::shared_ptr<sheaf::Overlay> overlay_ = std::make_shared<sheaf::Overlay>();
    sheaf::ColorMap stress_{.colors = sheaf::colorsOf(sheaf::Palette::Rainbow), .high = 240, .bands = 12};

    glm::dvec2 pointer_{-1};
    std::optional<Drag> drag_;
    int sectionAxis_ = -1; ///< X, Y or Z, or -1 for no section.
    double explosion_ = 0;
};

} // namespace assembly
