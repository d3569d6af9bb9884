#include "batch/visibility/occlusion_culler.hpp"

#include "core/hot_loop.hpp"

namespace sheaf {
namespace {

/// An occluder's sphere spans at least this share of the picture's height.
constexpr float smallestOccluder = 0.12f;
/// Drawing occluders may take one cell of the map for each triangle that they might hide, within these bounds.
constexpr std::size_t fewestOccluderCells = 10'000, mostOccluderCells = 100'000;
/// Fewer instances cost less to draw than to test.
constexpr std::size_t fewestInstances = 16;

} // namespace

void OcclusionCuller::clear() {
    hasOccluders_ = false;
    choices_.clear();
    hiddenLeaves_.clear();
}

void OcclusionCuller::run(const Viewpoint& viewpoint, const ViewVolume& volume, std::vector<Candidates>& candidates) {
    hotLoop([&] { findOccluders(volume, candidates); });
    if (choices_.empty()) return;
    const std::size_t triangles = estimateTriangles(volume, candidates);
    if (triangles < fewestOccluderCells) return;
    drawOccluders(viewpoint, volume, std::min(triangles, mostOccluderCells));

    if (!hasOccluders_ || !parts_.canAllBeHidden()) return;
    std::erase_if(candidates, [&](const Candidates& leaf) {
        if (!leaf.box) return false;
        const auto [center, halfSize] = volume.inView(*leaf.box);
        if (!map_.hides(center, halfSize)) return false;
        hiddenLeaves_.emplace_back(leaf).depth = center[2] + halfSize[2];
        return true;
    });
}

void OcclusionCuller::findOccluders(const ViewVolume& volume, std::span<const Candidates> candidates) {
    for (const Candidates& some : candidates) {
        if (some.box) {
            // Its largest sphere, at the point of the box that is nearest to the eye.
            const Float4 nearest = min4(max4(volume.eye, some.box->low), some.box->high);
            if (volume.apparentSize(some.box->high[3], nearest - volume.eye, smallestOccluder) == 0) continue;
        }
        for (const std::uint32_t slot : some.members) {
            const InstanceStore::Key& key = instances_.key(slot);
            const Float4 offset = key.sphere - volume.eye;
            const float size = volume.apparentSize(key.sphere[3], offset, smallestOccluder);
            if (!(size > 0) || !volume.planes.touches(key.sphere)) continue;
            const PartInfo& part = parts_.info(key.part);
            if (part.has(PartInfo::Occludes) && volume.accepts(key, part, dot3(offset, offset)))
                choices_.push_back({size, slot});
        }
    }
}

// From a sample of about 64 of the instances.
std::size_t OcclusionCuller::estimateTriangles(const ViewVolume& volume, std::span<const Candidates> candidates) const {
    std::size_t count = 0;
    for (const Candidates& some : candidates) count += some.members.size();
    if (count < fewestInstances) return 0;

    const std::size_t stride = 1 + count / 64;
    std::size_t indices = 0, next = 0;
    for (const Candidates& some : candidates) {
        for (; next < some.members.size(); next += stride) {
            const InstanceStore::Key& key = instances_.key(some.members[next]);
            const PartInfo& part = parts_.info(key.part);
            if (volume.accepts(key, part, 0)) indices += batches_.info(part.group).indexCount;
        }
        next -= some.members.size();
    }
    return indices * stride / 3;
}

void OcclusionCuller::drawOccluders(const Viewpoint& viewpoint, const ViewVolume& volume, std::size_t mostCells) {
    const glm::mat3 toView = toViewAxes(viewpoint);
    std::ranges::sort(choices_, std::greater());
    std::size_t cells = 0;
    for (const Choice& choice : choices_) {
        if (cells > mostCells) break;
        const InstanceStore::Key& key = instances_.key(choice.slot);
        if (hides(volume, key.sphere)) continue;
        const Occluder& occluder = parts_.occluder(key.part);
        if (occluder.triangles.empty()) continue;

        if (!std::exchange(hasOccluders_, true)) map_.begin(viewpoint.camera);
        const Transform& world = instances_.transform(choice.slot);
        const glm::vec3 offset = world.translation - viewpoint.origin;
        const bool isMirrored = (key.flags & InstanceStore::Key::Mirrored) != 0;
        const bool isDoubleSided = batches_.batchOf(parts_.info(key.part).group).doubleSided;
        cells += map_.add(occluder, toView * world.basis, toView * offset, isMirrored, isDoubleSided);
    }
}

// Only the few leaves that reach farthest are opened.
float OcclusionCuller::withHiddenLeaves(const ViewVolume& volume, float farthest) {
    std::ranges::sort(hiddenLeaves_, std::greater(), &Candidates::depth);
    for (const Candidates& leaf : hiddenLeaves_) {
        if (leaf.depth < farthest) break;
        for (const std::uint32_t slot : leaf.members) {
            const InstanceStore::Key& key = instances_.key(slot);
            const Float4 offset = key.sphere - volume.eye;
            if (volume.planes.touches(key.sphere) && volume.accepts(key, parts_.info(key.part), dot3(offset, offset)))
                farthest = std::max(farthest, (volume.toView * offset)[2] + key.sphere[3]);
        }
    }
    return farthest;
}

} // namespace sheaf
