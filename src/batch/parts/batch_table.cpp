#include "batch/parts/batch_table.hpp"

#include <algorithm>

namespace sheaf {

std::shared_ptr<CompiledTechnique> BatchTable::techniqueFor(const MeshPart& part, const GpuMesh& mesh,
                                                            const GpuMaterial& material) {
    const std::shared_ptr<const Effect>& effect = material.material()->effect();
    const AttributeSet attributes = mesh.pool()->attributes();
    const Primitive primitive = part.mesh->data().primitive;
    const TechniqueKey key{effect.get(), material.layout(), attributes.to_ulong(), primitive};
    return techniques_.acquire(key, programs_, effect, material.layout(), attributes, primitive);
}

std::shared_ptr<Batch> BatchTable::batchFor(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material) {
    const std::shared_ptr<CompiledTechnique> technique = techniqueFor(part, mesh, material);
    PartKind kind = material.traits().kind();
    if (mesh.topology() == Topology::Points && !technique->isLit()) kind.traits |= PartKind::IsUnlitPoints;
    if (part.mesh->data().primitive == Primitive::Lines) kind.traits |= PartKind::IsLines;
    Batch wanted{.queue = kind.queue,
                 .kind = kind,
                 .technique = technique,
                 .pool = mesh.pool(),
                 .topology = mesh.topology(),
                 .plainMaterial = material.traits().isPlain ? material.material() : nullptr,
                 .doubleSided =
                     material.material()->doubleSided() || part.mesh->data().primitive != Primitive::Triangles,
                 .serial = batchesMade_ + 1};
    for (const GpuMaterial::Binding& binding : material.bindings())
        wanted.pages.emplace_back(binding.slot, SampledTexture{binding.surface.texture, binding.sampler});

    const BatchKey key{wanted.technique.get(), wanted.pages, wanted.plainMaterial.get()};
    std::shared_ptr<Batch> batch = batches_.acquire(key, std::move(wanted));
    batchesMade_ = std::max(batchesMade_, batch->serial);
    return batch;
}

std::shared_ptr<Group> BatchTable::groupFor(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material) {
    const Bounds& bounds = part.mesh->bounds();
    const GroupShape shape{.positions = part.mesh->data().positions,
                           .indices = part.indices(),
                           .firstVertex = mesh.place().vertices.first(),
                           .reach = static_cast<float>(glm::length(glm::max(-bounds.min, bounds.max)))};
    return groupIn(batchFor(part, mesh, material), mesh.rangeOf(part), shape);
}

std::shared_ptr<Group> BatchTable::reordered(const Group& group, const ClusteredTriangles& order,
                                             const DrawRange& range) {
    GroupShape shape = shapes_[group.index()];
    shape.indices = order.indices;
    shape.clusters = order.clusters;
    return groupIn(group.batch, range, shape);
}

std::shared_ptr<Group> BatchTable::groupIn(const std::shared_ptr<Batch>& batch, const DrawRange& range,
                                           const GroupShape& shape) {
    std::shared_ptr<Group> group = groups_.acquire({batch.get(), range.first, range.count}, Group{batch});
    groupSlots_.fit(group->slot, 1);
    infos_.resize(groupSlots_.end());
    shapes_.resize(groupSlots_.end());
    infos_[group->index()] = {batch.get(), range.first, range.count};
    // Also for a group that was there before, since other triangles may have taken the range.
    shapes_[group->index()] = shape;
    return group;
}

bool BatchTable::compileWith(std::string_view line) {
    bool areAllDone = true;
    techniques_.forEach([&](CompiledTechnique& technique) { areAllDone = technique.compileWith(line) && areAllDone; });
    return areAllDone;
}

std::uint32_t BatchTable::rankBatches() {
    if (std::exchange(batchesMadeWhenRanked_, batchesMade_) == batchesMade_) return rankCount_;
    std::vector<Batch*> order;
    batches_.forEach([&](Batch& batch) { order.push_back(&batch); });
    // Neighbours then share as much state as they can.
    std::ranges::sort(order, {}, [](const Batch* batch) {
        using Key = std::tuple<Queue, const std::string&, unsigned long, const MaterialLayout&, std::uint64_t>;
        return Key(batch->queue, batch->technique->effect().name(), batch->pool->attributes().to_ulong(),
                   batch->technique->layout(), batch->serial);
    });
    rankCount_ = 0;
    for (Batch* batch : order) batch->rank = rankCount_++;
    hasUnusualKinds_ =
        std::ranges::any_of(order, [](const Batch* batch) { return batch->kind != PartKind{.queue = batch->queue}; });
    return rankCount_;
}

} // namespace sheaf
