#include <sheaf/resource/geometry_object.hpp>

#include <sheaf/geometry/processing.hpp>

#include "core/text.hpp"
#include "resource/part_search.hpp"

#include <algorithm>
#include <utility>

namespace sheaf {
namespace {

template <class Range, class Position>
Bounds boundsOf(const Range& items, const Position& positionOf) {
    if (items.empty()) return {};
    glm::vec3 low = positionOf(items.front()), high = low;
    for (const auto& item : items) {
        low = glm::min(low, positionOf(item));
        high = glm::max(high, positionOf(item));
    }
    return {low, high};
}

/// Marking the vertices first is faster than looking at each as often as it is used.
Bounds boundsOfUsedVertices(const MeshData& mesh) {
    if (mesh.indices.empty()) return {};
    std::vector<std::uint8_t> isUsed(mesh.positions.size());
    for (const std::uint32_t index : mesh.indices) isUsed[index] = 1;
    const glm::vec3* first = mesh.positions.data();
    const glm::vec3 used = first[mesh.indices[0]];
    return boundsOf(mesh.positions,
                    [&](const glm::vec3& position) { return isUsed[&position - first] ? position : used; });
}

} // namespace

Mesh::Mesh(MeshData data) {
    setData(std::move(data));
}

void Mesh::setData(MeshData data) {
    validate(data);
    bounds_ = boundsOfUsedVertices(data);
    PartSearch::forget(*this);
    {
        const std::scoped_lock lock(changing_);
        data_ = std::move(data);
    }
    notifyChanged();
}

MeshData Mesh::takeData() {
    PartSearch::forget(*this);
    MeshData data;
    {
        const std::scoped_lock lock(changing_);
        std::swap(data, data_);
    }
    bounds_ = {};
    notifyChanged();
    return data;
}

void MeshPart::validate() const {
    if (!mesh) fail(ErrorCode::InvalidArgument, "a mesh part needs a mesh");
    if (!std::ranges::all_of(levels, [](const DetailLevel& level) { return level.mesh && level.error >= 0; }) ||
        !std::ranges::is_sorted(levels, {}, &DetailLevel::error))
        fail(ErrorCode::InvalidArgument, "each level of detail needs a mesh, and an error no smaller than the last");
    const std::uint32_t corners = cornerCount(mesh->data().primitive);
    const bool endsEarly = std::uint64_t{firstIndex} + indexCount < mesh->data().indices.size();
    if (firstIndex % corners != 0 || (endsEarly && indexCount % corners != 0))
        fail(ErrorCode::InvalidArgument, "the range of ", indexCount, " indices from ", firstIndex,
             " cuts through a primitive of ", corners, " indices");
}

std::span<const std::uint32_t> MeshPart::indices() const {
    if (!mesh) return {};
    // The mesh may have shrunk, or changed its primitive, since the range was chosen.
    const std::span<const std::uint32_t> all = mesh->data().indices;
    const std::size_t first = std::min<std::size_t>(firstIndex, all.size());
    const std::size_t count = std::min<std::size_t>(indexCount, all.size() - first);
    return all.subspan(first, count - count % cornerCount(mesh->data().primitive));
}

Bounds MeshPart::bounds() const {
    const std::span<const std::uint32_t> range = indices();
    if (range.empty()) return {};
    if (range.size() == mesh->data().indices.size()) return mesh->bounds();
    return boundsOf(range, [&](std::uint32_t index) { return mesh->data().positions[index]; });
}

std::size_t MeshPart::triangleCount() const {
    return mesh && mesh->data().primitive == Primitive::Triangles ? indices().size() / 3 : 0;
}

} // namespace sheaf
