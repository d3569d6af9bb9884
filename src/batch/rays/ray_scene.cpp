#include "batch/rays/ray_scene.hpp"

#include "core/text.hpp"

#include <glm/gtc/packing.hpp>

namespace sheaf {
namespace {

/// Floats are good to a thirtieth of a millimetre up to here.
constexpr double farthestFromOrigin = 256;
/// Of those whose effects read the time, a frame that does not wait bakes this many again.
constexpr std::size_t mostAnimatedAtOnce = 32;

/// A guess from the instances' spheres, which usually saves placing them twice.
glm::dvec3 firstOrigin(const InstanceStore& instances, const Viewpoint& camera) {
    Bounds bounds;
    for (std::uint32_t slot = 0; slot < instances.slotLimit(); ++slot) {
        const InstanceStore::Key& key = instances.key(slot);
        if ((key.layers & camera.layers) == 0 || key.sphere[3] < 0) continue;
        const glm::dvec3 center = rays::toVec3(key.sphere);
        bounds.include({center - key.sphere[3] / 2.0, center + key.sphere[3] / 2.0});
    }
    return bounds.empty() ? camera.origin : glm::clamp(camera.origin, bounds.min, bounds.max);
}

/// A basis that flattens a mesh into a plane has no inverse, so it gets a little thickness.
glm::dmat3 invertible(const glm::dmat3& basis) {
    const glm::dmat3 cofactors(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    const double area = glm::length(glm::dvec3(length(cofactors[0]), length(cofactors[1]), length(cofactors[2])));
    const double size = std::sqrt(area), volume = glm::dot(cofactors[0], basis[0]);
    return std::abs(volume) > 1e-7 * area * size ? basis : basis + cofactors * ((volume < 0 ? -1e-5 : 1e-5) / size);
}

rays::Box boxInWorld(const rays::Box& box, const glm::mat3& basis, const glm::vec3& offset) {
    const Basis4 turn(basis);
    const Float4 moved{offset.x, offset.y, offset.z, 0}, center = turn * box.center() + moved;
    const Float4 reach = turn.absolute() * (box.high - box.center());
    // A ray is rounded differently on its way into the mesh's coordinates.
    const Float4 margin = (reach + abs4(center) + abs4(moved)) * 1e-6f;
    rays::Box placed;
    placed.include(rays::toVec3(center - reach - margin));
    placed.include(rays::toVec3(center + reach + margin));
    return placed;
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
    return box.isEmpty() ? 0 : rays::largest(rays::toVec3(max4(-box.low, box.high)));
}

std::span<const Uniform> RayScene::uniforms() {
    uniforms_ = {{{"rayTable", stores_.table.upload()}, {"rayScene", glm::ivec2(record() >> 16, record() & 0xFFFF)}}};
    return uniforms_;
}

bool RayScene::suits(const Viewpoint& camera, int textureSize) const {
    return camera.layers == layers_ && textureSize == textureSize_ && !betterOrigin(camera);
}

bool RayScene::isSettled() const {
    return waiting_.isEmpty();
}

std::optional<glm::dvec3> RayScene::betterOrigin(const Viewpoint& camera) const {
    const rays::Box& box = hierarchy_.box();
    if (box.isEmpty()) return std::nullopt;
    const glm::dvec3 low = rays::toVec3(box.low), high = rays::toVec3(box.high);
    const glm::dvec3 nearest = glm::clamp(camera.origin - origin_, low, high);
    const bool isTooFar = glm::length(nearest) > std::min(2 * glm::distance(low, high), farthestFromOrigin);
    return isTooFar ? std::optional(origin_ + nearest) : std::nullopt;
}

void RayScene::touchAll() {
    for (std::uint32_t slot = 0; slot < instances_.slotLimit(); ++slot) changed_->add(slot);
}

void RayScene::update(const Viewpoint& camera, float time) {
    const rays::RayStores::Occasion occasion{time, textureSize_, camera.waitsForShaders};
    followTime(occasion);
    bool hasChanged = takeInChanges(occasion);
    if (const std::optional<glm::dvec3> better = betterOrigin(camera)) {
        origin_ = *better;
        touchAll();
        hasChanged |= takeInChanges(occasion);
    }
    if (std::exchange(changesRevision_, changes_.revision()) != changesRevision_ || hasChanged)
        revision_ = changes_.newNumber();
}

void RayScene::followTime(const rays::RayStores::Occasion& occasion) {
    if (std::exchange(time_, occasion.time) != time_) animated_.takeAll([&](std::uint32_t slot) { late_.add(slot); });
    std::size_t turns = occasion.waits ? SIZE_MAX : mostAnimatedAtOnce;
    late_.serveAll([&](std::uint32_t slot) {
        if (turns == 0) return false;
        --turns;
        changed_->add(slot);
        return true;
    });
}

bool RayScene::takeInChanges(const rays::RayStores::Occasion& occasion) {
    members_.resize(instances_.slotLimit());
    bool hasChanged = false;
    std::vector<std::uint32_t> ready;
    // What leaves is held until the end, since a new instance may be about to ask for the same.
    std::vector<Member> leaving;
    changed_->takeAll([&](std::uint32_t slot) {
        Member& member = members_[slot];
        if ((instances_.key(slot).layers & layers_) == 0 || !stores_.isTraced(slot)) {
            if (!member.tree) return;
            withdraw(slot);
            leaving.push_back(std::exchange(member, {}));
            hasChanged = true;
        } else if (member.stamp != 0 && member.stamp == stores_.stampOf(slot)) {
            ready.push_back(slot);
        } else {
            member.tree = stores_.askForTree(slot, occasion);
            member.stamp = 0;
            waiting_.add(slot);
        }
    });

    stores_.finishTrees(occasion.waits);
    waiting_.serveAll([&](std::uint32_t slot) {
        Member& member = members_[slot];
        if (!member.tree) return true;
        if (!member.tree->made) {
            hasChanged |= member.record.size() > 0;
            withdraw(slot);
            return false;
        }
        if (member.tree->made->corners.empty())
            fail(ErrorCode::LimitExceeded, "there is not enough memory to trace light through a mesh; simplify it, or ",
                 "use the quality \"fast\"");
        member.shape = stores_.askForShape(slot, member.tree, occasion);
        member.look = stores_.askForLook(slot, occasion);
        member.stamp = stores_.stampOf(slot);
        if (stores_.dependsOnTime(slot)) animated_.add(slot);
        ready.push_back(slot);
        return true;
    });

    stores_.finishShapesAndLooks(occasion);
    for (const std::uint32_t slot : ready) place(slot);
    hasChanged |= !ready.empty();
    if (hasChanged || revision_ == 0) commit();
    return hasChanged;
}

void RayScene::place(std::uint32_t slot) {
    using namespace rays;
    Member& member = members_[slot];
    const Shape& shape = *member.shape;
    const Transform& world = instances_.transform(slot);
    const glm::dmat3 exactBasis = invertible(world.basis);
    const mat3 basis = exactBasis, toWorld = transpose(basis), toMesh = transpose(glm::inverse(exactBasis));
    const vec3 offset = world.apply(shape.origin()) - origin_;
    const Box box = boxInWorld(shape.box(), basis, offset);
    const vec3 sizes = abs(toMesh[0]) + abs(toMesh[1]) + abs(toMesh[2]) + abs(toVec3(box.low)) + abs(toVec3(box.high));
    if (!all(lessThan(sizes, vec3(1e15f)))) return withdraw(slot);

    member.glow = stores_.glowOf(member.shape, member.look);
    const float power = member.glow ? member.glow->powerWith(basis) : 0;
    int flags = (instances_.key(slot).flags & InstanceStore::Key::CastsShadow) != 0 ? instanceCastsShadow : 0;
    if (stores_.isSolid(slot)) flags |= instanceIsSolid;
    if (shape.hasColors()) flags |= instanceHasColors;
    const std::array<std::uint16_t, 4> tint = instances_.appearanceOrDefault(slot).tint;

    stores_.table.fit(member.record, instanceEntries);
    Entry* entries = stores_.table.edit(member.record);
    for (int row = 0; row < 3; ++row) entries[instanceToMesh + row] = vec4(toMesh[row], offset[row]);
    entries[instanceLinks] = ivec4(shape.root(), flags, shape.firstTriangle(), member.look->record());
    entries[instanceToWorld] = vec4(toWorld[0], power);
    entries[instanceToWorld + 1] = {toWorld[1], static_cast<rays::uint>(member.glow ? member.glow->firstShare() : 0)};
    entries[instanceToWorld + 2] = vec4(toWorld[2], 0);
    entries[instanceTint] = glm::unpackHalf(glm::u16vec4(tint[0], tint[1], tint[2], tint[3]));
    hierarchy_.set(slot, member.record.first(), box);
    emitters_.set(slot, {member.record.first(), shape.triangleCount(), power});
}

void RayScene::withdraw(std::uint32_t slot) {
    hierarchy_.remove(slot);
    emitters_.set(slot, {});
    members_[slot].record = {};
}

void RayScene::commit() {
    hierarchy_.commit();
    emitters_.commit();
    rays::Entry* entries = stores_.table.edit(record_);
    entries[rays::sceneLinks] = glm::ivec4(hierarchy_.root(), emitters_.first(), emitters_.count(), 0);
    entries[rays::scenePower] = glm::vec4(emitters_.power(), 0, 0, 0);
}

} // namespace sheaf
