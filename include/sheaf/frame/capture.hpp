#pragma once

#include <sheaf/export.hpp>
#include <sheaf/resource/image.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace sheaf {

/// What one frame gave. Arrays run row by row from the top left, and are empty unless `Outputs` asked for them.
/// Where nothing is drawn, they hold zeros.
struct Capture {
    int width = 0;  ///< In pixels.
    int height = 0; ///< In pixels.
    /// With straight alpha.
    std::shared_ptr<Image> color;
    /// Metres along the view axis.
    std::vector<float> depth;
    /// In world space, on the side that is seen, without normal maps.
    std::vector<glm::vec3> normals;
    std::vector<std::uint32_t> ids;    ///< Each pixel's `Identity::id`.
    std::vector<std::uint32_t> labels; ///< Each pixel's `Identity::label`.
    /// How many pixels the surface has moved right and down since the view's last frame.
    std::vector<glm::vec2> motion;
};

/// A capture that the device may still be working on. Later frames do not disturb it. Use it on the renderer's thread.
class SHEAF_API PendingCapture {
public:
    /// Moves; the source may then only be destroyed or assigned to.
    PendingCapture(PendingCapture&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    PendingCapture& operator=(PendingCapture&&) noexcept;
    ~PendingCapture();

    /// Whether `get` would return without waiting for the device.
    [[nodiscard]] bool isReady() const;
    /// Waits for the device if it must.
    [[nodiscard]] Capture get() const;

private:
    friend struct FrameResult;
    struct State;
    explicit PendingCapture(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// The pixels that have one id or label.
struct Region {
    std::uint32_t value = 0; ///< The id or label.
    std::size_t pixels = 0;  ///< How many have it.
    glm::ivec2 min{0};       ///< Its first column and row, from the top left.
    glm::ivec2 max{0};       ///< Its last column and row.
};

/// The regions of `Capture::ids` or `labels`, in order of their values, without that of 0.
[[nodiscard]] SHEAF_API std::vector<Region> findRegions(std::span<const std::uint32_t> values, int width);

} // namespace sheaf
