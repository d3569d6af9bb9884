#pragma once

#include <sheaf/scene/subject.hpp>

namespace sheaf {

/// One part as one node shows it.
struct Subject::Piece {
    /// In the node's coordinates. Instances share it.
    struct Shape {
        MeshPart part;
        /// Of all the mesh's vertices, where joints or morph targets bend it. Otherwise null.
        std::shared_ptr<const std::vector<glm::vec3>> posed;
        /// The positions that count, each once.
        std::vector<glm::vec3> points;
        Bounds box;

        [[nodiscard]] std::span<const glm::vec3> positions() const {
            return posed ? *posed : part.mesh->data().positions;
        }
        void measureBox();
    };
    std::shared_ptr<const Shape> shape;
    Transform world;
};

} // namespace sheaf
