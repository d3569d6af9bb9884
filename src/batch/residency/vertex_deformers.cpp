#include "batch/residency/vertex_deformers.hpp"

#include "core/text.hpp"
#include "geometry/pose_bounds.hpp"

namespace sheaf {
namespace {

constexpr std::uint32_t morphCountShift = 12;

} // namespace

VertexDeformers::VertexDeformers(const MeshData& mesh) {
    if (mesh.influences.size() >= 1U << (morphCountShift - 1) || mesh.morphTargets.size() >= 1U << 20)
        fail(ErrorCode::LimitExceeded, "a vertex can have at most 8,188 joints and 1,048,575 morph targets");
    lists.reserve(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const std::size_t first = entries.size();
        forEachInfluence(mesh, vertex, [&](float joint, float weight) {
            const bool lastEntryHasRoom = entries.size() > first && entries.back().w == 0;
            if (lastEntryHasRoom)
                entries.back() = {entries.back().x, entries.back().y, joint, weight};
            else
                entries.emplace_back(joint, weight, joint, 0);
        });
        glm::uvec2& list = lists.emplace_back(first, entries.size() - first);

        const auto offset = [&](const auto& array) { return array.empty() ? glm::vec3(0) : array[vertex]; };
        for (std::size_t index = 0; index < mesh.morphTargets.size(); ++index) {
            const MorphTarget& target = mesh.morphTargets[index];
            const glm::mat3 offsets(offset(target.positions), offset(target.normals), offset(target.tangents));
            if (offsets == glm::mat3(0)) continue;
            entries.emplace_back(offsets[0], index);
            if (!mesh.normals.empty()) entries.emplace_back(offsets[1], 0);
            if (!mesh.tangents.empty()) entries.emplace_back(offsets[2], 0);
            list.y += 1U << morphCountShift;
        }
    }
}

} // namespace sheaf
