#include "batch/sections/cap_ranking.hpp"

#include "batch/programs/gpu_instance.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

constexpr std::uint32_t highestCapRank = GpuInstance::capOutlineRank - 1;

/// A bit for each rank that `item` may not have because of a cap that has its own already.
std::uint32_t ranksBarredBy(const CapRanking::Item& ranked, const CapRanking::Item& item) {
    const Bounds &theirs = ranked.extent, &own = item.extent;
    const glm::dvec2 gaps = glm::max(theirs.min - own.max, own.min - theirs.max);
    const double slack = 1e-3 * glm::length(own.size());
    // Caps that meet only at a corner may look alike.
    if (std::max(gaps.x, gaps.y) > slack || std::min(gaps.x, gaps.y) > -slack) return 0;

    const glm::dvec2 overhangs = glm::max(theirs.min - own.min, own.max - theirs.max);
    const bool liesInside = std::max(overhangs.x, overhangs.y) <= slack;
    const bool overlapsLarger = std::max(gaps.x, gaps.y) < -slack && ranked.volume > 2 * item.volume;
    return liesInside || overlapsLarger ? (2U << ranked.rank) - 1 : 1U << ranked.rank;
}

std::uint32_t lowestRankFree(std::uint32_t barred) {
    // There is no rank 0.
    return std::min(static_cast<std::uint32_t>(std::countr_one(barred | 1)), highestCapRank);
}

} // namespace

void CapRanking::rank(std::span<Item> items) {
    // As floats, the volumes of copies that are turned differently are mostly equal.
    std::ranges::sort(items, {},
                      [](const Item& item) { return std::pair(-static_cast<float>(item.volume), item.key); });
    Bounds all;
    for (const Item& item : items) all.include(item.extent);
    const int side = 1 + static_cast<int>(std::sqrt(items.size()));
    cells_.resize(std::max(cells_.size(), std::size_t(side) * side));
    for (std::vector<const Item*>& cell : cells_) cell.clear();

    const auto cellAt = [&](const glm::dvec3& point) {
        const glm::dvec2 share = glm::dvec2(point - all.min) / glm::max(glm::dvec2(all.size()), 1e-300);
        return glm::ivec2(glm::clamp(share * static_cast<double>(side), 0.0, side - 1.0));
    };
    for (Item& item : items) {
        const double slack = 1e-3 * glm::length(item.extent.size());
        const glm::ivec2 first = cellAt(item.extent.min - slack), last = cellAt(item.extent.max + slack);
        std::uint32_t barred = 0;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                // In a crowded cell, the largest and the latest matter most.
                constexpr std::size_t mostInCell = 64;
                std::vector<const Item*>& cell = cells_[std::size_t(y) * side + x];
                for (const Item* ranked : cell) barred |= ranksBarredBy(*ranked, item);
                if (cell.size() == mostInCell) cell.erase(cell.begin() + mostInCell / 2);
                cell.push_back(&item);
            }
        }
        item.rank = lowestRankFree(barred);
    }
}

} // namespace sheaf
