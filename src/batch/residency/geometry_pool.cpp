#include "batch/residency/geometry_pool.hpp"

#include "batch/programs/gpu_instance.hpp"

#include <sheaf/geometry/deformation.hpp>

#include <glm/gtc/type_precision.hpp>

#include <bit>

namespace sheaf {
namespace {

/// Vertices or indices that are converted and sent at a time.
constexpr std::size_t chunk = 8192;
/// By attribute.
constexpr std::array componentCounts{3, 3, 2, 4, 4, 2, 2};

/// Unit length in 16 bits a component, which is within 0.002 degrees. A tangent keeps the sign of its W.
template <glm::length_t Length>
std::span<const std::byte> pack(std::span<const glm::vec<Length, float>> directions, std::span<glm::i16vec4> packed) {
    constexpr float one = INT16_MAX;
    const auto rounded = [](float value) { return static_cast<std::int16_t>(value + std::copysign(0.5f, value)); };
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const glm::vec3 direction = directions[i];
        const float squared = glm::dot(direction, direction);
        const glm::vec3 unit = std::isnormal(squared) ? direction * (one / std::sqrt(squared)) : glm::vec3(0);
        packed[i] = {rounded(unit.x), rounded(unit.y), rounded(unit.z), directions[i][Length - 1] < 0 ? -one : one};
    }
    return std::as_bytes(packed.first(directions.size()));
}

/// Half floats, as an instance's tint has. GLM's conversion takes several times as long as the upload.
std::span<const std::byte> packColors(std::span<const glm::vec4> colors, std::span<glm::i16vec4> packed) {
    const auto toHalf = [](float value) {
        // The product has the half's exponent, and 13 more bits of fraction.
        const auto bits = std::bit_cast<std::uint32_t>(std::min(std::max(0.f, value), 65504.f) * 0x1p-112f);
        return static_cast<std::int16_t>((bits + 0x1000) >> 13);
    };
    for (std::size_t i = 0; i < colors.size(); ++i)
        packed[i] = {toHalf(colors[i].r), toHalf(colors[i].g), toHalf(colors[i].b), toHalf(colors[i].a)};
    return std::as_bytes(packed.first(colors.size()));
}

/// The allocator's suggestion, but a huge buffer gets less room to spare: half of it again could be gigabytes.
std::size_t capacityFor(const RangeAllocator& ranges, std::size_t capacity) {
    const std::size_t suggested = ranges.suggestCapacity(capacity);
    const std::size_t mostSpare = std::max<std::size_t>(ranges.end() / 8, 1 << 22);
    return suggested == capacity ? capacity : std::min(suggested, ranges.end() + mostSpare);
}

std::array<std::span<const std::byte>, attributeMacros.size()> arraysOf(const MeshData& mesh,
                                                                        std::span<const glm::uvec2> deformers) {
    const auto bytes = [](const auto& array) { return std::as_bytes(std::span(array)); };
    return {bytes(mesh.positions), bytes(mesh.normals), bytes(mesh.uvs[0]), bytes(mesh.tangents),
            bytes(mesh.colors),    bytes(mesh.uvs[1]),  bytes(deformers)};
}

} // namespace

AttributeSet attributesOf(const MeshData& mesh) {
    // Even an empty mesh has positions.
    AttributeSet attributes(1);
    const auto arrays = arraysOf(mesh, {});
    for (std::size_t i = 1; i < arrays.size(); ++i) attributes[i] = !arrays[i].empty();
    attributes[deformersAttribute] = isDeformable(mesh);
    return attributes;
}

GeometryPool::GeometryPool(IRenderer& renderer, AttributeSet attributes, bool holdsWideLines, bool holdsPoints)
    : renderer_(renderer), attributes_(attributes), holdsWideLines_(holdsWideLines), holdsPoints_(holdsPoints),
      indexBuffer_(renderer.createBuffer({.role = BufferRole::Indices})) {
    for (std::size_t i = 0; i < attributes.size(); ++i)
        if (attributes[i]) vertexBuffers_[i] = renderer.createBuffer({.role = BufferRole::Vertices});
    geometry_ = createGeometry(indexBuffer_);
}

bool GeometryPool::isPacked(std::size_t attribute) const {
    if (attribute == colorAttribute) return holdsPoints_;
    return attribute == normalAttribute || (attribute == tangentAttribute && !holdsWideLines_);
}

std::size_t GeometryPool::strideOf(std::size_t attribute) const {
    return isPacked(attribute) ? sizeof(glm::i16vec4) : componentCounts[attribute] * sizeof(float);
}

Owned<GeometryId> GeometryPool::createGeometry(BufferId indices) const {
    GeometryDescription description{.indices = indices, .instanceLayout = GpuInstance::layout()};
    for (std::size_t i = 0; i < attributes_.size(); ++i) {
        if (!attributes_[i]) continue;
        ComponentType type = isPacked(i) ? ComponentType::SNorm16 : ComponentType::Float32;
        if (i == colorAttribute && isPacked(i)) type = ComponentType::Float16;
        if (i == deformersAttribute) type = ComponentType::UInt32;
        description.streams.push_back(
            {vertexBuffers_[i], {strideOf(i), {{static_cast<int>(i), componentCounts[i], type}}}});
    }
    return renderer_.createGeometry(description);
}

GeometryId GeometryPool::geometryWith(BufferId indices) {
    if (indices != otherIndices_) otherGeometry_ = createGeometry(indices);
    otherIndices_ = indices;
    return otherGeometry_;
}

void GeometryPool::reserve(Place& place, const MeshData& mesh) {
    vertices_.fit(place.vertices, mesh.positions.size());
    indices_.fit(place.indices, mesh.indices.size());
}

void GeometryPool::resizeBuffers() {
    if (const std::size_t capacity = capacityFor(vertices_, vertexCapacity_); capacity != vertexCapacity_) {
        // If one of the buffers fails, this much still holds for all of them.
        vertexCapacity_ = std::min(vertexCapacity_, capacity);
        for (std::size_t i = 0; i < attributes_.size(); ++i)
            if (attributes_[i]) renderer_.resizeBuffer(vertexBuffers_[i], capacity * strideOf(i));
        vertexCapacity_ = capacity;
    }
    if (const std::size_t capacity = capacityFor(indices_, indexCapacity_); capacity != indexCapacity_) {
        renderer_.resizeBuffer(indexBuffer_, capacity * sizeof(std::uint32_t));
        indexCapacity_ = capacity;
    }
}

std::size_t GeometryPool::upload(const Place& place, const MeshData& mesh, std::span<const glm::uvec2> deformers,
                                 std::size_t done, UploadBudget& budget) {
    resizeBuffers();
    const auto arrays = arraysOf(mesh, deformers);
    const std::size_t vertices = mesh.positions.size();
    packed_.resize(chunk);
    const auto chunkOf = [&](std::size_t attribute) {
        const std::size_t count = std::min(chunk, vertices - done), stride = strideOf(attribute);
        if (!isPacked(attribute)) return arrays[attribute].subspan(done * stride, count * stride);
        if (attribute == colorAttribute) return packColors(std::span(mesh.colors).subspan(done, count), packed_);
        return attribute == normalAttribute ? pack(std::span(mesh.normals).subspan(done, count), packed_)
                                            : pack(std::span(mesh.tangents).subspan(done, count), packed_);
    };
    for (; done < vertices && budget.left > 0; done = std::min(done + chunk, vertices)) {
        for (std::size_t i = 0; i < arrays.size(); ++i) {
            if (!attributes_[i]) continue;
            const std::span<const std::byte> bytes = chunkOf(i);
            renderer_.updateBuffer(vertexBuffers_[i], (place.vertices.first() + done) * strideOf(i), bytes);
            budget.spend(bytes.size());
        }
    }
    if (done < vertices) return done;
    return vertices + sendIndices(place.indices, place, mesh.indices, done - vertices, budget);
}

bool GeometryPool::upload(MoreIndices& more, const Place& place, std::span<const std::uint32_t> indices,
                          UploadBudget& budget) {
    indices_.fit(more.range, indices.size());
    resizeBuffers();
    more.done = sendIndices(more.range, place, indices, more.done, budget);
    return more.done == indices.size();
}

// Indices count from the start of the pool, since OpenGL ES 3.0 has no base vertex.
std::size_t GeometryPool::sendIndices(const RangeAllocator::Range& range, const Place& place,
                                      std::span<const std::uint32_t> indices, std::size_t done, UploadBudget& budget) {
    shifted_.resize(chunk);
    while (done < indices.size() && budget.left > 0) {
        const std::size_t count = std::min(chunk, indices.size() - done);
        for (std::size_t i = 0; i < count; ++i) shifted_[i] = indices[done + i] + place.vertices.first();
        renderer_.updateBuffer(indexBuffer_, (range.first() + done) * sizeof(std::uint32_t),
                               std::as_bytes(std::span(shifted_).first(count)));
        budget.spend(count * sizeof(std::uint32_t));
        done += count;
    }
    return done;
}

} // namespace sheaf
