// Which parts are selected and which is under the pointer, shown as outlines in two colours.
#pragma once

#include <sheaf/scene/scene.hpp>

namespace assembly {

class Selection {
public:
    explicit Selection(sheaf::Scene& scene) : scene_(scene) {}

    /// None if the pointer is over nothing.
    void hover(sheaf::NodeId part);
    void add(sheaf::NodeId part);
    void clear();

    [[nodiscard]] sheaf::NodeId hovered() const { return hovered_; }
    [[nodiscard]] const std::vector<sheaf::NodeId>& parts() const { return parts_; }
    [[nodiscard]] bool contains(sheaf::NodeId part) const;

private:
    void restyle(sheaf::NodeId part);

    sheaf::Scene& scene_;
    sheaf::NodeId hovered_;
    std::vector<sheaf::NodeId> parts_;
};

} // namespace assembly
