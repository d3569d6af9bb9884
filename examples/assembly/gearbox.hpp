// The model: a gearbox with one helical stage. Each solid is a node with a name.
#pragma once

#include <sheaf/resource/color_map.hpp>
#include <sheaf/scene/scene.hpp>

namespace assembly {

struct Gearbox {
    /// A node that moves in the exploded view.
    struct Piece {
        sheaf::NodeId node;
        glm::dvec3 home{0};
        glm::dvec3 travel{0};
    };

    sheaf::NodeId root;   ///< Under it, lengths are millimetres, and the output shaft lies on the Z axis.
    sheaf::NodeId casing; ///< The parts that hide the gears from the front.
    sheaf::NodeId wheel;  ///< The large gear, whose vertices carry a stress in MPa.
    std::vector<sheaf::NodeId> labels;
    std::vector<Piece> pieces;
    glm::dvec3 inputAxis{0}; ///< The middle of the input shaft, in the world.

    /// 0 is assembled, and 1 is fully apart.
    void explode(sheaf::Scene& scene, double amount) const;
};

[[nodiscard]] Gearbox addGearbox(sheaf::Scene& scene);

} // namespace assembly
