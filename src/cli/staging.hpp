#pragma once

#include "lettering.hpp"
#include "shots.hpp"

namespace sheaf::cli {

/// The Y for a grid under a model.
[[nodiscard]] double gridLevel(const Bounds& model);

/// A model in a scene of its own, dressed and lit as the request says.
class Staging {
public:
    Staging(const std::filesystem::path& model, const RenderRequest& request, const Shots& shots,
            ResourceManager& resources, const WarningHandler& onWarning);

    /// Poses the model for a shot, and returns its camera.
    Camera prepare(int shot);
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The `common` settings, with what depends on this model: the height of the grid, the legend and the caption.
    [[nodiscard]] RenderSettings settings(RenderSettings common) const;

private:
    void dress(NodeId root, const Model& model, const RenderRequest& request, ResourceManager& resources);
    void styleNodes(const RenderRequest& request);
    void pinNotes(const RenderRequest& request);
    void animate(NodeId root, const Model& model, const SequenceRequest& request);
    /// Returns how many primitives it left out as strays.
    std::size_t measure();
    void addSunAndGround(const RenderRequest& request);

    const Shots& shots_;
    Lettering lettering_;
    std::optional<ColorCoding> coding_;
    Scene scene_;
    PlaybackId playback_;
    Extent extent_;
};

} // namespace sheaf::cli
