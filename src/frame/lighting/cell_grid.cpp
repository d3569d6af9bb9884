#include "frame/lighting/cell_grid.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

constexpr glm::ivec3 fullCounts(32, 18, 16);
/// So few items cost less to shade than to sort.
constexpr std::size_t fewItems = 2;
/// Of a cell and an item that reaches it. Their lists fill half of the largest table on the weakest device.
constexpr std::size_t usualMostPairs = 1'900'000;

} // namespace

void CellGrid::add(const Frustum& camera, const glm::dvec3& center, double radius, const glm::dvec3& extent) {
    const glm::dvec3 inView = (center - camera.position) * glm::dmat3(camera.orientation) * glm::dvec3(1, 1, -1);
    items_.push_back({inView, radius, extent});
}

// Items that each reach most cells gain nothing from a fine grid, and its lists would outgrow any table.
std::size_t CellGrid::arrange(const Frustum& camera) {
    const std::size_t mostPairs = std::max(usualMostPairs, items_.size());
    for (counts_ = items_.size() <= fewItems ? glm::ivec3(1) : fullCounts;; counts_ = (counts_ + 1) / 2) {
        chooseSlices(camera);
        patches_.clear();
        std::size_t pairs = 0;
        for (std::uint32_t i = 0; i < items_.size() && pairs <= mostPairs; ++i) pairs += addPatches(camera, i);
        if (pairs <= mostPairs) return cellCount();
    }
}

// Slices grow in proportion to their depth, over just the depths that the items reach.
void CellGrid::chooseSlices(const Frustum& camera) {
    double nearest = *camera.farPlane, farthest = 0;
    for (const Item& item : items_) {
        nearest = std::min(nearest, item.center.z - item.extent.z);
        farthest = std::max(farthest, item.center.z + item.extent.z);
    }
    farthest = std::clamp(farthest, *camera.farPlane * 1e-9, *camera.farPlane);
    nearest = std::clamp(std::max(nearest, *camera.nearPlane), farthest / 200, farthest * 0.99);
    const double scale = counts_.z / std::log2(farthest / nearest);
    depthTerms_ = {scale, -scale * std::log2(nearest)};
}

std::size_t CellGrid::addPatches(const Frustum& camera, std::uint32_t number) {
    std::size_t cells = 0;
    const auto& [center, radius, extent] = items_[number];
    const auto sliceStart = [&](int slice) { return std::exp2((slice - depthTerms_.y) / depthTerms_.x); };
    const auto sliceAt = [&](double depth) {
        return static_cast<int>(
            std::clamp(std::log2(std::max(depth, 1e-30)) * depthTerms_.x + depthTerms_.y, 0.0, counts_.z - 1.0));
    };
    const int first = sliceAt(center.z - extent.z), last = sliceAt(center.z + extent.z);
    for (int slice = first; slice <= last; ++slice) {
        const double from = std::max(slice == first ? center.z - extent.z : sliceStart(slice), 1e-30);
        const double to = std::max(slice == last ? center.z + extent.z : sliceStart(slice + 1), from);
        const double gap = center.z - std::clamp(center.z, from, to);
        const glm::dvec2 reach = glm::min(glm::dvec2(extent), std::sqrt(std::max(radius * radius - gap * gap, 0.0)));
        glm::dvec2 low = glm::dvec2(center) - reach, high = glm::dvec2(center) + reach;
        if (camera.isPerspective) {
            low = glm::min(low / from, low / to);
            high = glm::max(high / from, high / to);
        }
        const auto cellAt = [&](const glm::dvec2& place) {
            const glm::dvec2 counts(counts_), share = (place - camera.low) / (camera.high - camera.low);
            return glm::ivec2(glm::floor(glm::clamp(share * counts, glm::dvec2(-1), counts)));
        };
        patches_.push_back({number, slice, glm::max(cellAt(low), 0), glm::min(cellAt(high), glm::ivec2(counts_) - 1)});
        const glm::ivec2 size = glm::max(patches_.back().high - patches_.back().low + 1, 0);
        cells += std::size_t(size.x) * size.y;
    }
    return cells;
}

void CellGrid::write(TableTexture& table, std::span<const float> itemEntries, std::size_t firstEntry) {
    const auto forEachPair = [&](const auto& visit) {
        for (const Patch& patch : patches_)
            for (int y = patch.low.y; y <= patch.high.y; ++y)
                for (int x = patch.low.x; x <= patch.high.x; ++x)
                    visit(cursors_[(patch.slice * counts_.y + y) * counts_.x + x], itemEntries[patch.item]);
    };
    cursors_.assign(cellCount(), 0);
    forEachPair([](std::uint32_t& count, float) { ++count; });

    const std::span<glm::vec4> cells = table.edit(0, cursors_.size());
    std::size_t used = 0;
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
        const std::uint32_t count = std::exchange(cursors_[i], static_cast<std::uint32_t>(4 * used));
        cells[i] = {firstEntry + used, count, 0, 0};
        used += (count + 3) / 4;
    }
    // Entries are named by floats.
    if (firstEntry + used > 1 << 24)
        fail(ErrorCode::LimitExceeded, "more than five million lights reach into the view");
    const std::span<glm::vec4> lists = table.edit(firstEntry, used);
    forEachPair([&](std::uint32_t& cursor, float entry) {
        lists[cursor / 4][static_cast<int>(cursor % 4)] = entry;
        ++cursor;
    });
}

} // namespace sheaf
