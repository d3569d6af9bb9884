#pragma once

#include "batch/instances/instance_store.hpp"
#include "core/hash.hpp"

#include <list>

namespace sheaf {

/// Mixes the bytes of `value`, which must have no padding, into a running hash.
template <class Value>
[[nodiscard]] std::uint64_t mixBytes(std::uint64_t hash, const Value& value) {
    static_assert(sizeof(Value) % sizeof(std::uint32_t) == 0);
    std::array<std::uint32_t, sizeof(Value) / sizeof(std::uint32_t)> words;
    std::memcpy(words.data(), static_cast<const void*>(&value), sizeof(Value));
    for (const std::uint32_t word : words) hash = mixHash(hash, word);
    return hash;
}

/// Both differ whenever their arguments do.
[[nodiscard]] std::uint64_t fingerprintOf(const Transform& transform);
[[nodiscard]] std::uint64_t fingerprintOf(const Deformation& deformation);

/// Finds the instances that would be drawn differently than before. It compares fingerprints, so an instance that is
/// set to what it was, or is submitted again in each frame, has not changed.
class ChangeTracker {
public:
    /// While it lives, the slots of changed instances gather in it.
    class Reader {
    public:
        explicit Reader(ChangeTracker& tracker) : all_(tracker.readers_), own_(all_.emplace(all_.end())) {}
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        ~Reader() { all_.erase(own_); }

        Worklist* operator->() const { return &*own_; }

    private:
        std::list<Worklist>& all_;
        std::list<Worklist>::iterator own_;
    };

    ChangeTracker(InstanceStore& instances, const PartTable& parts);
    ChangeTracker(const ChangeTracker&) = delete;
    ChangeTracker& operator=(const ChangeTracker&) = delete;

    void update();
    /// Grows with each update that finds a change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// One that it has not given before, for the revisions of what is made from the instances.
    [[nodiscard]] std::uint64_t newNumber() { return ++lastNumber_; }
    /// Of a part's triangles and material. It is 0 for a part that is not drawn.
    [[nodiscard]] std::uint64_t partFingerprint(std::uint32_t part) const {
        return part < partFingerprints_.size() ? partFingerprints_[part] : 0;
    }

private:
    void updateParts();
    /// 0 for a slot that draws nothing.
    [[nodiscard]] std::uint64_t instanceFingerprint(std::uint32_t slot) const;

    const InstanceStore& instances_;
    const PartTable& parts_;
    /// The slots that may have changed.
    Worklist touched_;
    std::vector<std::uint64_t> partFingerprints_, instanceFingerprints_;
    std::list<Worklist> readers_;
    std::uint64_t partsRevision_ = 0, revision_ = 1, lastNumber_ = 0;
};

} // namespace sheaf
