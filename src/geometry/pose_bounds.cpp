#include "geometry/pose_bounds.hpp"

#include "core/hot_loop.hpp"

#include <sheaf/core/bounds.hpp>

#include <map>

namespace sheaf {

PoseBounds::PoseBounds(const MeshData& mesh) {
    constexpr std::uint32_t noJoint = UINT32_MAX;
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
Box4 PoseBounds::box(const Deformation& deformation, float reach) const {
    return hotLoop([&]() -> Box4 {
        for (std::size_t i = 0; i < std::min(morphReach_.size(), deformation.morphWeights.size()); ++i)
            reach += std::abs(deformation.morphWeights[i]) * morphReach_[i];

        const glm::mat4x3 unmoved(1);
        Float4 low = Float4{1, 1, 1, 1} * std::numeric_limits<float>::max(), high = -low;
        for (const JointBox& box : boxes_) {
            const glm::mat4x3& joint = box.joint < deformation.joints.size() ? deformation.joints[box.joint] : unmoved;
            // Each load takes a fourth float along, so the last column is read from one float earlier.
            const Float4 x = load4(&joint[0].x), y = load4(&joint[1].x), z = load4(&joint[2].x);
            const Float4 end = load4(&joint[2].z);
            const Float4 center = Basis4(x, y, z) * box.center + Float4{end[1], end[2], end[3], end[3]};
            const Float4 halfSize = Basis4(max4(x, -x), max4(y, -y), max4(z, -z)) * (box.halfSize + reach);
            low = min4(low, center - halfSize);
            high = max4(high, center + halfSize);
        }
        return {low, high};
    });
}

glm::vec4 PoseBounds::sphere(const Deformation& deformation, float reach) const {
    const Box4 posed = box(deformation, reach);
    return {toVec3(posed.center()), glm::length(toVec3(posed.high - posed.low)) / 2};
}

} // namespace sheaf
