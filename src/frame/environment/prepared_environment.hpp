#pragma once

#include "frame/environment/environment_map.hpp"
#include "frame/lighting/light_blocks.hpp"

#include <sheaf/frame/render_settings.hpp>
#include <sheaf/frame/view.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <atomic>

namespace sheaf {

/// One environment, ready to light a scene. Each part of it is made when it is first needed, and again after a change.
class PreparedEnvironment final : private IChangeListener {
public:
    /// It does not keep the image alive. `revisions` counts for all environments, and must outlive this one.
    PreparedEnvironment(const Environment& settings, std::uint64_t& revisions);
    PreparedEnvironment(const PreparedEnvironment&) = delete;
    PreparedEnvironment& operator=(const PreparedEnvironment&) = delete;
    ~PreparedEnvironment();

    /// Whether it serves these settings, at any intensity and rotation.
    [[nodiscard]] bool isOf(const Environment& settings) const;
    [[nodiscard]] bool isOrphan() const { return !isStudio_ && image_.expired(); }
    /// No other environment of the device has had this number. It changes with the content, but not with the intensity
    /// or the rotation.
    [[nodiscard]] std::uint64_t revision();

    /// In the world, with the settings' intensity and rotation.
    [[nodiscard]] std::optional<PlacedLight> sun(const Environment& settings);
    /// The rest of the light, filtered for each roughness, at an intensity of 1 and in its own axes.
    [[nodiscard]] const EnvironmentMap& map();
    /// The same on the device.
    [[nodiscard]] SampledTexture cube(IRenderer& renderer);
    /// The image itself, which is sharper than its cube and has the sun in it. The studio has none.
    [[nodiscard]] SampledTexture sky(IRenderer& renderer);
    /// If the shader reads the cube, ask for that or for the map first.
    [[nodiscard]] EnvironmentUniforms uniforms(const Environment& settings) const;

    /// Frees all but the cube and the sun.
    void shrink();

private:
    void resourceChanged(const IResource& /*resource*/) override { isStale_ = true; }
    void dropIfStale();
    [[nodiscard]] EnvironmentLight prepare() const;

    std::weak_ptr<const Image> image_;
    bool isStudio_, findsSun_;
    std::atomic<bool> isStale_ = false;
    std::uint64_t& revisions_;
    std::uint64_t revision_;

    std::optional<EnvironmentMap> map_;
    /// These two count once the map has been made, even if it is gone.
    std::optional<Sun> sun_;
    int levelCount_ = 0;
    Owned<TextureId> cube_, sky_;
};

} // namespace sheaf
