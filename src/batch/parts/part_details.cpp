#include "batch/parts/part_table.hpp"

// The part of PartTable that gives parts their levels of detail, and a faster order for their triangles.
namespace sheaf {
namespace {

/// A mesh that has changed is worked on only once it has been left alone for this many frames.
constexpr std::uint64_t restingFrames = 30;
/// So that a flood of finished work is no hitch.
constexpr std::size_t mostPartsPerFrame = 256, mostBytesPerFrame = 2 << 20;
/// A cloud shows only a sample of itself until all of its tree is there.
constexpr std::size_t mostTreeBytesPerFrame = 16 << 20;

} // namespace

void PartTable::resetDetails(std::uint32_t index, bool meshHasChanged) {
    Part& part = parts_.at(index);
    // Their meshes stay on the device, since a part that has only changed its batch or its place needs them again.
    for (Level& level : part.levels) level.group.reset();
    part.orderedGroup.reset();
    infos_[index].finestError = PartInfo().finestError;
    resetPoints(index, meshHasChanged);
    if (meshHasChanged) {
        part.levels.clear();
        part.chain.reset();
        part.order.reset();
    }
    // A single picture is never worth it.
    part.restsUntil = std::max(part.restsUntil, frame_ + (meshHasChanged ? restingFrames : 1));
    wantingLevels_.add(index);
    if (TriangleOrder::suits(part.source)) wantingOrder_.add(index);
}

bool PartTable::attachLevels(std::uint32_t index, std::span<const DetailLevel> levels, UploadBudget& budget) {
    Part& part = parts_.at(index);
    PartInfo& info = infos_[index];
    part.levels.resize(std::min(levels.size(), LevelTable::mostLevels));
    for (std::size_t i = 0; i < part.levels.size(); ++i) {
        part.levels[i].mesh = watch(stores_.meshes.acquire(levels[i].mesh, false), index);
        if (!part.levels[i].mesh->upload(budget)) return false;
    }

    levelTables_.resize(parts_.slotCount());
    LevelTable& table = levelTables_[index];
    table.errors.fill(std::numeric_limits<float>::infinity());
    table.groups[0] = info.group;
    for (std::size_t i = 0; i < part.levels.size(); ++i) {
        Level& level = part.levels[i];
        level.group = stores_.batches.groupFor({levels[i].mesh}, *level.mesh, *part.material);
        level.placement = level.mesh->placement();
        // An error of 0 is allowed for any error above 0, and so never at full detail.
        table.errors[i] = levels[i].error / info.radius;
        table.groups[i + 1] = level.group->index();
    }
    info.finestError = table.errors[0];
    return true;
}

bool PartTable::advanceLevels(std::uint32_t index, UploadBudget& budget, bool waits) {
    Part& part = parts_.at(index);
    if (!part.source.levels.empty()) return attachLevels(index, part.source.levels, budget);
    // An effect may need the vertices that look needless.
    const MaterialTraits& material = part.material->traits();
    if (!DetailChain::suits(part.source) || material.displaces || material.isPlain) return true;
    // Each vertex then places an edge, which no bound on the error of the surface would keep.
    if (material.queue() == Queue::Masked && part.mesh->hasVaryingAlpha()) return true;
    if (!part.chain && (waits || frame_ >= part.restsUntil))
        part.chain = stores_.levels.acquire(part.source, part.mesh->revision());
    return part.chain && part.chain->made && attachLevels(index, *part.chain->made, budget);
}

bool PartTable::advanceOrder(std::uint32_t index, UploadBudget& budget, bool waits) {
    Part& part = parts_.at(index);
    // The order shows where triangles blend, and a plain program may count them.
    if (!TriangleOrder::suits(part.source) || part.material->traits().queue() > Queue::Masked ||
        part.group->batch->plainMaterial)
        return true;
    if (!part.order && (waits || frame_ >= part.restsUntil))
        part.order = stores_.orders.acquire(part.source, part.mesh->revision());
    if (!part.order || !part.order->made) return false;
    TriangleOrder& order = *part.order;
    if (order.made->indices.empty()) return true;
    order.pool = part.mesh->pool();
    if (!order.pool->upload(order.uploaded, part.mesh->place(), order.made->indices, budget)) return false;

    const DrawRange range{.count = order.uploaded.range.count(), .first = order.uploaded.range.first()};
    part.orderedGroup = stores_.batches.reordered(*part.group, *order.made, range);
    infos_[index].setGroup(*part.orderedGroup);
    if (index < levelTables_.size()) levelTables_[index].groups[0] = infos_[index].group;
    hasClusters_ = hasClusters_ || !order.made->clusters.empty();
    return true;
}

void PartTable::refreshDetails(UploadBudget& budget, bool wantsLevels, bool waits) {
    // Later culls of the frame must find the groups as the first one did.
    if (hasAllDetails(wantsLevels) || (std::exchange(detailsRefreshedIn_, frame_) == frame_ && !waits)) return;
    // The details get a share of the budget, and what they spend of it is taken off at the end.
    const std::size_t mostBytes = awaitsClouds() ? mostTreeBytesPerFrame : mostBytesPerFrame;
    UploadBudget share{waits ? budget.left : std::min(budget.left, mostBytes)};
    const std::size_t granted = share.left;
    const auto serve = [&](Worklist& list, auto& worker, auto advance) {
        if (waits)
            worker.finish();
        else
            worker.update();
        list.serve(waits ? SIZE_MAX : mostPartsPerFrame, [&](std::uint32_t index) {
            if (!parts_.inUse(index) || !parts_.at(index).group) return true;
            // Its new groups would have the shaders that it is waiting for.
            if (parts_.at(index).nextTechnique) return false;
            return (this->*advance)(index, share, waits);
        });
    };
    serve(wantingTree_, stores_.pointOrders.worker, &PartTable::advanceTree);
    if (wantsLevels) serve(wantingLevels_, stores_.levels.worker, &PartTable::advanceLevels);
    serve(wantingOrder_, stores_.orders.worker, &PartTable::advanceOrder);
    budget.spend(granted - share.left);
}

} // namespace sheaf
