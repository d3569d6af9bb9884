#include "batch/instances/change_tracker.hpp"

namespace sheaf {

std::uint64_t fingerprintOf(const Transform& transform) {
    return mixBytes(mixBytes(1, transform.basis), transform.translation);
}

std::uint64_t fingerprintOf(const Deformation& deformation) {
    std::uint64_t hash = mixHash(1, deformation.joints.size() << 1);
    for (const glm::mat4x3& joint : deformation.joints) hash = mixBytes(hash, joint);
    for (const float weight : deformation.morphWeights) hash = mixBytes(hash, weight);
    return hash;
}

ChangeTracker::ChangeTracker(InstanceStore& instances, const PartTable& parts) : instances_(instances), parts_(parts) {
    instances.logChangesIn(touched_);
}

void ChangeTracker::update() {
    if (partsRevision_ != parts_.revision()) updateParts();

    instanceFingerprints_.resize(instances_.slotLimit());
    bool hasChanged = false;
    touched_.takeAll([&](std::uint32_t slot) {
        const std::uint64_t fingerprint = instanceFingerprint(slot);
        if (std::exchange(instanceFingerprints_[slot], fingerprint) == fingerprint) return;
        hasChanged = true;
        for (Worklist& reader : readers_) reader.add(slot);
    });
    if (hasChanged) ++revision_;
}

void ChangeTracker::updateParts() {
    partsRevision_ = parts_.revision();
    partFingerprints_.resize(parts_.indexLimit());
    for (std::uint32_t part = 0; part < parts_.indexLimit(); ++part) {
        std::uint64_t fingerprint = 0;
        if (parts_.isDrawn(part)) {
            const MeshPart& source = parts_.source(part);
            fingerprint = mixHash(mixHash(0, parts_.mesh(part).revision()), parts_.material(part).lookRevision());
            fingerprint = mixBytes(fingerprint, glm::uvec2(source.firstIndex, source.indexCount));
            fingerprint = mixHash(fingerprint, parts_.cloud(part).tree ? 1 : 0);
            // Its shader may follow its material a few frames late.
            fingerprint = mixHash(mixBytes(fingerprint, source.drawDistance), parts_.filedRevision(part));
        }
        if (std::exchange(partFingerprints_[part], fingerprint) != fingerprint)
            instances_.forEachOfPart(part, [&](std::uint32_t slot) { touched_.add(slot); });
    }
}

std::uint64_t ChangeTracker::instanceFingerprint(std::uint32_t slot) const {
    using Key = InstanceStore::Key;
    const Key& key = instances_.key(slot);
    if (key.layers == 0 || !parts_.isDrawn(key.part) || partFingerprint(key.part) == 0) return 0;

    InstanceStore::Appearance appearance = instances_.appearanceOrDefault(slot);
    appearance.deformation = 0;
    std::uint64_t hash = mixHash(partFingerprint(key.part), fingerprintOf(instances_.transform(slot)));
    hash = mixBytes(hash, glm::uvec2(key.layers, key.flags & (Key::CastsShadow | Key::Outlined | Key::Blurs)));
    return mixHash(mixBytes(hash, appearance), fingerprintOf(instances_.deformation(slot)));
}

} // namespace sheaf
