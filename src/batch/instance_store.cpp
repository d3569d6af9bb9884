#include "batch/instance_store.hpp"

#include "batch/gpu_instance.hpp"

#include <glm/gtc/packing.hpp>

namespace sheaf {
namespace {

/// At least the most that `basis` stretches any direction, and exactly that if it has no shear.
float largestStretch(const glm::mat3& basis) {
    const float xy = std::abs(glm::dot(basis[0], basis[1])), yz = std::abs(glm::dot(basis[1], basis[2])),
                zx = std::abs(glm::dot(basis[2], basis[0]));
    return std::sqrt(
        std::max(glm::dot(basis[0], basis[0]) + xy + zx,
                 std::max(glm::dot(basis[1], basis[1]) + xy + yz, glm::dot(basis[2], basis[2]) + yz + zx)));
}

} // namespace

InstanceId InstanceStore::add(PartId part, const Transform& world, const InstanceOptions& options) {
    if (options.deformation) static_cast<void>(deformations_.users(options.deformation));
    if (free_.empty()) {
        const std::size_t count = keys_.size() + 1;
        transforms_.resize(count);
        appearances_.resize(count);
        identities_.resize(count);
        if (tracksMotion_) histories_.resize(count);
        spheres_.resize((count + SphereBlock::size - 1) / SphereBlock::size);
        keys_.resize(count);
        free_.push_back(static_cast<std::uint32_t>(count - 1));
    }
    const std::uint32_t slot = free_.back();
    keys_[slot].part = parts_.retain(part, options.material);
    free_.pop_back();
    applyOptions(slot, options);
    place(slot, world);
    if (tracksMotion_) histories_[slot] = {world, frame_};
    return {slot, keys_[slot].generation};
}

void InstanceStore::setOptions(InstanceId instance, const InstanceOptions& options) {
    const std::uint32_t slot = slotOf(instance);
    if (options.deformation) static_cast<void>(deformations_.users(options.deformation));
    std::uint32_t& part = keys_[slot].part;
    parts_.release(std::exchange(part, parts_.retain(parts_.original(part), options.material)));
    applyOptions(slot, options);
    place(slot, transforms_[slot]);
}

void InstanceStore::applyOptions(std::uint32_t slot, const InstanceOptions& options) {
    detachDeformation(slot);
    if (options.deformation) deformations_.users(options.deformation).push_back(slot);
    identities_[slot] = options.identity;

    Appearance appearance{.parameters = options.parameters,
                          .gpuFlags = options.receiveShadow ? 0U : GpuInstance::NoShadows,
                          .deformation = options.deformation ? options.deformation.index + 1 : 0};
    if (options.tint != glm::vec4(1))
        for (int i = 0; i < 4; ++i) appearance.tint[i] = glm::packHalf1x16(options.tint[i]);
    const bool isDefault = appearance == Appearance{};
    if (!isDefault) appearances_[slot] = appearance;

    keys_[slot].layers = options.layers;
    keys_[slot].flags = (keys_[slot].flags & ~(Key::OneChange - 1)) | Key::InUse |
                        (options.castShadow ? Key::CastsShadow : 0U) | (options.outlined ? Key::Outlined : 0U) |
                        (isDefault ? 0U : Key::HasAppearance) | (options.motionBlur ? Key::Blurs : 0U) |
                        (options.deformation ? Key::Deformed : 0U);
}

void InstanceStore::place(std::uint32_t slot, const Transform& world) {
    Key& key = keys_[slot];
    static_cast<Transform&>(transforms_[slot]) = world;
    const float determinant = glm::dot(glm::cross(world.basis[0], world.basis[1]), world.basis[2]);
    key.flags = ((key.flags & ~Key::Mirrored) | (determinant < 0 ? Key::Mirrored : 0U)) + Key::OneChange;

    if ((key.flags & Key::Deformed) == 0)
        return fitSphere(slot, parts_.info(key.part).center, parts_.info(key.part).radius);
    if ((key.flags & Key::Unfitted) == 0) unfitted_.push_back(slot);
    key.flags |= Key::Unfitted;
}

void InstanceStore::fitSphere(std::uint32_t slot, const glm::vec3& localCenter, float localRadius) {
    const Transform& world = transforms_[slot];
    // The centre is rounded to floats, so the radius grows by what that can lose.
    const glm::vec3 center = glm::vec3(world.translation) + world.basis * localCenter;
    const float rounding = (std::abs(center.x) + std::abs(center.y) + std::abs(center.z)) * 0x1p-22f;
    const float radius = localRadius * largestStretch(world.basis) + rounding;
    const bool isFinite = std::isfinite(radius);

    SphereBlock& block = spheres_[slot / SphereBlock::size];
    const std::uint32_t lane = slot % SphereBlock::size;
    block.x[lane] = isFinite ? center.x : 0;
    block.y[lane] = isFinite ? center.y : 0;
    block.z[lane] = isFinite ? center.z : 0;
    block.radius[lane] = isFinite ? radius : SphereBlock::noRadius;
}

void InstanceStore::remove(InstanceId instance) {
    const std::uint32_t slot = slotOf(instance);
    Key& key = keys_[slot];
    detachDeformation(slot);
    parts_.release(key.part);
    key = {.generation = std::max(key.generation + 1, 1U)};
    spheres_[slot / SphereBlock::size].radius[slot % SphereBlock::size] = SphereBlock::noRadius;
    free_.push_back(slot);
}

void InstanceStore::removeAllOf(PartId part) {
    for (std::uint32_t slot = 0; slot < keys_.size() && parts_.hasInstances(part); ++slot)
        if ((keys_[slot].flags & Key::InUse) != 0 && parts_.original(keys_[slot].part) == part)
            remove({slot, keys_[slot].generation});
}

void InstanceStore::setDeformation(DeformationId deformation, const Deformation& values) {
    deformations_.set(deformation, values, frame_, tracksMotion_);
    for (const std::uint32_t slot : deformations_.users(deformation)) place(slot, transforms_[slot]);
}

void InstanceStore::removeDeformation(DeformationId deformation) {
    for (const std::vector<std::uint32_t>& users = deformations_.users(deformation); !users.empty();) {
        const std::uint32_t slot = users.back();
        detachDeformation(slot);
        place(slot, transforms_[slot]);
    }
    deformations_.remove(deformation);
}

void InstanceStore::detachDeformation(std::uint32_t slot) {
    if ((keys_[slot].flags & Key::Deformed) == 0) return;
    keys_[slot].flags &= ~(Key::Deformed | Key::Unfitted);
    std::vector<std::uint32_t>& users = deformations_.users(deformations_.idAt(appearances_[slot].deformation - 1));
    // Instances mostly go last first.
    *std::find(users.rbegin(), users.rend(), slot) = users.back();
    users.pop_back();
}

void InstanceStore::refreshSpheres() {
    const std::uint64_t seen = std::exchange(seenSphereRevision_, parts_.sphereRevision());
    for (std::uint32_t slot = 0; seen != seenSphereRevision_ && slot < keys_.size(); ++slot)
        if ((keys_[slot].flags & Key::InUse) != 0 && parts_.info(keys_[slot].part).sphereRevision > seen)
            place(slot, transforms_[slot]);

    for (const std::uint32_t slot : unfitted_) {
        if ((keys_[slot].flags & Key::Unfitted) == 0) continue;
        keys_[slot].flags &= ~Key::Unfitted;
        const glm::vec4 sphere =
            parts_.sphere(keys_[slot].part, deformations_.values(appearances_[slot].deformation - 1));
        fitSphere(slot, sphere, sphere.w);
    }
    unfitted_.clear();
}

void InstanceStore::trackMotion() {
    tracksMotion_ = true;
    histories_.resize(keys_.size());
}

void InstanceStore::remember(std::uint32_t slot) {
    if (histories_[slot].frame != frame_) histories_[slot] = {transforms_[slot], frame_};
}

const Transform& InstanceStore::previousTransform(std::uint32_t slot) const {
    const bool hasMoved = tracksMotion_ && histories_[slot].frame == frame_ && histories_[slot].transform.isFinite();
    return hasMoved ? histories_[slot].transform : transforms_[slot];
}

std::uint32_t InstanceStore::deformationEntry(std::uint32_t slot) const {
    return (keys_[slot].flags & Key::Deformed) != 0 ? deformations_.entry(appearances_[slot].deformation - 1) : 0;
}

std::uint32_t InstanceStore::previousDeformationEntry(std::uint32_t slot) const {
    const bool isDeformed = (keys_[slot].flags & Key::Deformed) != 0;
    return isDeformed ? deformations_.entryBefore(appearances_[slot].deformation - 1, frame_) : 0;
}

} // namespace sheaf
