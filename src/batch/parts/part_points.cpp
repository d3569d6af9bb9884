#include "batch/parts/part_table.hpp"

// The part of PartTable that knows the size of a part's points, and gets it their tree.
namespace sheaf {

PointSize PointSize::of(const GpuMaterial& material) {
    PointSize size;
    if (!material.traits().sizesPoints) return size;
    const std::vector<EffectParameter>& parameters = material.material()->effect()->description().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const float value = std::max(material.material()->values()[i].components.x, 0.f);
        if (parameters[i].name == "pointSize") size.pixels = value;
        if (parameters[i].name == "pointDiameter") size.meters = value;
    }
    return size;
}

void PartTable::followPointSize(Part& part) {
    if (!part.points) return;
    const PointSize size = part.points->size = PointSize::of(*part.material);
    const PointSize largest = largestPoint_.value_or(size);
    largestPoint_ = {std::max(largest.pixels, size.pixels), std::max(largest.meters, size.meters)};
}

void PartTable::resetPoints(std::uint32_t index, bool meshHasChanged) {
    Part& part = parts_.at(index);
    if (part.source.mesh->data().primitive != Primitive::Points) return part.points.reset();
    if (!part.points) part.points = std::make_unique<Points>();
    Points& points = *part.points;
    if (meshHasChanged) {
        points.order.reset();
        points.isChanging = frame_ < part.restsUntil;
        points.replacesCloud = points.wantsTree;
    }
    // The tree knows points only where the mesh has them, and each of those that blend adds to the picture.
    const MaterialTraits& material = part.material->traits();
    const bool movesPoints = material.isPlain || material.displaces || material.turnsToCamera;
    points.wantsTree = PointOrder::suits(part.source) && !movesPoints && material.queue() <= Queue::Masked;
    if (points.wantsTree) wantingTree_.add(index);
}

bool PartTable::advanceTree(std::uint32_t index, UploadBudget& budget, bool waits) {
    Part& part = parts_.at(index);
    if (!part.points || !part.points->wantsTree) return true;
    Points& points = *part.points;
    // Unlike levels of triangles, the tree is needed for a single picture too.
    if (!points.order && (waits || !points.isChanging || frame_ >= part.restsUntil))
        points.order = stores_.pointOrders.acquire(part.source, part.mesh->revision());
    if (!points.order || !points.order->made) return false;
    PointOrder& order = *points.order;
    order.pool = part.mesh->pool();
    if (!order.pool->upload(order.uploaded, part.mesh->place(), order.made->indices, budget)) return false;
    // A shadow that is kept may be that of a sample.
    shapeStamps_[index] = ++lastShapeStamp_;
    return true;
}

void PartTable::finishClouds(bool evenIfChanging) {
    if (!awaitsClouds()) return;
    UploadBudget unlimited;
    const auto advance = [&](std::uint32_t index) {
        return !isDrawn(index) || advanceTree(index, unlimited, evenIfChanging);
    };
    // The first round asks for the trees, and the second uploads them.
    wantingTree_.serveAll(advance);
    stores_.pointOrders.worker.finish();
    wantingTree_.serveAll(advance);
}

PointCloud PartTable::cloud(std::uint32_t index) const {
    const Points* points = parts_.at(index).points.get();
    if (!points || !points->wantsTree) return {};
    const PointOrder* order = points->order.get();
    const bool isUploaded = order && order->made && order->uploaded.done == order->made->indices.size();
    if (!isUploaded) return {.size = points->size, .mayBeSampled = !points->replacesCloud};
    // Without the memory for a tree, all points are drawn.
    if (order->made->nodes.empty()) return {};
    return {&*order->made, order->uploaded.range.first(), points->size};
}

} // namespace sheaf
