#include "batch/residency/gpu_mesh.hpp"

namespace sheaf {
namespace {

constexpr std::uint32_t indicesPerLineEnd = 3;

/// Four vertices a line. Each has the line's other end, and the side to move to, in place of a tangent.
MeshData expandLines(const MeshData& lines) {
    MeshData quads;
    const auto copyVertex = [](auto& to, const auto& from, std::uint32_t index) {
        if (!from.empty()) to.push_back(from[index]);
    };
    for (std::uint32_t end = 0; end < lines.indices.size(); ++end) {
        const std::uint32_t index = lines.indices[end], otherEnd = end ^ 1;
        for (const float side : {1.f, -1.f}) {
            copyVertex(quads.positions, lines.positions, index);
            copyVertex(quads.normals, lines.normals, index);
            copyVertex(quads.uvs[0], lines.uvs[0], index);
            copyVertex(quads.uvs[1], lines.uvs[1], index);
            copyVertex(quads.colors, lines.colors, index);
            quads.tangents.emplace_back(lines.positions[lines.indices[otherEnd]], side);
        }
        // Each end makes one of the two triangles.
        quads.indices.insert(quads.indices.end(), {2 * end, 2 * end + 1, 2 * otherEnd});
    }
    return quads;
}

} // namespace

GpuMesh::GpuMesh(MeshStorage& storage, std::shared_ptr<const Mesh> mesh, bool wideLines)
    : GpuCopy(mesh, storage.stale), storage_(storage), mesh_(std::move(mesh)), wideLines_(wideLines) {
    // Reserved now and uploaded later, so that a pool grows once for a whole model.
    takePlace();
}

void GpuMesh::reserve(const MeshData& data) {
    const AttributeSet attributes = attributesOf(data);
    const bool isPoints = data.primitive == Primitive::Points;
    auto pool = storage_.pools.acquire({attributes.to_ulong(), expandsLines(), isPoints}, storage_.renderer, attributes,
                                       expandsLines(), isPoints);
    if (pool != pool_) place_ = {};
    pool_ = std::move(pool);
    pool_->reserve(place_, data);
}

std::vector<glm::uvec2> GpuMesh::uploadDeformers(const MeshData& data) {
    deformerEntries_ = {};
    poseBounds_ = isDeformable(data) ? std::make_unique<PoseBounds>(data) : nullptr;
    if (!poseBounds_) return {};
    VertexDeformers deformers(data);
    storage_.deformerEntries.fit(deformerEntries_, deformers.entries.size());
    std::ranges::copy(deformers.entries,
                      storage_.deformerTable.edit(deformerEntries_.first(), deformerEntries_.count()).begin());
    for (glm::uvec2& list : deformers.lists) list.x += deformerEntries_.first();
    return std::move(deformers.lists);
}

bool GpuMesh::upload(UploadBudget& budget) {
    if (isUploaded()) return true;
    if (budget.left == 0) return false;
    const MeshData expanded = expandsLines() ? expandLines(mesh_->data()) : MeshData();
    const MeshData& data = expandsLines() ? expanded : mesh_->data();
    if (!progress_) {
        reserve(data);
        progress_ = std::make_unique<Progress>(Progress{uploadDeformers(data)});
    }
    progress_->done = pool_->upload(place_, data, progress_->deformers, progress_->done, budget);
    if (progress_->done < data.positions.size() + data.indices.size()) return false;
    progress_.reset();
    revision_ = placement_ = storage_.clock.tick();
    hasVaryingAlpha_ =
        std::ranges::any_of(data.colors, [&](const glm::vec4& color) { return color.a != data.colors[0].a; });
    return true;
}

void GpuMesh::refresh() {
    edges_.clear();
    progress_.reset();
    revision_ = 0;
    UploadBudget unlimited;
    upload(unlimited);
    tellWatchers();
}

void GpuMesh::leavePlace() {
    place_ = {};
    deformerEntries_ = {};
    progress_.reset();
    // Should anything fail before it is back, the next frame uploads it as if it had changed.
    if (isUploaded()) markStale();
}

void GpuMesh::takePlace() {
    if (!expandsLines()) reserve(mesh_->data());
}

void GpuMesh::sendToPlace() {
    // Its levels of detail and triangle order go by the revision, and are still right. So are its edges.
    const std::uint64_t revision = revision_;
    if (revision == 0) return;
    auto edges = std::exchange(edges_, {});
    refresh();
    edges_ = std::move(edges);
    revision_ = revision;
    markFresh();
}

Topology GpuMesh::topology() const {
    constexpr std::array topologies{Topology::Points, Topology::Lines, Topology::Triangles};
    return expandsLines() ? Topology::Triangles : topologies[static_cast<int>(mesh_->data().primitive)];
}

DrawRange GpuMesh::rangeOf(const MeshPart& part) const {
    const std::span<const std::uint32_t> indices = part.indices();
    if (indices.empty()) return {};
    const std::uint32_t scale = expandsLines() ? indicesPerLineEnd : 1;
    const auto skipped = static_cast<std::uint32_t>(indices.data() - mesh_->data().indices.data());
    return {.count = scale * static_cast<std::uint32_t>(indices.size()),
            .first = place_.indices.first() + scale * skipped};
}

const GpuEdges& GpuMesh::edgesOf(const MeshPart& part, GpuEdges::Kind kind) const {
    return edges_.try_emplace({part.firstIndex, part.indexCount, kind}, storage_.edges, part, kind).first->second;
}

} // namespace sheaf
