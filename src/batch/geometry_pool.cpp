#include "batch/geometry_pool.hpp"

#include "batch/gpu_instance.hpp"

#include <sheaf/geometry/deformation.hpp>

namespace sheaf {
namespace {

constexpr std::size_t chunk = 8192;
constexpr std::array componentCounts{3, 3, 2, 4, 4, 2, 2};

std::size_t strideOf(std::size_t attribute) {
    return componentCounts[attribute] * sizeof(float);
}

std::array<std::span<const std::byte>, attributeMacros.size()> arraysOf(const MeshData& mesh,
                                                                        std::span<const glm::uvec2> deformers) {
    const auto bytes = [](const auto& array) { return std::as_bytes(std::span(array)); };
    return {bytes(mesh.positions), bytes(mesh.normals), bytes(mesh.uvs[0]), bytes(mesh.tangents),
            bytes(mesh.colors),    bytes(mesh.uvs[1]),  bytes(deformers)};
}

} // namespace

AttributeSet attributesOf(const MeshData& mesh) {
    AttributeSet attributes(1);
    const auto arrays = arraysOf(mesh, {});
    for (std::size_t i = 1; i < arrays.size(); ++i) attributes[i] = !arrays[i].empty();
    attributes[deformersAttribute] = isDeformable(mesh);
    return attributes;
}

GeometryPool::GeometryPool(IRenderer& renderer, AttributeSet attributes)
    : renderer_(renderer), attributes_(attributes), indexBuffer_(renderer.createBuffer({})) {
    GeometryDescription description{.indices = indexBuffer_, .instanceLayout = GpuInstance::layout()};
    for (std::size_t i = 0; i < attributes.size(); ++i) {
        if (!attributes[i]) continue;
        vertexBuffers_[i] = renderer.createBuffer({});
        const ComponentType type = i == deformersAttribute ? ComponentType::UInt32 : ComponentType::Float32;
        description.streams.push_back(
            {vertexBuffers_[i], {strideOf(i), {{static_cast<int>(i), componentCounts[i], type}}}});
    }
    geometry_ = renderer.createGeometry(description);
}

void GeometryPool::reserve(Place& place, const MeshData& mesh) {
    vertices_.fit(place.vertices, mesh.positions.size());
    indices_.fit(place.indices, mesh.indices.size());
}

void GeometryPool::resizeBuffers() {
    if (const std::size_t capacity = vertices_.suggestCapacity(vertexCapacity_); capacity != vertexCapacity_) {
        vertexCapacity_ = std::min(vertexCapacity_, capacity);
        for (std::size_t i = 0; i < attributes_.size(); ++i)
            if (attributes_[i]) renderer_.resizeBuffer(vertexBuffers_[i], capacity * strideOf(i));
        vertexCapacity_ = capacity;
    }
    if (const std::size_t capacity = indices_.suggestCapacity(indexCapacity_); capacity != indexCapacity_) {
        renderer_.resizeBuffer(indexBuffer_, capacity * sizeof(std::uint32_t));
        indexCapacity_ = capacity;
    }
}

std::size_t GeometryPool::upload(const Place& place, const MeshData& mesh, std::span<const glm::uvec2> deformers,
                                 std::size_t done, UploadBudget& budget) {
    const auto send = [&](BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) {
        renderer_.updateBuffer(buffer, offset, bytes);
        budget.spend(bytes.size());
    };
    resizeBuffers();
    const auto arrays = arraysOf(mesh, deformers);
    const std::size_t vertices = mesh.positions.size();
    for (; done < vertices && budget.left > 0; done = std::min(done + chunk, vertices))
        for (std::size_t i = 0; i < arrays.size(); ++i)
            if (attributes_[i])
                send(vertexBuffers_[i], (place.vertices.first() + done) * strideOf(i),
                     arrays[i].subspan(done * strideOf(i), std::min(chunk, vertices - done) * strideOf(i)));

    while (done < vertices + mesh.indices.size() && budget.left > 0) {
        const std::size_t first = done - vertices, count = std::min(chunk, mesh.indices.size() - first);
        sendIndices(place, place.indices.first() + first, std::span(mesh.indices).subspan(first, count));
        budget.spend(count * sizeof(std::uint32_t));
        done += count;
    }
    return done;
}

RangeAllocator::Range GeometryPool::addIndices(const Place& place, std::span<const std::uint32_t> indices) {
    RangeAllocator::Range range;
    indices_.fit(range, indices.size());
    resizeBuffers();
    for (std::size_t done = 0; done < indices.size(); done += chunk)
        sendIndices(place, range.first() + done, indices.subspan(done, std::min(chunk, indices.size() - done)));
    return range;
}

// Indices count from the start of the pool, since OpenGL ES 3.0 has no base vertex.
void GeometryPool::sendIndices(const Place& place, std::size_t first, std::span<const std::uint32_t> indices) {
    std::array<std::uint32_t, chunk> shifted;
    for (std::size_t i = 0; i < indices.size(); ++i) shifted[i] = indices[i] + place.vertices.first();
    renderer_.updateBuffer(indexBuffer_, first * sizeof(std::uint32_t),
                           std::as_bytes(std::span(shifted).first(indices.size())));
}

} // namespace sheaf
