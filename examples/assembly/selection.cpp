#include "selection.hpp"

#include <algorithm>
#include <utility>

namespace assembly {

void Selection::hover(sheaf::NodeId part) {
    if (part == hovered_) return;
    restyle(std::exchange(hovered_, part));
    restyle(part);
}

void Selection::add(sheaf::NodeId part) {
    if (contains(part)) return;
    parts_.push_back(part);
    restyle(part);
}

void Selection::clear() {
    for (const sheaf::NodeId part : std::exchange(parts_, {})) restyle(part);
}

bool Selection::contains(sheaf::NodeId part) const {
    return std::ranges::find(parts_, part) != parts_.end();
}

void Selection::restyle(sheaf::NodeId part) {
    if (!scene_.contains(part)) return;
    const glm::vec3 orange(1, 0.22f, 0), magenta(0.85f, 0.02f, 0.6f);
    const bool isSelected = contains(part);
    scene_.setOutlined(part, isSelected || part == hovered_);
    // The selection's colour wins, so that a click shows at once.
    scene_.setOutlineColor(part, isSelected ? orange : magenta);
}

} // namespace assembly
