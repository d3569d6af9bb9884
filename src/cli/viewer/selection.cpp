#include "selection.hpp"

#include <algorithm>
#include <utility>

namespace sheaf::cli {
namespace {

constexpr glm::vec3 hoverColor(0.15f, 0.65f, 1);

} // namespace

bool Selection::contains(NodeId node) const {
    return std::ranges::binary_search(nodes_, node.index, {}, &NodeId::index);
}

void Selection::restyle(NodeId node) {
    if (!scene_.contains(node)) return;
    const bool isSelected = contains(node), isHovered = node == hovered_ && !isSelected;
    scene_.setOutlined(node, isSelected || isHovered);
    scene_.setOutlineColor(node, isHovered ? std::optional(hoverColor) : std::nullopt);

    // Other nodes inherit it.
    std::optional<bool> xray;
    if (isSelected)
        xray = xray_ == Xray::Selected;
    else if (!scene_.parent(node))
        xray = xray_ == Xray::Others;
    scene_.setXray(node, xray);
}

void Selection::set(std::vector<NodeId> nodes) {
    std::ranges::sort(nodes, {}, &NodeId::index);
    const std::vector<NodeId> before = std::exchange(nodes_, std::move(nodes));
    hit_.reset();
    for (const NodeId node : before) restyle(node);
    for (const NodeId node : nodes_) restyle(node);
}

void Selection::set(const Hit& hit) {
    set(std::vector{hit.node});
    hit_ = hit;
}

bool Selection::hover(NodeId node) {
    if (node == hovered_) return false;
    restyle(std::exchange(hovered_, node));
    restyle(node);
    return true;
}

void Selection::setXray(Xray xray) {
    xray_ = xray;
    for (const NodeId node : scene_.children()) restyle(node);
    for (const NodeId node : nodes_) restyle(node);
}

void Selection::followScene() {
    if (std::erase_if(nodes_, [&](NodeId node) { return !scene_.contains(node); }) > 0) hit_.reset();
    setXray(xray_);
}

} // namespace sheaf::cli
