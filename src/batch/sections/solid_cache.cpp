#include "batch/sections/solid_cache.hpp"

namespace sheaf {

const SolidCache::Entry& SolidCache::find(std::span<const std::uint32_t> parts) {
    key_.clear();
    for (const std::uint32_t part : parts) {
        const MeshPart& source = parts_.source(part);
        key_.emplace_back(source.mesh.get(), source.firstIndex, source.indexCount);
    }
    Entry& entry = entries_[key_];
    entry.lastUse = round_;
    // No two meshes have had the same revision, so another at the same address is noticed too.
    const auto revisionOf = [&](std::uint32_t part) { return parts_.mesh(part).revision(); };
    if (std::ranges::equal(entry.meshRevisions, parts, {}, {}, revisionOf)) return entry;

    std::vector<SurfacePiece> pieces;
    std::vector<std::uint64_t> revisions;
    for (const std::uint32_t part : parts) {
        pieces.push_back({&parts_.source(part).mesh->data(), parts_.source(part).indices()});
        revisions.push_back(revisionOf(part));
    }
    entry = {findSolids(pieces), ++lastSerial_, std::move(revisions), round_};
    return entry;
}

void SolidCache::endRound() {
    // Long enough for a plane that is dragged out of a part and back.
    constexpr std::uint64_t roundsOfPatience = 256;
    if (++round_ % roundsOfPatience != 0) return;
    std::erase_if(entries_, [&](const auto& entry) { return round_ - entry.second.lastUse > roundsOfPatience; });
}

} // namespace sheaf
