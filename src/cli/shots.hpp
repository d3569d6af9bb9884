#pragma once

#include "poses.hpp"

#include <sheaf/scene/scene.hpp>

namespace sheaf::cli {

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
    /// `bounds` holds the model in every shot.
    [[nodiscard]] Camera camera(int shot, const Scene& scene, const Bounds& bounds) const;

private:
    [[nodiscard]] Camera framed(const Bounds& bounds, int shot) const;

    const RenderRequest& request_;
    std::vector<CameraPose> poses_;
};

/// Throws unless there is such a node.
[[nodiscard]] NodeId findNode(const Scene& scene, const std::string& name, std::optional<NodeKind> kind = {});

} // namespace sheaf::cli
