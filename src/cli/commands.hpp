#pragma once

#include <sheaf/frame/render_settings.hpp>
#include <sheaf/resource/color_map.hpp>
#include <sheaf/resource/resource_manager.hpp>
#include <sheaf/scene/camera.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

// What each subcommand is asked to do, after its arguments have been parsed.
namespace sheaf::cli {

constexpr int fileOrDeviceProblem = 1, wrongUsage = 2;

/// Arguments and reports are UTF-8.
[[nodiscard]] std::filesystem::path toPath(const std::string& argument);
[[nodiscard]] std::string toText(const std::filesystem::path& path);

/// How to load models.
struct LoadRequest {
    LoadOptions options;
    std::vector<std::string> searchPaths;
    /// Whether the up axis was asked for, and is not merely the default.
    bool hasUpAxis = false;

    [[nodiscard]] ResourceManager makeResources() const;
    /// Adds the plugins and the search paths to a manager that has the built-in loaders.
    void setUp(ResourceManager& resources) const;
};

/// Where `render` looks from.
struct CameraRequest {
    std::optional<std::array<double, 2>> orbit;
    std::optional<std::array<double, 3>> eye, target;
    std::optional<std::string> name;
    float fovDegrees = Lens{}.fovDegrees;
    bool orthographic = false;
    double margin = Framing{}.margin;
};

/// Which moments and views of a model `render` draws.
struct SequenceRequest {
    std::optional<std::string> animation;
    std::optional<double> time, framesPerSecond;
    /// 0 for none.
    int frames = 0, turntable = 0;
    std::string poses;
};

/// How `render` goes through many pictures.
struct BatchRequest {
    std::string report;
    bool skipExisting = false;
    /// In seconds, for loading a model and for each picture.
    unsigned timeout = 300;
    std::size_t shard = 0, shardCount = 1;
};

/// How nodes are drawn, by their names.
struct NodeRequest {
    std::vector<std::string> outlined, xrayed, solid;
    std::vector<std::pair<std::string, glm::vec3>> outlineColors;
    std::vector<std::pair<std::string, std::string>> notes;
    bool xraysAll = false;
};

/// The diameter of points. What is unset stays as the materials have it.
struct PointRequest {
    std::optional<float> pixels, meters;
};

/// What a colour map shows, and how.
struct ColorRequest {
    enum class Source { Scalars, Height };

    /// With none, the model keeps its own colours.
    std::optional<Source> source;
    Palette palette = Palette::Ocean;
    /// Unset fits the model.
    std::optional<std::array<double, 2>> range;
    int bands = 0;
    bool isLit = false;
    bool hasLegend = true;
    std::optional<std::string> title;
};

struct TextRequest {
    std::string caption, font;
    /// In pixels. Unset follows the picture's size.
    std::optional<float> size;
};

struct RenderRequest {
    std::vector<std::string> models;
    LoadRequest loading;
    std::string output;
    /// The extension, without its dot, of pictures that `output` gives no name.
    std::optional<std::string> format;
    SaveOptions saving;
    std::optional<int> device;
    CameraRequest camera;
    SequenceRequest sequence;
    BatchRequest batch;
    RenderSettings settings;
    std::string material, environment, variant;
    NodeRequest nodes;
    PointRequest points;
    ColorRequest colors;
    TextRequest text;
    std::vector<std::string> passes;
    std::vector<std::pair<std::string, std::uint32_t>> labels;
    /// Azimuth and elevation.
    std::optional<std::array<double, 2>> sun;
    bool ground = false;
};

/// Returns the exit status.
[[nodiscard]] int render(const RenderRequest& request);
/// In builds with the viewer. It leaves out the camera, the sequence, the staging and the names of nodes.
void view(const RenderRequest& request);
void convert(const std::string& model, const std::string& output, const LoadRequest& loading,
             const SaveOptions& saving);
void printInfo(const std::string& path, const LoadRequest& loading, bool asJson);

} // namespace sheaf::cli
