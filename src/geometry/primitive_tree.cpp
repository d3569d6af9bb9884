#include "geometry/primitive_tree.hpp"

#include "core/large_array.hpp"

#include <ranges>

namespace sheaf {
namespace {

Box4 boxOfPrimitive(const PrimitiveList& primitives, std::uint32_t primitive) {
    const glm::uvec3 vertices = primitives.verticesOf(primitive);
    Box4 box;
    for (int corner = 0; corner < 3; ++corner) box.include(primitives.positions[vertices[corner]]);
    return box;
}

} // namespace

PrimitiveTree::PrimitiveTree(const PrimitiveList& primitives, const std::function<bool()>& isCancelled) {
    std::vector<Hierarchy::Item> items;
    reserveLarge(items, primitives.size());
    for (std::uint32_t i = 0; i < primitives.size(); ++i)
        items.push_back({boxOfPrimitive(primitives, i).withinReach(), static_cast<int>(i)});
    Hierarchy hierarchy = buildHierarchy(std::move(items), 4, Hierarchy::mostLevels, isCancelled);
    if (hierarchy.leaves.empty() || (isCancelled && isCancelled())) return;
    if (hierarchy.nodes.empty()) hierarchy.nodes.emplace_back(~0, glm::ivec3(Hierarchy::noLink));

    leaves_ = std::move(hierarchy.leaves);
    leaves_.shrink_to_fit();
    boxes_.nodes = largeArray<BoxTree::Node>(hierarchy.nodes.size());
    for (std::size_t node = 0; node < hierarchy.nodes.size(); ++node)
        for (int lane = 0; lane < 4; ++lane) boxes_.nodes[node][lane].link = hierarchy.nodes[node][lane];
    fit(primitives);
}

void PrimitiveTree::fit(const PrimitiveList& primitives) {
    const auto boxOf = [&](int link) {
        Box4 box;
        if (link < 0) {
            forEachIn(leaves_[~link], [&](std::uint32_t i) { box.include(boxOfPrimitive(primitives, i)); });
            return box;
        }
        for (const BoxTree::Branch& branch : boxes_.nodes[link]) {
            if (branch.link == Hierarchy::noLink) continue;
            box.include(branch.low);
            box.include(branch.high);
        }
        return box;
    };
    // Links lead to later nodes, so those come first.
    for (BoxTree::Node& node : std::views::reverse(boxes_.nodes)) {
        for (BoxTree::Branch& branch : node) {
            if (branch.link == Hierarchy::noLink) continue;
            const Box4 box = boxOf(branch.link);
            branch.low = toVec3(box.low);
            branch.high = toVec3(box.high);
        }
    }
}

} // namespace sheaf
