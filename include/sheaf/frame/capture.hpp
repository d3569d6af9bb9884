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
    int width = 0;
    int height = 0;
    /// With straight alpha.
    std::shared_ptr<Image> color;
    /// Metres along the view axis.
    std::vector<float> depth;
    /// In world space, on the side that is seen, without normal maps.
    std::vector<glm::vec3> normals;
    std::vector<std::uint32_t> ids, labels;
    /// How many pixels the surface has moved right and down since the frame before.
    std::vector<glm::vec2> motion;
};

/// A capture that the device may still be working on. Later frames do not disturb it. Use it on the renderer's thread.
class SHEAF_API PendingCapture {
public:
    struct State;

    explicit PendingCapture(std::unique_ptr<State> state);
    PendingCapture(PendingCapture&&) noexcept;
    PendingCapture& operator=(PendingCapture&&) noexcept;
    ~PendingCapture();

    /// Whether `get` would return without waiting for the device.
    [[nodiscard]] bool isReady() const;
    [[nodiscard]] Capture get() const;

private:
    std::unique_ptr<State> state_;
};

/// The pixels that have one id or label.
struct Region {
    std::uint32_t value = 0;
    std::size_t pixels = 0;
    /// The first and last column and row, counted from the top left.
    glm::ivec2 min{0}, max{0};
};

/// The regions of `Capture::ids` or `labels`, in order of their values, without that of 0.
[[nodiscard]] SHEAF_API std::vector<Region> findRegions(std::span<const std::uint32_t> values, int width);

} // namespace sheaf
