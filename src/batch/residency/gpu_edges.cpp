#include "batch/residency/gpu_edges.hpp"

#include "batch/residency/vertex_deformers.hpp"
#include "core/text.hpp"
#include "geometry/edges.hpp"
#include "geometry/welded_triangles.hpp"

#include <bit>

namespace sheaf {
namespace {

/// Normals that are closer than this differ only by rounding.
constexpr float flatNormalGap = 2e-4f;
/// Edges that are sharper than this, 20 degrees, are kept apart from the rest, whose runs can then be skipped more
/// often.
constexpr float sharpEdgeCosine = 0.94f;

std::vector<MeshEdge> facesAsRecords(const MeshData& shape) {
    const std::vector<std::uint32_t>& indices = shape.indices;
    std::vector<MeshEdge> faces;
    faces.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3)
        faces.push_back({indices[i], indices[i + 1], indices[i + 2], indices[i + 2]});
    return faces;
}

void fitSphere(GpuEdges::Run& run, std::span<const MeshEdge> records, const MeshData& shape) {
    Bounds box;
    for (const MeshEdge& record : records)
        for (const std::uint32_t point : {record.from, record.to, record.left}) box.include(shape.positions[point]);
    run.center = box.center();
    run.radius = static_cast<float>(glm::length(box.size()) / 2);
}

void fitNormals(GpuEdges::Run& run, std::span<const MeshEdge> edges, const MeshData& shape) {
    Bounds box;
    std::array<glm::vec3, std::size_t{2} * GpuEdges::Run::mostRecords> normals;
    std::size_t count = 0;
    for (const MeshEdge& edge : edges) {
        const auto [left, right] = normalsAt(edge, shape);
        run.leastCosine = std::min(run.leastCosine, edge.isBorder() ? -2 : glm::dot(left, right));
        box.include(normals[count++] = left);
        box.include(normals[count++] = right);
    }
    run.normal = box.center();
    for (const glm::vec3& normal : std::span(normals).first(count))
        run.spread = std::max(run.spread, glm::distance(normal, run.normal));
}

/// Floats number the entries exactly up to 2^24, and the table's height is a power of two.
std::size_t mostEdgeEntries(const IRenderer& renderer) {
    const std::size_t rows = std::bit_floor(static_cast<std::size_t>(renderer.capabilities().maxTextureSize));
    return std::min(rows * TableTexture::width, std::size_t{1} << 24);
}

[[noreturn]] void refuseEdges(const IRenderer& renderer) {
    fail(ErrorCode::LimitExceeded, "there are too many edges: ", renderer.capabilities().device,
         " holds those of about ", mostEdgeEntries(renderer) / 2,
         " triangles; turn `edges` off for the largest meshes");
}

} // namespace

GpuEdges::GpuEdges(EdgeStorage& storage, const MeshPart& part, Kind kind) {
    // Its points alone would not fit.
    if (part.triangleCount() / 2 > mostEdgeEntries(storage.renderer)) refuseEdges(storage.renderer);
    const MeshData shape = weldedTriangles(part.mesh->data(), part.indices());
    const std::vector<MeshEdge> records = kind == Kind::Edges ? chooseEdges(shape) : facesAsRecords(shape);
    store(storage, shape, records);

    const auto firstEntry = static_cast<std::uint32_t>(entries_.first() + shape.positions.size());
    for (std::uint32_t first = 0; first < records.size(); first += Run::mostRecords) {
        const std::uint32_t count = std::min(Run::mostRecords, static_cast<std::uint32_t>(records.size()) - first);
        const std::span<const MeshEdge> some = std::span(records).subspan(first, count);
        Run& run = runs_.emplace_back(Run{firstEntry + first, count});
        fitSphere(run, some, shape);
        if (kind == Kind::Edges) fitNormals(run, some, shape);
    }
}

std::vector<MeshEdge> GpuEdges::chooseEdges(const MeshData& shape) {
    const MeshEdges found = findEdges(shape);
    knowsFronts_ = found.windAlike;
    // What is flat now may turn into a silhouette when it bends.
    const bool keepsFlat = isDeformable(shape);
    std::vector<MeshEdge> sharp, smooth;
    for (const MeshEdge& edge : found.edges) {
        const auto [left, right] = normalsAt(edge, shape);
        if (glm::dot(left, right) < sharpEdgeCosine)
            sharp.push_back(edge);
        else if (keepsFlat || glm::distance(left, right) > flatNormalGap)
            smooth.push_back(edge);
    }
    sharp.insert(sharp.end(), smooth.begin(), smooth.end());
    return sharp;
}

void GpuEdges::store(EdgeStorage& storage, const MeshData& shape, std::span<const MeshEdge> records) {
    const std::optional<VertexDeformers> deformers =
        isDeformable(shape) ? std::optional<VertexDeformers>(shape) : std::nullopt;
    const std::size_t points = shape.positions.size();
    const std::size_t deformerEntries = deformers ? points + deformers->entries.size() : 0;
    storage.entries.fit(entries_, points + records.size() + deformerEntries);
    if (storage.entries.end() > mostEdgeEntries(storage.renderer)) refuseEdges(storage.renderer);

    const std::size_t firstPoint = entries_.first(), firstList = firstPoint + points + records.size();
    auto out = storage.table.edit(firstPoint, entries_.count()).begin();
    for (std::size_t point = 0; point < points; ++point) *out++ = glm::vec4(shape.positions[point], firstList + point);
    for (const MeshEdge& record : records)
        *out++ = glm::vec4(record.from, record.to, record.left, record.right) + static_cast<float>(firstPoint);
    if (!deformers) return;
    // A float cannot hold all the bits of the counts.
    for (const glm::uvec2& list : deformers->lists)
        *out++ = glm::vec4(firstList + points + list.x, list.y & 0xFFFFU, list.y >> 16U, 0);
    std::ranges::copy(deformers->entries, out);
}

} // namespace sheaf
