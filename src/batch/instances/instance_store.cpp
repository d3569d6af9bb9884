#include "batch/instances/instance_store.hpp"

#include "batch/programs/gpu_instance.hpp"
#include "core/hash.hpp"
#include "core/hot_loop.hpp"
#include "core/outline_color.hpp"

#include <sheaf/core/color.hpp>

#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

namespace sheaf {
namespace {

/// Of an x-rayed surface that faces the eye. It goes into the tint, so that rays see the surface as faint too.
constexpr float xrayAlpha = 0.18f;

/// Y, Z and X in place of X, Y and Z.
Float4 next(const Float4& a) {
    return Float4{a[1], a[2], a[0], a[3]};
}

/// At least the most that `basis` stretches any direction, and exactly that if it has no shear.
float largestStretch(const Basis4& basis) {
    // Gershgorin's bound on the largest eigenvalue of the basis's transpose times itself.
    const Basis4 rows = basis.transposed();
    const Float4 shears = abs4(rows.x * next(rows.x) + rows.y * next(rows.y) + rows.z * next(rows.z));
    const Float4 sums = rows.x * rows.x + rows.y * rows.y + rows.z * rows.z + shears + next(next(shears));
    return std::sqrt(std::max({sums[0], sums[1], sums[2]}));
}

bool haveSameBits(const glm::mat3& a, const glm::mat3& b) {
    return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(a)) == 0;
}

bool mirrors(const Basis4& basis) {
    return dot3(basis.x * next(basis.y) - next(basis.x) * basis.y, next(next(basis.z))) < 0;
}

std::uint32_t srgbBytesOf(const glm::vec3& linear) {
    return glm::packUnorm4x8({linearToSrgb(linear.r), linearToSrgb(linear.g), linearToSrgb(linear.b), 0});
}

} // namespace

InstanceId InstanceStore::add(PartId part, const Transform& world, const InstanceOptions& options) {
    check(options);
    if (free_.empty()) {
        const std::size_t count = keys_.size() + 1;
        transforms_.resize(count);
        appearances_.resize(count);
        identities_.resize(count);
        outlines_.resize(count);
        keys_.push_back({.generation = firstGeneration_});
        free_.push_back(static_cast<std::uint32_t>(count - 1));
    }
    const std::uint32_t slot = free_.back();
    keys_[slot].part = retainPart(part, options);
    free_.pop_back();
    ofParts_.add(keys_[slot].part, slot);
    tree_.add(slot);
    applyOptions(slot, options);
    place(slot, world);
    for (MotionLog& log : *motionLogs_) log.noteNew(slot, world);
    return {slot, keys_[slot].generation};
}

void InstanceStore::setTransform(InstanceId instance, const Transform& world) {
    hotLoop([&] {
        const std::uint32_t slot = slotOf(instance);
        for (MotionLog& log : *motionLogs_) log.noteMove(slot, transforms_[slot]);
        Key& key = keys_[slot];
        Transform& known = transforms_[slot];
        if ((key.flags & Key::Deformed) != 0 || key.sphere[3] < 0 || !haveSameBits(known.basis, world.basis))
            return place(slot, world);
        // A move that neither turns nor scales keeps the radius, which is most of the work.
        known.translation = world.translation;
        key.flags += Key::OneChange;
        logChange(slot);
        setSphere(slot, world, parts_.info(key.part).center, key.sphere[3]);
    });
}

void InstanceStore::setOptions(InstanceId instance, const InstanceOptions& options) {
    const std::uint32_t slot = slotOf(instance);
    check(options);
    std::uint32_t& part = keys_[slot].part;
    const std::uint32_t old = std::exchange(part, retainPart(parts_.original(part), options));
    parts_.release(old);
    ofParts_.remove(old, slot);
    ofParts_.add(part, slot);
    applyOptions(slot, options);
    place(slot, transforms_[slot]);
}

void InstanceStore::check(const InstanceOptions& options) const {
    if (options.deformation) deformations_.check(options.deformation);
    checkOutlineColor(options.outlineColor);
}

std::uint32_t InstanceStore::retainPart(PartId part, const InstanceOptions& options) {
    if (!options.xray) return parts_.retain(part, options.material);
    // Without a material, this only checks the handle.
    const MeshPart& source = parts_.source(parts_.retain(part, nullptr));
    return parts_.retain(part, xrayMaterials_.shellOf(options.material ? options.material : source.material));
}

void InstanceStore::applyOptions(std::uint32_t slot, const InstanceOptions& options) {
    detachOutline(slot);
    if (options.outlined) attachOutline(slot, options);
    detachDeformation(slot);
    if (options.deformation) ofDeformations_.add(options.deformation.index, slot);
    identities_[slot] = options.identity;

    Appearance appearance{.parameters = options.parameters,
                          .gpuFlags = options.receiveShadow ? 0U : GpuInstance::NoShadows,
                          .deformation = options.deformation ? options.deformation.index + 1 : 0};
    appearance.gpuFlags |= GpuInstance::layerFlags(options.layers);
    glm::vec4 tint = options.tint;
    if (options.xray) {
        tint.a *= xrayAlpha;
        appearance.gpuFlags |= GpuInstance::Xray;
    }
    if (tint != glm::vec4(1))
        for (int i = 0; i < 4; ++i) appearance.tint[i] = glm::packHalf1x16(tint[i]);
    const bool isDefault = appearance == Appearance{};
    if (!isDefault) appearances_[slot] = appearance;

    keys_[slot].layers = options.layers;
    const std::uint32_t changeCount = keys_[slot].flags & ~(Key::OneChange - 1);
    std::uint32_t flags = Key::InUse;
    if (options.castShadow && !options.xray) flags |= Key::CastsShadow;
    if (options.outlined) flags |= Key::Outlined;
    if (options.edges) flags |= Key::HasEdges;
    if (!isDefault) flags |= Key::HasAppearance;
    if (options.motionBlur) flags |= Key::Blurs;
    if (options.deformation) flags |= Key::Deformed;
    keys_[slot].flags = changeCount | flags;
}

void InstanceStore::attachOutline(std::uint32_t slot, const InstanceOptions& options) {
    constexpr std::uint32_t noColor = 1U << 24;
    const std::uint32_t color = options.outlineColor ? srgbBytesOf(*options.outlineColor) : noColor;
    // An instance on its own gets a number above those of all groups.
    const std::uint64_t group = options.outlineGroup != 0 ? options.outlineGroup : std::uint64_t{slot + 1} << 32;
    outlines_[slot] = {color == noColor ? -1 : static_cast<float>(color),
                       static_cast<float>(mixHash(mixHash(0, group), color) >> 40)};
    ++outlinedCount_;
}

void InstanceStore::detachOutline(std::uint32_t slot) {
    if ((keys_[slot].flags & Key::Outlined) != 0) --outlinedCount_;
}

bool InstanceStore::isCap(std::uint32_t slot) const {
    return (appearanceOrDefault(slot).gpuFlags & GpuInstance::IsCap) != 0;
}

void InstanceStore::makeCapOf(InstanceId instance, std::uint32_t source, std::uint32_t rank) {
    const bool isOutline = rank == GpuInstance::capOutlineRank;
    const std::uint32_t inherited = isOutline ? Key::Blurs : Key::Blurs | Key::CastsShadow | Key::Outlined;
    const std::uint32_t slot = slotOf(instance);
    Key& key = keys_[slot];
    const std::uint32_t own = key.flags & ~(Key::Blurs | Key::CastsShadow | Key::Outlined | Key::HasEdges);
    const std::uint32_t flags = own | Key::HasAppearance | (keys_[source].flags & inherited);

    Appearance appearance = isOutline ? Appearance{} : appearanceOrDefault(source);
    appearance.deformation = 0;
    appearance.gpuFlags &= ~GpuInstance::rankOrLayersBits;
    appearance.gpuFlags |= GpuInstance::IsCap | rank << GpuInstance::rankOrLayersShift;
    identities_[slot] = identities_[source];
    detachOutline(slot);
    if ((flags & Key::Outlined) != 0) {
        outlines_[slot] = outlines_[source];
        ++outlinedCount_;
    }
    if (key.flags == flags && key.layers == keys_[source].layers && appearances_[slot] == appearance) return;

    key.flags = flags;
    key.layers = keys_[source].layers;
    appearances_[slot] = appearance;
    place(slot, transforms_[slot]);
}

void InstanceStore::place(std::uint32_t slot, const Transform& world) {
    Key& key = keys_[slot];
    const Basis4 basis(world.basis);
    copyFresh(world, transforms_[slot]);
    logChange(slot);
    key.flags = ((key.flags & ~Key::Mirrored) | (mirrors(basis) ? Key::Mirrored : 0U)) + Key::OneChange;

    if ((key.flags & Key::Deformed) == 0)
        return setSphere(slot, world, parts_.info(key.part).center,
                         parts_.info(key.part).radius * largestStretch(basis));
    // Its pose may change again before the frame, so its sphere waits for that.
    if ((key.flags & Key::Unfitted) == 0) unfitted_.push_back(slot);
    key.flags |= Key::Unfitted;
}

void InstanceStore::setSphere(std::uint32_t slot, const Transform& world, const glm::vec3& localCenter, float radius) {
    const Float4 center =
        toFloat4(world.translation) + Basis4(world.basis) * Float4{localCenter.x, localCenter.y, localCenter.z, 0};
    Float4 sphere{center[0], center[1], center[2], radius};
    // The sum is finite only if all four are. A negative radius lies outside every plane.
    if (!std::isfinite(dot4(sphere, Float4{1, 1, 1, 1}))) sphere = Float4{0, 0, 0, -std::numeric_limits<float>::max()};
    keys_[slot].sphere = sphere;
    tree_.move(slot, sphere);
}

void InstanceStore::remove(InstanceId instance) {
    const std::uint32_t slot = slotOf(instance);
    Key& key = keys_[slot];
    detachDeformation(slot);
    detachOutline(slot);
    parts_.release(key.part);
    ofParts_.remove(key.part, slot);
    key = {.generation = std::max(key.generation + 1, 1U)};
    tree_.remove(slot);
    logChange(slot);
    free_.push_back(slot);
}

void InstanceStore::removeAllOf(PartId part) {
    parts_.forPartAndOverrides(part, [&](std::uint32_t index) {
        ofParts_.forEach(index, [&](std::uint32_t slot) { remove({slot, keys_[slot].generation}); });
    });
}

void InstanceStore::setDeformation(DeformationId deformation, const Deformation& values) {
    deformations_.check(deformation);
    for (MotionLog& log : *motionLogs_) log.noteBend(deformation.index, deformations_);
    deformations_.set(deformation, values);
    ofDeformations_.forEach(deformation.index, [&](std::uint32_t slot) { place(slot, transforms_[slot]); });
}

void InstanceStore::removeDeformation(DeformationId deformation) {
    deformations_.check(deformation);
    ofDeformations_.forEach(deformation.index, [&](std::uint32_t slot) {
        detachDeformation(slot);
        place(slot, transforms_[slot]);
    });
    for (MotionLog& log : *motionLogs_) log.forgetDeformation(deformation.index);
    deformations_.remove(deformation);
}

void InstanceStore::detachDeformation(std::uint32_t slot) {
    if ((keys_[slot].flags & Key::Deformed) == 0) return;
    keys_[slot].flags &= ~(Key::Deformed | Key::Unfitted);
    ofDeformations_.remove(appearances_[slot].deformation - 1, slot);
}

void InstanceStore::refreshSpheres() {
    parts_.takeResized([&](std::uint32_t part) {
        ofParts_.forEach(part, [&](std::uint32_t slot) { place(slot, transforms_[slot]); });
    });

    for (const std::uint32_t slot : unfitted_) {
        if ((keys_[slot].flags & Key::Unfitted) == 0) continue;
        keys_[slot].flags &= ~Key::Unfitted;
        const glm::vec4 sphere =
            parts_.sphere(keys_[slot].part, deformations_.values(appearances_[slot].deformation - 1));
        setSphere(slot, transforms_[slot], sphere, sphere.w * largestStretch(Basis4(transforms_[slot].basis)));
    }
    unfitted_.clear();
    tree_.takeInMoves();
}

void InstanceStore::nextFrame() {
    tree_.fileSome([&](std::uint32_t slot) { return keys_[slot].sphere; });
}

void InstanceStore::settle() {
    refreshSpheres();
    tree_.fileAll([&](std::uint32_t slot) { return keys_[slot].sphere; });
}

void InstanceStore::logChangesIn(Worklist& slots) {
    changeLog_ = &slots;
    for (std::uint32_t slot = 0; slot < slotLimit(); ++slot) logChange(slot);
}

Deformation InstanceStore::deformation(std::uint32_t slot) const {
    if ((keys_[slot].flags & Key::Deformed) == 0) return {};
    return deformations_.values(appearances_[slot].deformation - 1);
}

const Transform& InstanceStore::previousTransform(std::uint32_t slot, const MotionLog* log) const {
    const Transform* before = log ? log->transformBefore(slot) : nullptr;
    return before ? *before : transforms_[slot];
}

std::uint32_t InstanceStore::deformationEntry(std::uint32_t slot) const {
    return (keys_[slot].flags & Key::Deformed) != 0 ? deformations_.entry(appearances_[slot].deformation - 1) : 0;
}

std::uint32_t InstanceStore::previousDeformationEntry(std::uint32_t slot, const MotionLog* log) const {
    if (!log || (keys_[slot].flags & Key::Deformed) == 0) return deformationEntry(slot);
    return log->entryBefore(appearances_[slot].deformation - 1).value_or(deformationEntry(slot));
}

} // namespace sheaf
