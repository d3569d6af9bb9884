#include "gui_layer.hpp"
#include "panels.hpp"

#include <imgui.h>

namespace sheaf::cli {
namespace {

constexpr std::size_t uploadBytesPerFrame = 32 << 20;
/// The panels need a few frames to catch up with a change.
constexpr int framesAfterAChange = 3;

class Viewer {
public:
    explicit Viewer(const RenderRequest& request)
        : window_({request.settings.width, request.settings.height}),
          engine_(Engine::onCurrentContext(glfwGetProcAddress, {.batching = {.uploadBudget = uploadBytesPerFrame}})),
          gui_(engine_.renderer(), window_.contentScale()), document_(engine_, request) {}

    void run() {
        double last = glfwGetTime();
        for (int framesToDraw = framesAfterAChange; !window_.isClosed();) {
            const bool isIdle = framesToDraw == 0;
            const double waitStart = glfwGetTime();
            const Input input = window_.nextInput(isIdle ? 0.25 : 0);
            const double now = glfwGetTime(), seconds = now - std::exchange(last, now);
            // An event of any kind, such as the window coming to the front, ends the wait early.
            const bool wasWoken = isIdle && now - waitStart < 0.24;

            const bool isFlying = fly(isIdle ? 0 : seconds);
            for (const std::string& file : input.droppedFiles) document_.open(toPath(file));
            const bool hasChanged = document_.update(seconds) || isFlying || mayChangePicture(input) ||
                                    drawn_.uploadedBytes >= uploadBytesPerFrame;
            document_.refiner.update(hasChanged, seconds);
            if (!document_.refiner.isDone() || wasWoken || input.moved != glm::dvec2(0) || !input.keys.empty())
                framesToDraw = framesAfterAChange;
            if (framesToDraw == 0) continue;

            --framesToDraw;
            if (window_.size().x > 0 && window_.sizeInPixels().y > 0)
                drawFrame(input, seconds);
            else
                document_.refiner.noteProgress(1);
        }
    }

private:
    /// A pointer that only passes over the window does not, and nor does a screenshot.
    bool mayChangePicture(const Input& input) {
        const glm::ivec2 size = window_.sizeInPixels();
        const bool isResized = std::exchange(lastSize_, size) != size;
        const bool hasKey = std::ranges::any_of(input.keys, [](int key) { return key != GLFW_KEY_P; });
        return isResized || hasKey || input.wheel != 0 || !input.clicks.empty() || ImGui::IsAnyMouseDown();
    }

    void drawFrame(const Input& input, double seconds) {
        GuiLayer::begin(input, window_, seconds);
        const glm::ivec2 margins = showsPanels_ ? showPanels(document_, drawn_) : glm::ivec2(0),
                         size = window_.sizeInPixels();
        const Rectangle viewport{margins[0], 0, size.x - margins[0] - margins[1], size.y};
        document_.settings.width = viewport.width;
        document_.settings.height = viewport.height;
        document_.settings.pixelRatio = window_.contentScale();
        document_.attempt([&] {
            usePointer(input, viewport);
            for (const int key : input.keys) useKey(key);
        });

        engine_.renderer().resetStatistics();
        document_.attempt([&] { document_.draw({.viewport = viewport}); });
        // Refinement's counts say nothing of the scene: it may upload traced light, or only show what it has.
        if (!document_.refiner.isRefining()) drawn_ = engine_.renderer().statistics();
        gui_.end();
        window_.show();
    }

    void usePointer(const Input& input, const Rectangle& viewport) {
        const ImGuiIO& io = ImGui::GetIO();
        const glm::ivec2 pixel(io.MousePos.x - static_cast<float>(viewport.x), io.MousePos.y);
        const bool isInPicture = !io.WantCaptureMouse && window_.hasPointer() && pixel.x >= 0 &&
                                 pixel.x < viewport.width && pixel.y >= 0 && pixel.y < viewport.height;
        // A pick waits for the device, so there is none while the pointer rests or drags.
        if (!isInPicture || ImGui::IsAnyMouseDown())
            document_.hover(std::nullopt);
        else if (input.moved != glm::dvec2(0) || input.wheel != 0)
            document_.hover(pixel);

        for (const Input::Click& click : input.clicks)
            if (isInPicture && click.isDown && click.hasControl && click.button == GLFW_MOUSE_BUTTON_LEFT)
                boxStart_ = pixel;
        if (boxStart_) return dragBox(*boxStart_, pixel, viewport);
        if (io.WantCaptureMouse) return;
        moveCamera(input, viewport);
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < 16)
            document_.click(pixel);
    }

    /// Shows the box, and selects with it once the button is up.
    void dragBox(glm::ivec2 start, glm::ivec2 end, const Rectangle& viewport) {
        end = glm::clamp(end, glm::ivec2(0), glm::ivec2(viewport.width, viewport.height) - 1);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            boxStart_.reset();
            return document_.selectBox(start, end);
        }
        const glm::ivec2 corner(viewport.x, 0);
        const glm::vec2 low = corner + glm::min(start, end), high = corner + glm::max(start, end) + 1;
        ImDrawList& shapes = *ImGui::GetForegroundDrawList();
        shapes.AddRectFilled({low.x, low.y}, {high.x, high.y}, IM_COL32(110, 190, 255, 40));
        shapes.AddRect({low.x, low.y}, {high.x, high.y}, IM_COL32(110, 190, 255, 255));
    }

    void moveCamera(const Input& input, const Rectangle& viewport) {
        const ImGuiIO& io = ImGui::GetIO();
        CameraController& camera = document_.camera;
        const int side =
            camera.camera().lens.fitsShorterSide ? std::min(viewport.width, viewport.height) : viewport.height;
        const double pixelsPerUnit = static_cast<double>(window_.sizeInPixels().y) / window_.size().y;
        const glm::dvec2 drag = input.moved * (pixelsPerUnit / std::max(side, 1));
        if (io.MouseDown[ImGuiMouseButton_Middle] ||
            (io.MouseDown[ImGuiMouseButton_Left] && window_.isHeld(GLFW_KEY_LEFT_SHIFT)))
            camera.pan(drag);
        else if (io.MouseDown[ImGuiMouseButton_Left])
            camera.orbit(drag);
        else if (io.MouseDown[ImGuiMouseButton_Right])
            camera.look(drag);
        camera.zoom(input.wheel);
    }

    void useKey(int key) {
        RenderSettings& settings = document_.settings;
        if (key >= GLFW_KEY_1 && key <= GLFW_KEY_4) settings.shading = static_cast<Shading>(key - GLFW_KEY_1);
        if (key == GLFW_KEY_5) settings.wireframe = !settings.wireframe;
        if (key == GLFW_KEY_6) settings.edges.enabled = !settings.edges.enabled;
        if (key == GLFW_KEY_C) document_.toggleSection();
        if (key == GLFW_KEY_G) settings.grid.enabled = !settings.grid.enabled;
        if (key == GLFW_KEY_X) {
            const int next = (static_cast<int>(document_.selection.xray()) + 1) % 3;
            document_.selection.setXray(static_cast<Selection::Xray>(next));
        }
        if (key == GLFW_KEY_F) document_.frame();
        if (key == GLFW_KEY_P) document_.saveScreenshot();
        if (key == GLFW_KEY_R) document_.refiner.isEnabled = !document_.refiner.isEnabled;
        if (key == GLFW_KEY_SPACE) document_.togglePause();
        if (key == GLFW_KEY_TAB) showsPanels_ = !showsPanels_;
        if (key == GLFW_KEY_ESCAPE) document_.select({});
    }

    /// Returns whether a key for it is held.
    bool fly(double seconds) {
        const auto axis = [&](int less, int more) { return window_.isHeld(more) - window_.isHeld(less); };
        const glm::dvec3 move(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E), axis(GLFW_KEY_S, GLFW_KEY_W));
        document_.camera.fly(move * (0.5 * document_.camera.distance() * std::min(seconds, 0.25)));
        return move != glm::dvec3(0);
    }

    AppWindow window_;
    Engine engine_;
    GuiLayer gui_;
    Document document_;
    Statistics drawn_;
    glm::ivec2 lastSize_{0};
    /// The pixel of the picture at which a box began.
    std::optional<glm::ivec2> boxStart_;
    bool showsPanels_ = true;
};

} // namespace

void view(const RenderRequest& request) {
    Viewer(request).run();
}

} // namespace sheaf::cli
