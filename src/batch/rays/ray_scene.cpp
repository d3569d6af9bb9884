#include "batch/rays/ray_scene.hpp"

#include "batch/rays/instance_record.hpp"
#include "core/text.hpp"

#include <glm/gtc/packing.hpp>

namespace sheaf {
namespace {

/// Floats are good to a thirtieth of a millimetre up to here.
constexpr double farthestFromOrigin = 256;
/// Of the instances that are baked alone and follow the time, a frame that does not wait bakes this many again.
constexpr std::size_t mostAnimatedAtOnce = 32;

/// A guess from the instances' spheres, which usually saves placing them twice.
glm::dvec3 firstOrigin(const InstanceStore& instances, const Viewpoint& camera) {
    Bounds bounds;
    for (std::uint32_t slot = 0; slot < instances.slotLimit(); ++slot) {
        const InstanceStore::Key& key = instances.key(slot);
        if ((key.layers & camera.layers) == 0 || key.sphere[3] < 0) continue;
        const glm::dvec3 center = toVec3(key.sphere);
        bounds.include({center - key.sphere[3] / 2.0, center + key.sphere[3] / 2.0});
    }
    return bounds.empty() ? camera.origin : glm::clamp(camera.origin, bounds.min, bounds.max);
}

} // namespace

RayScene::RayScene(rays::RayStores& stores, const InstanceStore& instances, ChangeTracker& changes,
                   const Viewpoint& camera, int textureSize)
    : stores_(stores), instances_(instances), changes_(changes), layers_(camera.layers), textureSize_(textureSize),
      origin_(firstOrigin(instances, camera)), changed_(changes) {
    stores_.table.fit(record_, rays::scenePower + 1);
    touchAll();
}

float RayScene::extent() const {
    const rays::Box& box = hierarchy_.box();
    return box.isEmpty() ? 0 : rays::largest(toVec3(max4(-box.low, box.high)));
}

std::span<const Uniform> RayScene::uniforms() {
    uniforms_ = {{{"rayTable", stores_.table.upload()}, {"rayScene", glm::ivec2(record() >> 16, record() & 0xFFFF)}}};
    return uniforms_;
}

bool RayScene::suits(const Viewpoint& camera, int textureSize) const {
    return camera.layers == layers_ && textureSize == textureSize_ && !betterOrigin(camera);
}

bool RayScene::isSettled() const {
    return waiting_.isEmpty() && late_.isEmpty();
}

std::optional<glm::dvec3> RayScene::betterOrigin(const Viewpoint& camera) const {
    const rays::Box& box = hierarchy_.box();
    if (box.isEmpty()) return std::nullopt;
    const glm::dvec3 low = toVec3(box.low), high = toVec3(box.high);
    const glm::dvec3 nearest = glm::clamp(camera.origin - origin_, low, high);
    const bool isTooFar = glm::length(nearest) > std::min(2 * glm::distance(low, high), farthestFromOrigin);
    return isTooFar ? std::optional(origin_ + nearest) : std::nullopt;
}

void RayScene::touchAll() {
    for (std::uint32_t slot = 0; slot < instances_.slotLimit(); ++slot) changed_->add(slot);
}

void RayScene::update(const Viewpoint& camera, float time) {
    const rays::RayStores::Occasion occasion{time, textureSize_, camera.waitsForShaders};
    followCamera(camera.origin);
    followTime(occasion);
    bool hasChanged = takeInChanges(occasion);
    if (const std::optional<glm::dvec3> better = betterOrigin(camera)) {
        origin_ = *better;
        touchAll();
        hasChanged |= takeInChanges(occasion);
    }
    if (hasChanged || changesRevision_ != changes_.revision()) revision_ = changes_.newNumber();
    changesRevision_ = changes_.revision();
}

bool RayScene::isIncluded(std::uint32_t slot) {
    return (instances_.key(slot).layers & layers_) != 0 && stores_.isTraced(slot);
}

bool RayScene::isWithinDrawDistance(std::uint32_t slot) const {
    const glm::dvec3 center = toVec3(instances_.key(slot).sphere);
    return glm::distance(center, camera_) <= stores_.drawDistanceOf(slot);
}

void RayScene::followCamera(const glm::dvec3& camera) {
    if (std::exchange(camera_, camera) == camera) return;
    limited_.serveAll([&](std::uint32_t slot) {
        if (!isIncluded(slot)) return true;
        if (isWithinDrawDistance(slot) != (members_[slot].tree != nullptr)) changed_->add(slot);
        return false;
    });
}

void RayScene::followTime(const rays::RayStores::Occasion& occasion) {
    if (std::exchange(time_, occasion.time) != occasion.time)
        animated_.takeAll([&](std::uint32_t slot) { late_.add(slot); });
    std::size_t turns = occasion.waits ? SIZE_MAX : mostAnimatedAtOnce;
    late_.serveAll([&](std::uint32_t slot) {
        if (isIncluded(slot) && stores_.isBakedAlone(slot)) {
            if (turns == 0) return false;
            --turns;
        }
        changed_->add(slot);
        return true;
    });
}

bool RayScene::takeInChanges(const rays::RayStores::Occasion& occasion) {
    members_.resize(instances_.slotLimit());
    Turn turn;
    changed_->takeAll([&](std::uint32_t slot) { takeIn(slot, occasion, turn); });
    stores_.finishTrees(occasion.waits);
    waiting_.serveAll([&](std::uint32_t slot) { return equip(slot, occasion, turn); });
    stores_.finishShapesAndLooks(occasion);
    for (const std::uint32_t slot : turn.ready) place(slot);

    const bool hasChanged = !turn.ready.empty() || turn.hasWithdrawn;
    if (hasChanged || revision_ == 0) commit();
    return hasChanged;
}

void RayScene::takeIn(std::uint32_t slot, const rays::RayStores::Occasion& occasion, Turn& turn) {
    Member& member = members_[slot];
    const bool isLimited = isIncluded(slot) && std::isfinite(stores_.drawDistanceOf(slot));
    if (isLimited) limited_.add(slot);
    if (isLimited ? !isWithinDrawDistance(slot) : !isIncluded(slot)) {
        turn.hasWithdrawn |= withdraw(slot);
        if (member.tree) turn.leaving.push_back(std::exchange(member, {}));
    } else if (member.stamp != 0 && member.stamp == stores_.stampOf(slot)) {
        turn.ready.push_back(slot);
    } else {
        member.tree = stores_.askForTree(slot, member.tree.get(), occasion);
        member.stamp = 0;
        waiting_.add(slot);
    }
}

bool RayScene::equip(std::uint32_t slot, const rays::RayStores::Occasion& occasion, Turn& turn) {
    Member& member = members_[slot];
    if (!member.tree) return true;
    if (!member.tree->made) {
        turn.hasWithdrawn |= withdraw(slot);
        return false;
    }
    if (member.tree->made->corners.empty())
        fail(ErrorCode::LimitExceeded, "there is not enough memory to trace light through a mesh; simplify it, or ",
             "use the quality \"fast\"");
    member.shape = stores_.askForShape(slot, member.tree, occasion);
    member.look = stores_.askForLook(slot, occasion);
    member.stamp = stores_.stampOf(slot);
    if (stores_.dependsOnTime(slot)) animated_.add(slot);
    turn.ready.push_back(slot);
    return true;
}

void RayScene::place(std::uint32_t slot) {
    Member& member = members_[slot];
    const rays::Placement placement(instances_.transform(slot), origin_, *member.shape);
    if (!placement.isValid()) {
        withdraw(slot);
        return;
    }
    member.glow = stores_.glowOf(member.shape, member.look);
    const std::array<std::uint16_t, 4> tint = instances_.appearanceOrDefault(slot).tint;
    const rays::InstanceRecord record{.placement = placement,
                                      .shape = *member.shape,
                                      .look = *member.look,
                                      .glow = member.glow.get(),
                                      .tint = glm::unpackHalf(glm::u16vec4(tint[0], tint[1], tint[2], tint[3])),
                                      .castsShadow =
                                          (instances_.key(slot).flags & InstanceStore::Key::CastsShadow) != 0,
                                      .isSolid = stores_.isSolid(slot)};
    stores_.table.fit(member.record, rays::instanceEntries);
    record.write(stores_.table.edit(member.record));
    hierarchy_.set(slot, member.record.first(), placement.box);
    emitters_.set(slot, {member.record.first(), member.shape->triangleCount(), record.power()});
}

bool RayScene::withdraw(std::uint32_t slot) {
    if (members_[slot].record.size() == 0) return false;
    hierarchy_.remove(slot);
    emitters_.set(slot, {});
    members_[slot].record = {};
    return true;
}

void RayScene::commit() {
    hierarchy_.commit();
    emitters_.commit();
    rays::Entry* entries = stores_.table.edit(record_);
    entries[rays::sceneLinks] = glm::ivec4(hierarchy_.root(), emitters_.first(), emitters_.count(), 0);
    entries[rays::scenePower] = glm::vec4(emitters_.power(), 0, 0, 0);
}

} // namespace sheaf
