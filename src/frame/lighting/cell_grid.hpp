#pragma once

#include "batch/storage/table_texture.hpp"

#include <sheaf/frame/frustum.hpp>

namespace sheaf {

/// Cuts the view into cells and lists the items, such as lamps, that reach each, so that a pixel pays only for those.
/// A list keeps the order in which the items were added. sheaf/lighting/cells.glsl reads them.
///
///     table:  cells | the caller's entries for the items | the cells' lists
class CellGrid {
public:
    void clear() { items_.clear(); }
    /// The item lies both within `radius` of `center`, and within `extent` of it along each of the camera's axes.
    void add(const Frustum& camera, const glm::dvec3& center, double radius, const glm::dvec3& extent);
    /// Chooses the finest grid whose lists stay small enough, and returns how many entries its cells take.
    std::size_t arrange(const Frustum& camera);
    /// Writes the cells, and their lists from `firstEntry` on. `itemEntries` says where each item lies in the table.
    void write(TableTexture& table, std::span<const float> itemEntries, std::size_t firstEntry);

    /// Across, up and in depth.
    [[nodiscard]] glm::ivec3 counts() const { return counts_; }
    /// A depth lies in slice `log2(depth) * x + y`.
    [[nodiscard]] glm::dvec2 depthTerms() const { return depthTerms_; }

private:
    /// In the camera's axes, with depth for Z.
    struct Item {
        glm::dvec3 center;
        double radius;
        glm::dvec3 extent;
    };
    /// The cells of one depth slice that one item reaches.
    struct Patch {
        std::uint32_t item;
        int slice;
        glm::ivec2 low, high;
    };

    [[nodiscard]] std::size_t cellCount() const { return std::size_t(counts_.x) * counts_.y * counts_.z; }
    void chooseSlices(const Frustum& camera);
    /// Returns how many cells the item reaches.
    std::size_t addPatches(const Frustum& camera, std::uint32_t number);

    std::vector<Item> items_;
    glm::ivec3 counts_{1};
    glm::dvec2 depthTerms_{0};
    std::vector<Patch> patches_;
    std::vector<std::uint32_t> cursors_;
};

} // namespace sheaf
