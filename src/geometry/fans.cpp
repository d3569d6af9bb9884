#include "geometry/fans.hpp"

#include "core/large_array.hpp"
#include "geometry/corners.hpp"

#include <utility>

namespace sheaf {

std::vector<FanLink> linkFans(const MeshData& mesh, const VertexClasses& classes) {
    const auto classAt = [&](std::uint32_t corner) { return classes.classOf[mesh.indices[corner]]; };
    auto links = largeArray<FanLink>(mesh.indices.size());

    // Until its class has its turn, a corner's `following` leads through a list of the class's corners, last first.
    auto lastCorner = largeArray(classes.firstVertex.size(), noIndex);
    for (std::uint32_t first = 0; first < mesh.indices.size(); first += 3) {
        if (isCollapsed(mesh, first)) continue;
        for (std::uint32_t corner = first; corner < first + 3; ++corner)
            links[corner].following = std::exchange(lastCorner[classAt(corner)], corner);
    }

    struct Wedge {
        std::uint32_t corner, from, to;
        /// In `wedges`: the next whose edge arrives from the same class.
        std::uint32_t sameFrom;
    };
    std::vector<Wedge> wedges;
    auto firstFrom = largeArray(classes.firstVertex.size(), noIndex);
    for (const std::uint32_t last : lastCorner) {
        wedges.clear();
        for (std::uint32_t corner = last; corner != noIndex; corner = std::exchange(links[corner].following, noIndex)) {
            const std::uint32_t from = classAt(previousCorner(corner));
            const std::uint32_t sameFrom = std::exchange(firstFrom[from], static_cast<std::uint32_t>(wedges.size()));
            wedges.push_back({corner, from, classAt(nextCorner(corner)), sameFrom});
        }
        for (auto wedge = wedges.rbegin(); wedge != wedges.rend(); ++wedge) {
            if (firstFrom[wedge->to] == noIndex) continue;
            const Wedge& beside = wedges[firstFrom[wedge->to]];
            firstFrom[wedge->to] = beside.sameFrom;
            links[wedge->corner].following = beside.corner;
            links[beside.corner].preceding = wedge->corner;
        }
        for (const Wedge& wedge : wedges) firstFrom[wedge.from] = noIndex;
    }
    return links;
}

} // namespace sheaf
