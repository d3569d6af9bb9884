#pragma once

#include "poses.hpp"

#include <sheaf/scene/subject.hpp>

namespace sheaf::cli {

/// The room that a model takes, in all shots together.
struct Extent {
    Bounds bounds;
    std::vector<glm::dvec3> outline;
};

/// The pictures that are taken of each model: when, and from where.
class Shots {
public:
    /// Reads the file of poses, if there is one.
    explicit Shots(const RenderRequest& request);

    [[nodiscard]] int count() const;
    /// Whether pictures get numbers in their names.
    [[nodiscard]] bool isSequence() const;
    /// Whether any time was asked for. Otherwise a model stays in its rest pose.
    [[nodiscard]] bool isTimed() const;
    /// Shot -1 leads in to the first, so that it has motion too.
    [[nodiscard]] double time(int shot) const;
    /// Whether the command chooses where the camera looks.
    [[nodiscard]] bool isFramed() const;
    /// Adds one pose of the model to what every shot must show.
    void include(const Subject& pose, Extent& extent) const;
    [[nodiscard]] Camera camera(int shot, const Scene& scene, const Extent& extent) const;

private:
    [[nodiscard]] Framing framing(int shot) const;
    /// One shot, or enough of a turntable's to know its widest view.
    [[nodiscard]] std::vector<Framing> sides() const;

    const RenderRequest& request_;
    std::vector<CameraPose> poses_;
};

/// Throws unless there is such a node.
[[nodiscard]] NodeId findNode(const Scene& scene, const std::string& name, std::optional<NodeKind> kind = {});

} // namespace sheaf::cli
