#pragma once

#include "lettering.hpp"
#include "point_sizes.hpp"
#include "refiner.hpp"
#include "selection.hpp"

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
    void select(std::vector<NodeId> nodes);
    /// Selects by `boxRule`, between two corners.
    void selectBox(const glm::ivec2& from, const glm::ivec2& to);
    /// Outlines what a click on that pixel would select.
    void hover(const std::optional<glm::ivec2>& pixel);
    /// Selects what a pixel shows or, if the aperture is open, focuses on it.
    void click(const glm::ivec2& pixel);
    /// Draws one frame, or one step of refinement.
    void draw(const Destination& destination);
    /// Looks at the selection, or at everything.
    void frame();
    void play(int animation);
    void togglePause();
    /// Cuts through the middle of the model, or puts the section planes aside until it is called again.
    void toggleSection();
    /// Shows the model as `colors` says. A source that the model lacks is reported, and unset.
    void recolor();
    /// Is enough after a change to `colors` that keeps the source.
    void restyleColors();
    void setVariant(const std::string& variant);
    /// Each writes a new file in the current folder.
    void saveScreenshot();
    void saveMaterial();
    /// Runs `action`, and reports a failure in place of throwing it.
    void attempt(const std::function<void()>& action);

    [[nodiscard]] std::shared_ptr<const Model> model() const { return root ? scene.modelOf(root) : nullptr; }
    /// Of the model as it was opened.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const std::optional<ColorCoding>& coding() const { return coding_; }
    /// Of the selected part, as it is drawn.
    [[nodiscard]] std::shared_ptr<Material> selectedMaterial() const;

    Engine& engine;
    Scene scene;
    RenderSettings settings;
    CameraController camera;
    Refiner refiner;
    NodeId root;
    Selection selection{scene};
    BoxRule boxRule = BoxRule::Visible;
    bool outlinesHovered = true;
    PointRequest points;
    ColorRequest colors;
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
    /// Brings the selection, the playback and the sizes of points over to another version of the model.
    void followModel();
    [[nodiscard]] std::optional<Hit> pick(const glm::ivec2& pixel);
    [[nodiscard]] RenderSettings settingsToDraw() const;
    void report(const std::string& text);

    const RenderRequest& request_;
    Lettering lettering_;
    std::optional<ColorCoding> coding_;
    /// While `scene` has the coded copy, this has the model itself, for reloading to keep up to date.
    Scene uncoded_;
    Bounds bounds_;
    std::vector<SectionPlane> planesAside_;
    std::filesystem::path modelFile_;
    double sinceReload_ = 0;
    RenderView view_;
    /// It stays sharp wherever the camera goes. With none, that is the point that the camera orbits.
    std::optional<glm::dvec3> focus_;
};

} // namespace sheaf::cli
