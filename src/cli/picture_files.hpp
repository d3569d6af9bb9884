#pragma once

#include "commands.hpp"

#include <sheaf/frame/capture.hpp>
#include <sheaf/scene/scene.hpp>

namespace sheaf::cli {

/// Whether the picture goes to standard output.
[[nodiscard]] bool isPiped(const RenderRequest& request);
/// Of the format that pictures are saved in: in lower case, with its dot.
[[nodiscard]] std::string pictureExtension(const RenderRequest& request);

/// The files of one picture: `NAME.png`, and for data outputs `NAME.depth.npy` and the like with `NAME.json`.
class PictureFiles {
public:
    /// With a `number`, the name becomes `NAME-0007`.
    PictureFiles(const std::filesystem::path& picture, std::optional<int> number, const RenderRequest& request);

    /// Lets a manager save the data files.
    static void addSavers(ResourceManager& resources);

    [[nodiscard]] std::vector<std::filesystem::path> paths() const;
    /// Whether there is a JSON file, which needs the ids.
    [[nodiscard]] bool hasData() const;
    /// Takes what the JSON file says from the scene as it was drawn.
    void describe(const Capture& capture, const Scene& scene, const Camera& camera, double time);
    /// Each file appears whole or not at all. Safe on any thread.
    void save(const Capture& capture, ResourceManager& resources) const;

private:
    [[nodiscard]] std::filesystem::path withEnding(const std::string& ending) const;

    std::filesystem::path picture_;
    Outputs outputs_;
    SaveOptions saving_;
    std::string extension_;
    bool isPiped_;
    /// Whether the colour goes into an image. Linear light otherwise goes into an array.
    bool hasImage_;
    std::string description_;
};

} // namespace sheaf::cli
