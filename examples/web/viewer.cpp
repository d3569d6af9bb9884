// The part of the viewer page that is C++. page.js gives it files and the pointer, and calls `draw`.
#include <sheaf/sheaf.hpp>

#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

namespace {

/// Each call has a context that is new to Emscripten, also when the browser has only restored the canvas's own.
std::unique_ptr<sheaf::IRenderer> createRendererOn(const std::string& canvas) {
    if (const auto lost = emscripten_webgl_get_current_context()) emscripten_webgl_destroy_context(lost);
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    // Sheaf draws into targets of its own, so the canvas needs only the colour.
    attributes.antialias = false;
    attributes.depth = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context(canvas.c_str(), &attributes));
    return sheaf::createHostRenderer(emscripten_webgl_get_proc_address);
}

class Viewer {
public:
    /// `canvas` is a CSS selector.
    explicit Viewer(std::string canvas) : canvas_(std::move(canvas)), engine_(createRendererOn(canvas_)) {}

    /// The name's extension tells the format. If it fails, the last model stays.
    void open(const std::string& bytes, const std::string& name) {
        const auto model = engine_.resources().loadFromMemory<sheaf::Model>(bytes, name);
        sheaf::Scene scene;
        const sheaf::NodeId root = scene.add(model);
        isAnimated_ = !model->data().animations.empty();
        if (isAnimated_) scene.play(root);

        sheaf::Subject subject(scene);
        subject.leaveOutStrays();
        controller_ = sheaf::CameraController(subject.bounds());
        scene_ = std::move(scene);
        selected_ = {};
    }

    [[nodiscard]] bool isAnimated() const { return isAnimated_; }
    void advance(double seconds) { scene_.advance(seconds); }

    // Drags are in pixels of the canvas.
    void orbit(double right, double down) { controller_.orbit(inShorterSides(right, down)); }
    void pan(double right, double down) { controller_.pan(inShorterSides(right, down)); }
    void zoom(double steps) { controller_.zoom(steps); }

    /// Outlines what is at a pixel, and returns its name.
    std::string select(int x, int y) {
        if (selected_) scene_.setOutlined(selected_, false);
        const std::optional<sheaf::Hit> hit = engine_.pick(scene_, controller_.camera(), {x, y}, settings_);
        selected_ = hit ? hit->node : sheaf::NodeId();
        if (!selected_) return "";
        scene_.setOutlined(selected_, true);
        return scene_.name(selected_);
    }

    void draw(int width, int height, float pixelRatio) {
        settings_.width = width;
        settings_.height = height;
        settings_.pixelRatio = pixelRatio;
        engine_.draw(scene_, controller_.camera(), {.viewport = {0, 0, width, height}}, settings_);
    }

    /// The camera, as the options with which `sheaf render` draws the same picture.
    [[nodiscard]] std::string cameraOptions() const {
        const auto text = [](const glm::dvec3& point) {
            return std::to_string(point.x) + ',' + std::to_string(point.y) + ',' + std::to_string(point.z);
        };
        return "--eye=" + text(controller_.camera().transform.translation) + " --target=" + text(controller_.target());
    }

    /// For after the browser has taken the context away and given it back.
    void recover() { engine_.recover(createRendererOn(canvas_)); }

private:
    [[nodiscard]] glm::dvec2 inShorterSides(double right, double down) const {
        return glm::dvec2(right, down) / static_cast<double>(std::min(settings_.width, settings_.height));
    }

    std::string canvas_;
    sheaf::Engine engine_;
    sheaf::Scene scene_;
    sheaf::CameraController controller_;
    sheaf::RenderSettings settings_;
    sheaf::NodeId selected_;
    bool isAnimated_ = false;
};

} // namespace

EMSCRIPTEN_BINDINGS(viewer) {
    emscripten::class_<Viewer>("Viewer")
        .constructor<std::string>()
        .function("open", &Viewer::open)
        .function("isAnimated", &Viewer::isAnimated)
        .function("advance", &Viewer::advance)
        .function("orbit", &Viewer::orbit)
        .function("pan", &Viewer::pan)
        .function("zoom", &Viewer::zoom)
        .function("select", &Viewer::select)
        .function("draw", &Viewer::draw)
        .function("cameraOptions", &Viewer::cameraOptions)
        .function("recover", &Viewer::recover);
}
