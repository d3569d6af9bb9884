#pragma once

#include <sheaf/gpu/renderer.hpp>

#include <list>

namespace sheaf {

/// A target and its textures.
class RenderSurface {
public:
    struct Shape {
        glm::ivec2 size{0};
        std::optional<TextureFormat> color;
        bool depth = false;
        int samples = 1;
        bool mipmaps = false;
        int colorCount = 1;

        friend bool operator==(const Shape&, const Shape&) = default;
    };

    RenderSurface(IRenderer& renderer, const Shape& shape);

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] TargetId target() const { return target_; }
    /// Clamped at the edges, and filtered unless it holds integers.
    [[nodiscard]] SampledTexture color(int index = 0) const { return {colors_[index], colorSampler_}; }
    /// Clamped at the edges and not filtered.
    [[nodiscard]] SampledTexture depth() const { return {depth_, depthSampler_}; }

private:
    Shape shape_;
    std::vector<Owned<TextureId>> colors_;
    Owned<TextureId> depth_;
    Owned<TargetId> target_;
    SamplerId colorSampler_, depthSampler_;
};

/// The surfaces that a frame works in. Each exists only while frames keep asking for one of its shape.
class SurfacePool {
public:
    explicit SurfacePool(IRenderer& renderer) : renderer_(renderer) {}

    /// A surface that nothing else in this frame has. Its contents are undefined.
    const RenderSurface& take(const RenderSurface::Shape& shape);
    /// Makes every surface free to take again, and destroys those that have lain idle.
    void nextFrame();

private:
    struct Entry {
        RenderSurface surface;
        int idleFrames = 0;
    };

    IRenderer& renderer_;
    std::list<Entry> entries_;
};

/// Filtered, clamped at the edges, and with no mipmaps.
constexpr Sampler clampedSampler{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp, .mipmaps = MipFilter::None};

} // namespace sheaf
