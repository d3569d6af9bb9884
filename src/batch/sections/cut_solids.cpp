#include "batch/sections/cut_solids.hpp"

#include "batch/instances/change_tracker.hpp"
#include "batch/programs/gpu_instance.hpp"

namespace sheaf {
namespace {

bool touchesAnyPlane(const Float4& sphere, std::span<const glm::dvec4> planes) {
    const glm::dvec4 center(sphere[0], sphere[1], sphere[2], 1);
    const double rounding = 0x1p-22 * (std::abs(center.x) + std::abs(center.y) + std::abs(center.z));
    const double reach = 1.001 * sphere[3] + rounding;
    return std::ranges::any_of(planes,
                               [&](const glm::dvec4& plane) { return std::abs(glm::dot(plane, center)) <= reach; });
}

bool liesWithin(const Bounds& inner, const Bounds& outer) {
    return glm::min(inner.min, outer.min) == outer.min && glm::max(inner.max, outer.max) == outer.max;
}

} // namespace

std::span<const CutSolids::Placed> CutSolids::find(std::span<const glm::dvec4> planes) {
    cache_.endRound();
    found_.clear();
    members_.clear();
    nearPlanes_.clear();
    incompleteBodies_.clear();
    for (std::uint32_t slot = 0; slot < instances_.slotLimit() && !planes.empty(); ++slot) {
        if (!touchesAnyPlane(instances_.key(slot).sphere, planes) || !canBeCapped(slot)) continue;
        nearPlanes_.push_back(slot);
        if (!solidsOf({&slot, 1}).isComplete()) incompleteBodies_.push_back(bodyOf(slot));
    }
    std::ranges::sort(incompleteBodies_);
    for (const std::uint32_t& slot : nearPlanes_)
        if (incompleteBodies_.empty() || !std::ranges::binary_search(incompleteBodies_, bodyOf(slot))) add({&slot, 1});

    findMates();
    for (auto first = mates_.begin(); first != mates_.end();) {
        const auto end = std::ranges::upper_bound(first, mates_.end(), first->first, {}, &Mate::first);
        addBody({first, end});
        first = end;
    }
    return found_;
}

bool CutSolids::canBeCapped(std::uint32_t slot) const {
    const InstanceStore::Key& key = instances_.key(slot);
    if (key.layers == 0 || key.sphere[3] < 0 || !parts_.isDrawn(key.part)) return false;
    // The planes do not cut a plain program, and only the device knows where an effect moves vertices.
    const MaterialTraits& material = parts_.material(key.part).traits();
    return !instances_.isCap(slot) && !material.isPlain && !material.displaces && !material.turnsToCamera &&
           !material.catchesShadows && parts_.source(key.part).triangleCount() > 0;
}

std::uint64_t CutSolids::bodyOf(std::uint32_t slot) const {
    const std::uint64_t id = instances_.identity(slot).id;
    return mixHash(fingerprintOf(instances_.transform(slot)), id << 32 | instances_.deformationEntry(slot));
}

const SolidCache::Entry& CutSolids::solidsOf(std::span<const std::uint32_t> slots) {
    partsOfSlots_.clear();
    for (const std::uint32_t slot : slots) partsOfSlots_.push_back(instances_.key(slot).part);
    return cache_.find(partsOfSlots_);
}

void CutSolids::findMates() {
    mates_.clear();
    for (std::uint32_t slot = 0; slot < instances_.slotLimit() && !incompleteBodies_.empty(); ++slot) {
        if (instances_.key(slot).layers == 0) continue;
        const std::uint64_t body = bodyOf(slot);
        if (std::ranges::binary_search(incompleteBodies_, body) && canBeCapped(slot)) mates_.emplace_back(body, slot);
    }
    // In the order of their parts, so that all copies of a body find one entry in the cache.
    std::ranges::sort(mates_, {}, [&](const Mate& mate) {
        return std::tuple(mate.first, instances_.key(mate.second).part, mate.second);
    });
}

void CutSolids::addBody(std::span<const Mate> mates) {
    joined_.clear();
    for (const auto& [body, slot] : mates)
        if (!solidsOf({&slot, 1}).isComplete()) joined_.push_back(slot);

    // What faces inwards may be the cavity of a part that is closed by itself.
    const std::vector<Solid>& together = solidsOf(joined_).solids;
    const auto surroundsCavity = [&](const Solid& outer) {
        return std::ranges::any_of(
            together, [&](const Solid& inner) { return inner.wasInsideOut && liesWithin(inner.bounds, outer.bounds); });
    };
    for (const auto& [body, slot] : mates) {
        const SolidCache::Entry& alone = solidsOf({&slot, 1});
        if (!alone.isComplete()) continue;
        if (std::ranges::any_of(alone.solids, surroundsCavity))
            joined_.push_back(slot);
        else
            add({&slot, 1});
    }
    add(joined_);
}

void CutSolids::add(std::span<const std::uint32_t> slots) {
    const SolidCache::Entry& entry = solidsOf(slots);
    const auto first = static_cast<std::uint32_t>(members_.size());
    members_.insert(members_.end(), slots.begin(), slots.end());
    for (const Solid& solid : entry.solids) {
        const std::uint32_t slot = slots[solid.piece];
        // With one side it is a room, and with both a solid whose triangles happen to face the wrong way.
        if (solid.wasInsideOut && !parts_.material(instances_.key(slot).part).traits().isDoubleSided) continue;
        found_.push_back({&solid, entry.serial, slot, first, static_cast<std::uint32_t>(slots.size())});
    }
}

std::vector<glm::vec3> CutSolids::posedPositions(const Placed& placed) const {
    const Deformation deformation = instances_.deformation(placed.slot);
    if (deformation.joints.empty() && deformation.morphWeights.empty()) return {};

    std::map<const Mesh*, std::vector<glm::vec3>> ofMeshes;
    std::vector<const glm::vec3*> ofPieces;
    for (const std::uint32_t slot : std::span(members_).subspan(placed.firstMember, placed.memberCount)) {
        const Mesh& mesh = *parts_.source(instances_.key(slot).part).mesh;
        std::vector<glm::vec3>& posed = ofMeshes[&mesh];
        if (posed.empty()) posed = deformedPositions(mesh.data(), deformation);
        ofPieces.push_back(posed.data());
    }
    std::vector<glm::vec3> positions;
    positions.reserve(placed.solid->sources.size());
    for (const auto& [piece, vertex] : placed.solid->sources) positions.push_back(ofPieces[piece][vertex]);
    return positions;
}

} // namespace sheaf
