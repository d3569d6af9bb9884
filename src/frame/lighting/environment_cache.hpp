#pragma once

#include "frame/lighting/light_blocks.hpp"

#include <sheaf/frame/render_settings.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <atomic>
#include <list>

namespace sheaf {

/// One environment on the device. Each of its textures is made when it is first needed, and again after a change.
class PreparedEnvironment final : private IChangeListener {
public:
    /// Null is the built-in studio. It does not keep the image alive.
    explicit PreparedEnvironment(const std::shared_ptr<const Image>& image);
    PreparedEnvironment(const PreparedEnvironment&) = delete;
    PreparedEnvironment& operator=(const PreparedEnvironment&) = delete;
    ~PreparedEnvironment();

    [[nodiscard]] bool isOf(const std::shared_ptr<const Image>& image) const {
        return image ? image_.lock() == image : isStudio_;
    }
    [[nodiscard]] bool isOrphan() const { return !isStudio_ && image_.expired(); }

    /// Filtered for each roughness.
    [[nodiscard]] SampledTexture cube(IRenderer& renderer);
    /// The image itself, which is sharper than its cube. The studio has none.
    [[nodiscard]] SampledTexture sky(IRenderer& renderer);
    void dropSky() { sky_ = {}; }
    /// If the shader reads the cube, ask for that first.
    [[nodiscard]] EnvironmentUniforms uniforms(const Environment& settings) const;

private:
    void resourceChanged(const IResource& /*resource*/) override { isStale_ = true; }
    void dropIfStale();

    std::weak_ptr<const Image> image_;
    bool isStudio_;
    std::atomic<bool> isStale_ = false;
    Owned<TextureId> cube_, sky_;
    int roughestLevel_ = 0;
};

/// The environments that frames have used lately, each for as long as its image lasts.
class EnvironmentCache {
public:
    PreparedEnvironment& of(const std::shared_ptr<const Image>& image);

private:
    /// The latest first.
    std::list<PreparedEnvironment> entries_;
};

} // namespace sheaf
