#pragma once

#include "batch/rays/ray_table.hpp"
#include "geometry/hierarchy.hpp"

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf::rays {

/// The hierarchy over a part's triangles, as a `MeshWorker` makes it.
struct TriangleTree {
    struct Made {
        Hierarchy hierarchy;
        /// The mesh's vertices that the part uses.
        std::vector<std::uint32_t> vertices;
        /// Three for each triangle, counted in `vertices`.
        std::vector<std::uint32_t> corners;
    };
    struct Input {
        std::vector<Hierarchy::Item> triangles;
        std::vector<std::uint32_t> indices;
        /// Whether the indices are all of the mesh's, and how many vertices that has.
        bool isWhole = false;
        std::size_t vertexCount = 0;
    };

    [[nodiscard]] static Input inputFrom(const MeshPart& part);
    [[nodiscard]] static Made make(Input input, const std::function<bool()>& isCancelled);

    /// Whether it is made, and for the same indices as the part's. It then holds the part, if not tightly.
    [[nodiscard]] bool fits(const MeshPart& part) const;

    std::optional<Made> made;
};

/// A part's triangles in one pose, in the table: nodes, packets, triangles and vertices.
class Shape {
public:
    /// Takes its place in the table.
    Shape(RayTable& table, std::shared_ptr<const TriangleTree> tree);

    /// Writes it into `entries`, which are those of `block()`. `mesh` is the tree's, in any pose.
    void write(Entry* entries, const MeshData& mesh);

    [[nodiscard]] const RayTable::Block& block() const { return block_; }
    /// The link that rays start from.
    [[nodiscard]] int root() const { return linkInTable(tree().hierarchy.nodes.empty() ? ~0 : 0); }
    [[nodiscard]] int firstTriangle() const { return block_.first() + trianglesAt_; }
    [[nodiscard]] int triangleCount() const { return static_cast<int>(tree().corners.size() / 3); }
    /// The point of the mesh that the table's positions, and the box, are relative to.
    [[nodiscard]] const vec3& origin() const { return origin_; }
    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] bool hasColors() const { return hasColors_; }

private:
    [[nodiscard]] const TriangleTree::Made& tree() const { return *tree_->made; }
    [[nodiscard]] int linkInTable(int link) const;
    void writeVertices(Entry* entries, const MeshData& mesh);
    /// These return the box around what they wrote.
    Box writePacket(Entry* entries, int leaf) const;
    Box writeBranch(Entry* entries, int node) const;

    std::shared_ptr<const TriangleTree> tree_;
    RayTable::Block block_;
    /// From the start of the block.
    int packetsAt_ = 0, trianglesAt_ = 0, verticesAt_ = 0;
    vec3 origin_{0};
    Box box_;
    bool hasColors_ = false;
};

} // namespace sheaf::rays
