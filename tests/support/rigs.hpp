#pragma once

#include "support/stage.hpp"

namespace sheaf::test {

inline TransformStack poseStack() {
    return {.steps = {{StepKind::Translation}, {StepKind::Quaternion, {0, 0, 0, 1}}, {StepKind::Scale, {1, 1, 1}}}};
}

/// "arm", a strip 0.2 wide from x = -0.8 to 0.8. In the one second of "bend", "elbow" turns its right half straight up.
inline std::shared_ptr<Model> bendingArm(const std::shared_ptr<Material>& material) {
    MeshData strip{.influences = {{}}};
    for (const std::uint16_t joint : std::array<std::uint16_t, 2>{0, 1}) {
        const MeshData half = makePlane({.normal = {0, 0, 1}, .size = {0.8, 0.2}});
        for (const std::uint32_t index : half.indices) strip.indices.push_back(index + 4 * joint);
        for (const glm::vec3& position : half.positions) {
            strip.positions.push_back(position + glm::vec3(joint == 0 ? -0.4 : 0.4, 0, 0));
            strip.normals.emplace_back(0, 0, 1);
            strip.influences[0].push_back({{joint, 0, 0, 0}, {1, 0, 0, 0}});
        }
    }
    const float half = std::sqrt(0.5f);
    const Curve turn{.times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, half, half}};
    return std::make_shared<Model>(ModelData{.nodes = {{.name = "arm", .geometry = 0, .skin = 0},
                                                       {.name = "shoulder"},
                                                       {.name = "elbow", .parent = 1, .stack = 0}},
                                             .geometries = {{"arm", {{mesh(std::move(strip)), material}}}},
                                             .skins = {{"skin", {{1}, {2}}}},
                                             .stacks = {poseStack()},
                                             .animations = {{"bend", 0, 1, {{2, ChannelTarget::Step, 1, turn}}}}});
}

} // namespace sheaf::test
