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
    if (free_.empty()) {
        const std::size_t count = keys_.size() + 1;
        transforms_.resize(count);
        appearances_.resize(count);
        spheres_.resize((count + SphereBlock::size - 1) / SphereBlock::size);
        keys_.resize(count);
        free_.push_back(static_cast<std::uint32_t>(count - 1));
    }
    const std::uint32_t slot = free_.back();
    keys_[slot].part = parts_.retain(part, options.material);
    free_.pop_back();
    applyOptions(slot, options);
    place(slot, world);
    return {slot, keys_[slot].generation};
}

void InstanceStore::setOptions(InstanceId instance, const InstanceOptions& options) {
    const std::uint32_t slot = slotOf(instance);
    std::uint32_t& part = keys_[slot].part;
    parts_.release(std::exchange(part, parts_.retain(parts_.original(part), options.material)));
    applyOptions(slot, options);
    place(slot, transforms_[slot]);
}

void InstanceStore::applyOptions(std::uint32_t slot, const InstanceOptions& options) {
    Appearance appearance{.parameters = options.parameters,
                          .gpuFlags = options.receiveShadow ? 0U : GpuInstance::NoShadows};
    if (options.tint != glm::vec4(1))
        for (int i = 0; i < 4; ++i) appearance.tint[i] = glm::packHalf1x16(options.tint[i]);
    const bool isDefault = appearance == Appearance{};
    if (!isDefault) appearances_[slot] = appearance;

    keys_[slot].layers = options.layers;
    keys_[slot].flags = (keys_[slot].flags & ~(Key::OneChange - 1)) | Key::InUse |
                        (options.castShadow ? Key::CastsShadow : 0U) | (options.outlined ? Key::Outlined : 0U) |
                        (isDefault ? 0U : Key::HasAppearance);
}

void InstanceStore::place(std::uint32_t slot, const Transform& world) {
    Key& key = keys_[slot];
    const PartInfo& part = parts_.info(key.part);
    static_cast<Transform&>(transforms_[slot]) = world;
    const float determinant = glm::dot(glm::cross(world.basis[0], world.basis[1]), world.basis[2]);
    key.flags = ((key.flags & ~Key::Mirrored) | (determinant < 0 ? Key::Mirrored : 0U)) + Key::OneChange;

    // The centre is rounded to floats, so the radius grows by what that can lose.
    const glm::vec3 center = glm::vec3(world.translation) + world.basis * part.center;
    const float rounding = (std::abs(center.x) + std::abs(center.y) + std::abs(center.z)) * 0x1p-22f;
    const float radius = part.radius * largestStretch(world.basis) + rounding;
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

void InstanceStore::refreshSpheres() {
    const std::uint64_t seen = std::exchange(seenSphereRevision_, parts_.sphereRevision());
    if (seen == seenSphereRevision_) return;
    for (std::uint32_t slot = 0; slot < keys_.size(); ++slot)
        if ((keys_[slot].flags & Key::InUse) != 0 && parts_.info(keys_[slot].part).sphereRevision > seen)
            place(slot, transforms_[slot]);
}

} // namespace sheaf
