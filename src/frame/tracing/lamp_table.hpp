#pragma once

#include "batch/storage/table_texture.hpp"

#include <sheaf/frame/view.hpp>

namespace sheaf {

/// A frame's lights, as `lampArrival` reads them in sheaf/tracing/light_sources.glsl. The directional ones come first.
///
///     place, or the way to a sun; 1 / range^2 | colour; casts shadows | cone | half width; radius | half height;
///     number
class LampTable {
public:
    static constexpr int entriesEach = 5;

    explicit LampTable(IRenderer& renderer) : table_(renderer) {}

    /// Places are stored relative to `origin`.
    void fill(std::span<const PlacedLight> lights, const glm::dvec3& origin, bool hasShadows);

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] int sunCount() const { return sunCount_; }
    [[nodiscard]] std::span<const glm::vec4> entries() const { return table_.entries(); }
    [[nodiscard]] SampledTexture upload() { return table_.upload(); }

private:
    TableTexture table_;
    int count_ = 0, sunCount_ = 0;
};

} // namespace sheaf
