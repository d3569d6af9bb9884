#pragma once

#include <sheaf/frame/render_settings.hpp>
#include <sheaf/resource/resource_manager.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

// What each subcommand is asked to do, after its arguments have been parsed.
namespace sheaf::cli {

/// Arguments are UTF-8.
[[nodiscard]] std::filesystem::path toPath(const std::string& argument);

/// A model file and how to load it.
struct ModelSource {
    std::string path;
    LoadOptions options;
    std::vector<std::string> searchPaths;

    [[nodiscard]] ResourceManager makeResources() const;
};

/// Where `render` looks from.
struct CameraRequest {
    std::optional<std::array<double, 2>> orbit;
    std::optional<std::array<double, 3>> eye, target;
    std::optional<std::string> name;
    float fovDegrees = Lens{}.fovDegrees;
    bool orthographic = false;
};

struct RenderRequest {
    ModelSource model;
    std::string output;
    std::optional<int> device;
    CameraRequest camera;
    RenderSettings settings;
    std::string material, environment, variant;
    std::vector<std::string> outlined, passes;
    /// Azimuth and elevation.
    std::optional<std::array<double, 2>> sun;
    bool ground = false;
};

void render(const RenderRequest& request);
void printInfo(const ModelSource& source, bool asJson);

} // namespace sheaf::cli
