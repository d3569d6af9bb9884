#include "batch/rays/shape.hpp"

#include <numeric>

namespace sheaf::rays {
namespace {

/// Keeps areas finite. A pose or an effect can put a vertex anywhere.
vec3 tamed(const vec3& position) {
    constexpr float farthest = 1e15f;
    return all(lessThan(abs(position), vec3(farthest))) ? position : vec3(0);
}

uint packedPair(float low, float high) {
    const uvec2 steps(clamp(vec2(low, high), 0.f, 1.f) * 65535.f + 0.5f);
    return steps.x | steps.y << 16;
}

} // namespace

TriangleTree::Input TriangleTree::inputFrom(const MeshPart& part) {
    const MeshData& mesh = part.mesh->data();
    const std::span<const std::uint32_t> indices = part.indices().first(3 * part.triangleCount());
    Input input{.indices = {indices.begin(), indices.end()},
                .isWhole = indices.size() == mesh.indices.size(),
                .vertexCount = mesh.positions.size()};
    input.triangles = largeArray<Hierarchy::Item>(indices.size() / 3);
    for (std::size_t i = 0; i < input.triangles.size(); ++i) {
        input.triangles[i].number = static_cast<int>(i);
        for (const std::uint32_t index : indices.subspan(3 * i, 3))
            input.triangles[i].box.include(tamed(mesh.positions[index]));
    }
    return input;
}

TriangleTree::Made TriangleTree::make(Input input, const std::function<bool()>& isCancelled) {
    Made made{.hierarchy = buildHierarchy(std::move(input.triangles), 4, deepestHierarchy, isCancelled),
              .corners = std::move(input.indices)};
    if (input.isWhole) {
        made.vertices.resize(input.vertexCount);
        std::iota(made.vertices.begin(), made.vertices.end(), 0);
        return made;
    }
    std::vector<std::uint32_t> used = made.corners;
    std::ranges::sort(used);
    made.vertices.assign(used.begin(), std::ranges::unique(used).begin());
    for (std::uint32_t& corner : made.corners)
        corner = static_cast<std::uint32_t>(std::ranges::lower_bound(made.vertices, corner) - made.vertices.begin());
    return made;
}

bool TriangleTree::fits(const MeshPart& part) const {
    if (!made || made->vertices.empty() || made->vertices.back() >= part.mesh->data().positions.size()) return false;
    return std::ranges::equal(made->corners, part.indices(), {},
                              [&](std::uint32_t corner) { return made->vertices[corner]; });
}

Shape::Shape(RayTable& table, std::shared_ptr<const TriangleTree> source) : tree_(std::move(source)) {
    const std::size_t packetsAt = tree().hierarchy.nodes.size() * nodeEntries;
    const std::size_t trianglesAt = packetsAt + tree().hierarchy.leaves.size() * packetEntries;
    const std::size_t verticesAt = trianglesAt + tree().corners.size() / 3;
    table.fit(block_, verticesAt + tree().vertices.size() * vertexEntries);
    packetsAt_ = static_cast<int>(packetsAt);
    trianglesAt_ = static_cast<int>(trianglesAt);
    verticesAt_ = static_cast<int>(verticesAt);
}

int Shape::linkInTable(int link) const {
    return link < 0 ? ~(block_.first() + packetsAt_ + ~link * packetEntries) : block_.first() + link * nodeEntries;
}

void Shape::write(Entry* entries, const MeshData& mesh) {
    writeVertices(entries + verticesAt_, mesh);
    const auto firstVertex = static_cast<uint>(block_.first() + verticesAt_);
    for (int triangle = 0; triangle < triangleCount(); ++triangle) {
        const std::uint32_t* corners = &tree().corners[3 * triangle];
        entries[trianglesAt_ + triangle] =
            firstVertex + uvec4(corners[0], corners[1], corners[2], 0) * uint{vertexEntries};
    }
    box_ = tree().hierarchy.nodes.empty() ? writePacket(entries, 0) : writeBranch(entries, 0);
}

void Shape::writeVertices(Entry* entries, const MeshData& mesh) {
    Box box;
    for (const std::uint32_t vertex : tree().vertices) box.include(tamed(mesh.positions[vertex]));
    // A mesh that is stored at map coordinates would leave rays no digits for where they are in it.
    const vec3 center = toVec3(box.center());
    origin_ = largest(abs(center)) > 2 * largest(toVec3(box.high - box.low)) ? center : vec3(0);

    hasColors_ = !mesh.colors.empty();
    for (const std::uint32_t vertex : tree().vertices) {
        const auto valueOf = [&](const auto& values, auto otherwise) {
            return values.empty() ? otherwise : values[vertex];
        };
        const vec4 color = valueOf(mesh.colors, vec4(1));
        const vec2 uv = valueOf(mesh.uvs[0], vec2(0));
        entries[vertexPosition] = {tamed(mesh.positions[vertex]) - origin_, packedPair(color.r, color.g)};
        entries[vertexNormal] = {tamed(valueOf(mesh.normals, vec3(0))), packedPair(color.b, color.a)};
        entries[vertexUvs] = vec4(uv, valueOf(mesh.uvs[1], uv));
        entries += vertexEntries;
    }
}

Box Shape::writePacket(Entry* entries, int leaf) const {
    Entry* packet = entries + packetsAt_ + leaf * packetEntries;
    const ivec4 triangles = tree().hierarchy.leaves[leaf];
    packet[packetTriangles] = triangles;
    Box box;
    for (int lane = 0; lane < 4; ++lane) {
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = tree().corners[3 * triangles[lane] + corner];
            const Entry& position = entries[verticesAt_ + vertex * vertexEntries + vertexPosition];
            for (int axis = 0; axis < 3; ++axis) packet[3 * corner + axis].words[lane] = position.words[axis];
            box.include(vec3(position.numbers()));
        }
    }
    return box;
}

Box Shape::writeBranch(Entry* entries, int node) const {
    ivec4 links = tree().hierarchy.nodes[node];
    std::array<Box, 4> boxes;
    for (int lane = 0; lane < 4 && links[lane] != noLink; ++lane) {
        boxes[lane] = links[lane] < 0 ? writePacket(entries, ~links[lane]) : writeBranch(entries, links[lane]);
        links[lane] = linkInTable(links[lane]);
    }
    return writeNode(entries + node * nodeEntries, boxes, links);
}

} // namespace sheaf::rays
