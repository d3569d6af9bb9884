#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/frame.hpp>
#include <sheaf/frame/render_settings.hpp>

namespace sheaf {

/// How a picture is cut into tiles that fit in memory and on the device. Pixels are those of the result, and count
/// from the bottom left.
///
/// All tiles are drawn at one size, so they share their textures. None reaches out of the picture, so passes find its
/// edges where they are:
///
///     |--- kept ---|--- kept ---|--- kept ---|
///     [ drawn                 ]
///           [       drawn           ]
///                    [                 drawn ]
class TileLayout {
public:
    struct Tile {
        /// Of what is drawn.
        glm::ivec2 corner;
        /// What goes into the result: its first pixel, and one past its last.
        glm::ivec2 keptFrom, keptTo;
    };

    /// The settings must be valid, but for their size.
    TileLayout(const MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings);

    [[nodiscard]] std::int64_t count() const { return std::int64_t{counts_.x} * counts_.y; }
    [[nodiscard]] Tile tile(std::int64_t index) const;
    [[nodiscard]] glm::ivec2 drawnSize() const { return drawnSize_; }
    [[nodiscard]] int margin() const { return margin_; }
    /// As in `WholePicture`. It is 0 if no pass needs an overview.
    [[nodiscard]] int overviewHalvings() const { return overviewHalvings_; }

private:
    void divide(int axis, int mostDrawn, int mostKept);

    glm::ivec2 size_, drawnSize_, keptSize_;
    glm::ivec2 counts_{1};
    int margin_ = 0, overviewHalvings_ = 0;
};

} // namespace sheaf
