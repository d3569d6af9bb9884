#pragma once

#include "commands.hpp"
#include "refiner.hpp"

#include <sheaf/sheaf.hpp>

namespace sheaf::cli {

/// What the viewer shows, and what can be done to it. It knows no window.
class Document {
public:
    Document(Engine& viewer, const RenderRequest& request);

    /// Starts to load a model, or an image as the environment.
    void open(const std::filesystem::path& file);
    /// Takes in finished loads and changed files, and plays on. Returns whether the picture may have changed.
    bool update(double seconds);
    void select(NodeId node, std::uint32_t part = 0);
    /// Selects what a pixel shows or, if the aperture is open, focuses on it.
    void click(const glm::ivec2& pixel);
    /// Draws one frame, or one step of refinement.
    void draw(const Destination& destination);
    /// Looks at the selection, or at everything.
    void frame();
    void play(int animation);
    void togglePause();
    void setVariant(const std::string& variant);
    /// Each writes a new file in the current folder.
    void saveScreenshot();
    void saveMaterial();
    /// Runs `action`, and reports a failure in place of throwing it.
    void attempt(const std::function<void()>& action);

    [[nodiscard]] std::shared_ptr<const Model> model() const { return root ? scene.modelOf(root) : nullptr; }
    /// Of the selected part, as it is drawn.
    [[nodiscard]] std::shared_ptr<Material> selectedMaterial() const;

    Engine& engine;
    Scene scene;
    RenderSettings settings;
    CameraController camera;
    Refiner refiner;
    NodeId root, selected;
    std::uint32_t selectedPart = 0;
    PlaybackId playback;
    int animation = -1;
    bool reloadsLive = true;
    std::optional<Loading<Model>> loadingModel;
    std::optional<Loading<Image>> loadingEnvironment;
    /// The last thing that was reported.
    std::string message;

private:
    void show(const std::shared_ptr<Model>& loaded);
    bool reload();
    [[nodiscard]] RenderSettings settingsToDraw() const;
    void report(const std::string& text);

    const RenderRequest& request_;
    std::filesystem::path modelFile_;
    double sinceReload_ = 0;
    RenderView view_;
    /// It stays sharp wherever the camera goes. With none, that is the point that the camera orbits.
    std::optional<glm::dvec3> focus_;
};

} // namespace sheaf::cli
