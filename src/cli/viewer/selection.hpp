#pragma once

#include <sheaf/scene/scene.hpp>

namespace sheaf::cli {

/// The nodes that are selected and the one under the pointer. It keeps their outlines and x-ray up to date.
class Selection {
public:
    enum class Xray { Nothing, Selected, Others };

    explicit Selection(Scene& scene) : scene_(scene) {}

    void set(std::vector<NodeId> nodes);
    void set(const Hit& hit);
    /// Returns whether that changed the scene.
    bool hover(NodeId node);
    void setXray(Xray xray);
    /// After the scene has gained or lost nodes.
    void followScene();

    [[nodiscard]] const std::vector<NodeId>& nodes() const { return nodes_; }
    [[nodiscard]] bool contains(NodeId node) const;
    /// Where a click met the selected node.
    [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }
    [[nodiscard]] Xray xray() const { return xray_; }

private:
    void restyle(NodeId node);

    Scene& scene_;
    /// Sorted by their index.
    std::vector<NodeId> nodes_;
    std::optional<Hit> hit_;
    NodeId hovered_;
    Xray xray_ = Xray::Nothing;
};

} // namespace sheaf::cli
