#include "batch/front_lists.hpp"

namespace sheaf {
namespace {

constexpr std::size_t mostIndicesInAllLists = 8 << 20;

} // namespace

FrontLists::FrontLists(GpuLibrary& library, MeshPart part, std::shared_ptr<Group> whole)
    : library_(library), part_(std::move(part)), whole_(std::move(whole)), center_(part_.bounds().center()),
      nearest_(2 * static_cast<float>(glm::length(part_.bounds().size()))) {}

FrontLists::~FrontLists() {
    for (const List& list : lists_) library_.frontListIndices -= list.indices.count();
}

std::uint32_t FrontLists::groupFor(const glm::vec3& eye, std::size_t& trianglesLeft) {
    const glm::vec3 offset = eye - center_, size = glm::abs(offset);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    if (!(size[axis] > nearest_) || !std::isfinite(size.x + size.y + size.z)) return whole_->index();
    const glm::vec2 across = glm::vec2(offset[(axis + 1) % 3], offset[(axis + 2) % 3]) / size[axis];
    const glm::ivec2 cell = glm::min(glm::ivec2((across + 1.f) * (cuts / 2.f)), cuts - 1);
    const bool isBehind = offset[axis] < 0;

    List& list = lists_[((2 * axis + isBehind) * cuts + cell.x) * cuts + cell.y];
    if (list.group) return list.group->index();
    if (trianglesLeft < part_.triangleCount() || library_.frontListIndices > mostIndicesInAllLists)
        return whole_->index();
    trianglesLeft -= part_.triangleCount();

    const std::vector<std::uint32_t> indices = frontTriangles(axis, isBehind ? -1 : 1, cell);
    list.indices = library_.mesh(part_.mesh, false)->uploadOtherIndices(indices);
    library_.frontListIndices += indices.size();
    return list.group
        .emplace(library_, whole_->batch(), DrawRange{.count = list.indices.count(), .first = list.indices.first()})
        .index();
}

std::vector<std::uint32_t> FrontLists::frontTriangles(int axis, float side, const glm::ivec2& cell) const {
    // The cone's edges, each one unit along the axis, so that an eye is a mix of them times at least `nearest_`.
    glm::mat4x3 edges(0);
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 across = glm::vec2(cell + glm::ivec2(i % 2, i / 2)) * (2.f / cuts) - 1.f;
        edges[i][axis] = side;
        edges[i][(axis + 1) % 3] = across.x;
        edges[i][(axis + 2) % 3] = across.y;
    }
    const std::vector<glm::vec3>& positions = part_.mesh->data().positions;
    const std::span<const std::uint32_t> all = part_.indices();
    std::vector<std::uint32_t> kept;
    kept.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); i += 3) {
        const glm::vec3& first = positions[all[i]];
        const glm::vec3 normal = glm::cross(positions[all[i + 1]] - first, positions[all[i + 2]] - first);
        const glm::vec4 slopes = normal * edges;
        // The rasteriser's rounding may turn over a triangle that is nearly edge-on.
        const float steepest = std::max({slopes.x, slopes.y, slopes.z, slopes.w}) + 0.01f * glm::length(normal);
        const bool facesAway = steepest < 0 && steepest * nearest_ < glm::dot(normal, first - center_);
        if (!facesAway) kept.insert(kept.end(), &all[i], &all[i] + 3);
    }
    return kept;
}

} // namespace sheaf
