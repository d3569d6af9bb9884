#include "batch/gpu_library.hpp"

#include <algorithm>

namespace sheaf {

Group::Group(GpuLibrary& library, std::shared_ptr<Batch> batch, const DrawRange& range) : batch_(std::move(batch)) {
    library.groupSlots.fit(slot_, 1);
    library.groupInfos.resize(library.groupSlots.end());
    library.groupInfos[index()] = {batch_.get(), range.first, range.count};
}

GpuLibrary::GpuLibrary(IRenderer& device, BatchOptions batchOptions)
    : renderer(device), options(std::move(batchOptions)), programs(device), texturePages(device), materialTable(device),
      deformerTable(device), defaultMaterial_(std::make_shared<Material>()) {
    if (options.anisotropy == 0) options.anisotropy = renderer.capabilities().software ? 1 : 8;
}

std::shared_ptr<GpuMesh> GpuLibrary::mesh(const std::shared_ptr<const Mesh>& mesh, bool wideLines) {
    return meshes_.acquire({mesh.get(), wideLines}, *this, mesh, wideLines);
}

std::shared_ptr<GpuMaterial> GpuLibrary::material(const std::shared_ptr<const Material>& material) {
    const auto& chosen = material ? material : defaultMaterial_;
    return materials_.acquire(chosen.get(), *this, chosen);
}

std::shared_ptr<GpuTexture> GpuLibrary::texture(const std::shared_ptr<const Image>& image, MapContent content,
                                                TextureKind kind) {
    return textures_.acquire({image.get(), content, kind}, *this, image, content, kind);
}

std::shared_ptr<Group> GpuLibrary::group(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material) {
    const std::shared_ptr<const Effect>& effect = material.material()->effect();
    const AttributeSet attributes = mesh.pool()->attributes();
    const Primitive primitive = part.mesh->data().primitive;
    auto technique = techniques_.acquire({effect.get(), material.layout(), attributes.to_ulong(), primitive}, programs,
                                         effect, material.layout(), attributes, primitive);

    auto plainMaterial = effect->description().program ? material.material() : nullptr;
    BatchKey key{technique.get(), {}, plainMaterial.get()};
    for (const GpuMaterial::Binding& binding : material.bindings())
        std::get<1>(key).emplace_back(binding.slot, SampledTexture{binding.surface.texture, binding.sampler});
    const bool doubleSided = material.material()->doubleSided() || primitive != Primitive::Triangles;
    auto batch =
        batches_.acquire(key, Batch{material.queue(), std::move(technique), mesh.pool(), mesh.topology(),
                                    std::get<1>(key), std::move(plainMaterial), doubleSided, batchesMade_ + 1});
    batchesMade_ = std::max(batchesMade_, batch->serial);

    const Bounds& bounds = part.mesh->bounds();
    const auto reach = static_cast<float>(glm::length(glm::max(-bounds.min, bounds.max)));
    return group(batch, mesh.rangeOf(part),
                 {part.mesh->data().positions, part.indices(), mesh.place().vertices.first(), reach});
}

std::shared_ptr<Group> GpuLibrary::reordered(const Group& group, const TriangleOrder& order) {
    Group::Shape shape = groupShapes[group.index()];
    shape.indices = order.made->indices;
    shape.clusters = order.made->clusters;
    return this->group(group.batch(), {.count = order.uploaded.range.count(), .first = order.uploaded.range.first()},
                       shape);
}

std::shared_ptr<Group> GpuLibrary::group(const std::shared_ptr<Batch>& batch, const DrawRange& range,
                                         const Group::Shape& shape) {
    auto group = groups_.acquire({batch.get(), range.first, range.count}, *this, batch, range);
    // Also for a group that was there before, since other triangles may have taken the range.
    groupShapes.resize(groupInfos.size());
    groupShapes[group->index()] = shape;
    return group;
}

void GpuLibrary::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    const std::shared_ptr<GpuTexture> drawn = texture(image, MapContent::Color, TextureKind::Array);
    drawn->copyFrom(source);
    if (std::ranges::find(drawnTextures_, drawn, &DrawnTexture::texture) == drawnTextures_.end())
        drawnTextures_.push_back({image, drawn});
}

void GpuLibrary::refreshCopies() {
    std::erase_if(drawnTextures_, [](const DrawnTexture& drawn) { return drawn.image.use_count() <= 1; });
    staleTextures.refreshAll();
    staleMaterials.refreshAll();
    staleMeshes.refreshAll();
    pools.forEach([](GeometryPool& pool) { pool.resizeBuffers(); });
}

void GpuLibrary::compact() {
    compactTextures();
    compactMeshes();
    deformerTable.trim(deformerEntries.end());
    materialTable.trim(materialEntries.end());
}

void GpuLibrary::compactTextures() {
    if (!texturePages.closeSparsePages()) return;
    textures_.forEach([](GpuTexture& texture) { texture.prepareToMove(); });
    textures_.forEach([](GpuTexture& texture) { texture.move(); });
    refreshCopies();
}

void GpuLibrary::compactMeshes() {
    std::set<const GeometryPool*> sparse;
    pools.forEach([&](const GeometryPool& pool) {
        if (pool.isSparse() || (pool.attributes()[deformersAttribute] && deformerEntries.isSparse()))
            sparse.insert(&pool);
    });
    if (sparse.empty()) return;

    std::vector<GpuMesh*> moving;
    meshes_.forEach([&](GpuMesh& mesh) {
        if (sparse.contains(mesh.pool().get())) moving.push_back(&mesh);
    });
    // The parts that are told of the move send their orders again.
    orders.forEach([&](TriangleOrder& order) {
        if (sparse.contains(order.pool.get())) order.uploaded = {};
    });
    for (GpuMesh* mesh : moving) mesh->leavePlace();
    for (GpuMesh* mesh : moving) mesh->takePlace();
    for (GpuMesh* mesh : moving) mesh->sendToPlace();
    refreshCopies();
}

std::uint32_t GpuLibrary::rankBatches() {
    if (std::exchange(batchesMadeWhenRanked_, batchesMade_) == batchesMade_) return rankCount_;
    std::vector<Batch*> order;
    batches_.forEach([&](Batch& batch) { order.push_back(&batch); });
    std::ranges::sort(order, {}, [](const Batch* batch) {
        using Key = std::tuple<Queue, const std::string&, unsigned long, const MaterialLayout&, std::uint64_t>;
        return Key(batch->queue, batch->technique->effect().name(), batch->pool->attributes().to_ulong(),
                   batch->technique->layout(), batch->serial);
    });
    rankCount_ = 0;
    for (Batch* batch : order) batch->rank = rankCount_++;
    return rankCount_;
}

} // namespace sheaf
