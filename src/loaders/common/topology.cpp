#include "loaders/common/topology.hpp"

namespace sheaf {

void unroll(Topology topology, std::span<const std::uint32_t> run, std::vector<std::uint32_t>& indices) {
    const std::size_t count = run.size();
    const auto add = [&](auto... corners) { (indices.push_back(run[corners]), ...); };
    switch (topology) {
    case Topology::Points:
    case Topology::Lines:
    case Topology::Triangles:
        run = run.first(count - count % cornerCount(primitiveOf(topology)));
        indices.insert(indices.end(), run.begin(), run.end());
        break;
    case Topology::LineLoop:
    case Topology::LineStrip:
        for (std::size_t i = 1; i < count; ++i) add(i - 1, i);
        if (topology == Topology::LineLoop && count > 2) add(count - 1, 0);
        break;
    case Topology::TriangleStrip:
        // Every second triangle is turned over, so that all face the same way.
        for (std::size_t i = 0; i + 2 < count; ++i) add(i, i + 1 + i % 2, i + 2 - i % 2);
        break;
    case Topology::TriangleFan:
        for (std::size_t i = 2; i < count; ++i) add(i - 1, i, 0);
        break;
    case Topology::Quads:
        for (std::size_t i = 0; i + 3 < count; i += 4) add(i, i + 1, i + 2, i, i + 2, i + 3);
        break;
    }
}

} // namespace sheaf
