#pragma once

#include "frame/frame_context.hpp"

#include <atomic>

namespace sheaf {

/// The environment on the device, prepared once for as long as frames ask for the same image.
class EnvironmentLight final : private IChangeListener {
public:
    EnvironmentLight() = default;
    EnvironmentLight(const EnvironmentLight&) = delete;
    EnvironmentLight& operator=(const EnvironmentLight&) = delete;
    ~EnvironmentLight() { watch(nullptr); }

    /// Sets the uniforms of sheaf/lighting/environment_map.glsl.
    void bind(const FrameContext& context);
    /// Sets `brdfTable`.
    void bindBrdfTable(IRenderer& renderer);
    /// Fills what is still empty in the current pass.
    void drawSky(const FrameContext& context, std::string_view outputDefines);

private:
    void watch(std::shared_ptr<const Image> image);
    void resourceChanged(const IResource& /*resource*/) override { isStale_ = true; }
    void prepare(IRenderer& renderer);

    std::shared_ptr<const Image> image_;
    std::atomic<bool> isStale_ = true;
    Owned<TextureId> cube_, sky_, brdfTable_;
    int roughestLevel_ = 0;
    std::string skyDefines_;
};

} // namespace sheaf
