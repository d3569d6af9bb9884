#include "batch/residency/vertex_deformers.hpp"

#include "core/hot_loop.hpp"
#include "core/text.hpp"

#include <sheaf/core/bounds.hpp>

#include <algorithm>
#include <map>

namespace sheaf {
namespace {

constexpr std::uint32_t noJoint = UINT32_MAX, morphCountShift = 12;

template <class Visit>
void forEachInfluence(const MeshData& mesh, std::size_t vertex, Visit visit) {
    for (const std::vector<JointInfluence>& set : mesh.influences)
        for (int i = 0; i < 4; ++i)
            if (set[vertex].weights[i] > 0) visit(set[vertex].joints[i], set[vertex].weights[i]);
}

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

PoseBounds::PoseBounds(const MeshData& mesh) {
    std::map<std::uint32_t, Bounds> byJoint;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        bool isBound = false;
        forEachInfluence(mesh, vertex, [&](std::uint32_t joint, float /*weight*/) {
            byJoint[joint].include(mesh.positions[vertex]);
            isBound = true;
        });
        if (!isBound) byJoint[noJoint].include(mesh.positions[vertex]);
    }
    for (const auto& [joint, bounds] : byJoint)
        boxes_.push_back({joint, toFloat4(bounds.center()), toFloat4(bounds.size() / 2.0)});

    for (const MorphTarget& target : mesh.morphTargets) {
        float& reach = morphReach_.emplace_back();
        for (const glm::vec3& offset : target.positions) reach = std::max(reach, glm::length(offset));
    }
}

// A vertex goes to an average of the places where its joints put it, and so stays within the box around their boxes.
glm::vec4 PoseBounds::sphere(const Deformation& deformation, float reach) const {
    return hotLoop([&]() -> glm::vec4 {
        for (std::size_t i = 0; i < std::min(morphReach_.size(), deformation.morphWeights.size()); ++i)
            reach += std::abs(deformation.morphWeights[i]) * morphReach_[i];

        const glm::mat4x3 unmoved(1);
        Float4 low = Float4{1, 1, 1, 1} * std::numeric_limits<float>::max(), high = -low;
        for (const Box& box : boxes_) {
            const glm::mat4x3& joint = box.joint < deformation.joints.size() ? deformation.joints[box.joint] : unmoved;
            // Each load takes a fourth float along, so the last column is read from one float earlier.
            const Float4 x = load4(&joint[0].x), y = load4(&joint[1].x), z = load4(&joint[2].x);
            const Float4 end = load4(&joint[2].z);
            const Float4 center = Basis4(x, y, z) * box.center + Float4{end[1], end[2], end[3], end[3]};
            const Float4 halfSize = Basis4(max4(x, -x), max4(y, -y), max4(z, -z)) * (box.halfSize + reach);
            low = min4(low, center - halfSize);
            high = max4(high, center + halfSize);
        }
        const Float4 center = (low + high) / 2.f, half = (high - low) / 2.f;
        return {center[0], center[1], center[2], glm::length(glm::vec3(half[0], half[1], half[2]))};
    });
}

} // namespace sheaf
