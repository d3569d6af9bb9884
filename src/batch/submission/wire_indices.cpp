#include "batch/submission/wire_indices.hpp"

#include "core/text.hpp"
#include "geometry/corners.hpp"

namespace sheaf {
namespace {

/// Such a program takes nothing but triangles. It runs only on tiers that have a polygon mode.
bool hasGeometryStage(const Batch& batch) {
    const EffectDescription& effect = batch.technique->effect().description();
    return effect.program && effect.program->geometry;
}

} // namespace

void WireIndices::prepare(const DrawOrder& order, const DrawPass& pass) {
    if (std::exchange(revision_, stores_.clock.now()) != stores_.clock.now()) {
        sent_.clear();
        used_ = 0;
    }
    // The groups' triangles are those of the meshes, which are gone if one has changed since the cull.
    if (!stores_.meshes.isCurrent())
        fail(ErrorCode::InvalidArgument, "this draw list is out of date; cull it again after changing a mesh");
    sent_.resize(stores_.batches.groupCount());
    ranges_.resize(order.ranges().size());

    std::vector<std::uint32_t> unsent;
    for (const DrawOrder::Draw& draw : order.draws()) {
        const Batch& batch = *draw.batch;
        if (!batch.isIn(pass) || batch.technique->primitive() != Primitive::Triangles) continue;
        for (std::uint32_t i = draw.firstRange; i < draw.firstRange + draw.rangeCount; ++i) {
            const std::uint32_t group = order.rangeGroups()[i];
            // Each index becomes two. A range may start within its group, at a cluster.
            DrawRange& range = ranges_[i] = order.ranges()[i];
            range.first = firstIndexOf(group, unsent) + 2 * (range.first - stores_.batches.info(group).firstIndex);
            range.count *= 2;
        }
    }
    if (!unsent.empty()) send(unsent);
}

void WireIndices::turnIntoLines(DrawCall& call, const DrawOrder::Draw& draw) {
    if (draw.batch->technique->primitive() != Primitive::Triangles) return;
    if (hasGeometryStage(*draw.batch)) {
        call.state.wireframe = true;
        call.state.cull = CullMode::None;
        return;
    }
    call.geometry = draw.batch->pool->geometryWith(buffer_);
    call.ranges = std::span(ranges_).subspan(draw.firstRange, draw.rangeCount);
    call.topology = Topology::Lines;
}

std::uint32_t WireIndices::firstIndexOf(std::uint32_t group, std::vector<std::uint32_t>& unsent) {
    const GroupShape& shape = stores_.batches.shape(group);
    const std::pair triangles(shape.indices.data(), shape.indices.size());
    Sent& sent = sent_[group];
    if (sent.triangles == triangles && sent.firstVertex == shape.firstVertex) return sent.firstIndex;

    sent = {triangles, shape.firstVertex, static_cast<std::uint32_t>(used_ + unsent.size())};
    const auto placeOf = [&](std::uint32_t vertex) {
        const glm::vec3& position = shape.positions[vertex];
        return std::tuple(position.x, position.y, position.z);
    };
    for (std::uint32_t corner = 0; corner < shape.indices.size(); ++corner) {
        // Both triangles of a side draw it the same way round, or their depths would fight.
        const auto [from, to] =
            std::ranges::minmax(shape.indices[corner], shape.indices[nextCorner(corner)], {}, placeOf);
        unsent.push_back(shape.firstVertex + from);
        unsent.push_back(shape.firstVertex + to);
    }
    return sent.firstIndex;
}

void WireIndices::send(std::span<const std::uint32_t> lines) {
    // Should the device fail, the next pass starts afresh.
    const std::uint64_t revision = std::exchange(revision_, 0);
    IRenderer& renderer = stores_.renderer;
    if (buffer_.empty()) buffer_ = renderer.createBuffer({.role = BufferRole::Indices});
    if (used_ + lines.size() > capacity_) {
        const std::size_t capacity = std::max(used_ + lines.size(), capacity_ + capacity_ / 2);
        renderer.resizeBuffer(buffer_, capacity * sizeof(std::uint32_t));
        capacity_ = capacity;
    }
    renderer.updateBuffer(buffer_, used_ * sizeof(std::uint32_t), std::as_bytes(lines));
    used_ += lines.size();
    revision_ = revision;
}

} // namespace sheaf
