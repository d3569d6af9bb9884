#pragma once

#include "batch/parts/part_table.hpp"
#include "geometry/solids.hpp"

#include <map>

namespace sheaf {

/// Remembers what solids parts make, alone or together, for as long as their meshes stay the same.
class SolidCache {
public:
    struct Entry : FoundSolids {
        /// Whether other parts could neither close nor surround any of it.
        [[nodiscard]] bool isComplete() const {
            return !hasOpenSurfaces && std::ranges::none_of(solids, &Solid::wasInsideOut);
        }

        /// No other entry has had it.
        std::uint64_t serial = 0;
        std::vector<std::uint64_t> meshRevisions;
        std::uint64_t lastUse = 0;
    };

    explicit SolidCache(const PartTable& parts) : parts_(parts) {}

    /// The pieces of its solids count in `parts`. It lasts until `endRound`.
    const Entry& find(std::span<const std::uint32_t> parts);
    /// Drops what has long not been asked for.
    void endRound();

private:
    /// A mesh, and the start and length of a range of its indices.
    using Range = std::tuple<const Mesh*, std::uint32_t, std::uint32_t>;

    const PartTable& parts_;
    std::map<std::vector<Range>, Entry> entries_;
    std::vector<Range> key_;
    std::uint64_t round_ = 0, lastSerial_ = 0;
};

} // namespace sheaf
