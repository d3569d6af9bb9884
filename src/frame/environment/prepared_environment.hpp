#pragma once

#include "frame/environment/environment_map.hpp"
#include "frame/environment/sky_table.hpp"
#include "frame/lighting/light_blocks.hpp"

#include <sheaf/frame/view.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <atomic>

namespace sheaf {

/// One environment, ready to light a scene. Each part of it is made when it is first needed, and again after a change.
class PreparedEnvironment final : private IChangeListener {
public:
    enum class Source { Studio, Image, PhysicalSky };
    [[nodiscard]] static Source sourceOf(const Environment& settings);

    /// It does not keep the image alive. `revisions` counts for all environments, and must outlive this one.
    PreparedEnvironment(const Environment& settings, std::uint64_t& revisions);
    PreparedEnvironment(const PreparedEnvironment&) = delete;
    PreparedEnvironment& operator=(const PreparedEnvironment&) = delete;
    ~PreparedEnvironment();

    [[nodiscard]] Source source() const { return source_; }
    /// Whether it serves these settings, at any intensity and rotation.
    [[nodiscard]] bool isOf(const Environment& settings) const;
    [[nodiscard]] bool isOrphan() const { return source_ == Source::Image && image_.expired(); }
    /// No other environment of the device has had this number. It changes with the content, but not with the intensity
    /// or the rotation.
    [[nodiscard]] std::uint64_t revision();

    /// In the world, with the settings' intensity and rotation.
    [[nodiscard]] std::optional<PlacedLight> sun(const Environment& settings);
    /// The same at an intensity of 1, and in the environment's own axes.
    [[nodiscard]] const std::optional<Sun>& ownSun();
    /// The rest of the light, filtered for each roughness, at an intensity of 1 and in its own axes.
    [[nodiscard]] const EnvironmentMap& map();
    /// The same on the device.
    [[nodiscard]] SampledTexture cube(IRenderer& renderer);
    /// What is sharper than the cube: the image itself, with its sun, or a physical sky's table. The studio has none.
    [[nodiscard]] SampledTexture sky(IRenderer& renderer);
    /// The light of the map as a blurred equirectangular image. The last one is kept.
    [[nodiscard]] SampledTexture blurredSky(IRenderer& renderer, float blur);
    /// Only for a physical sky.
    [[nodiscard]] const SkyTable& skyTable();
    /// If the shader reads the cube, ask for that or for the map first.
    [[nodiscard]] EnvironmentUniforms uniforms(const Environment& settings) const;

    /// Turns one physical sky into another, in the same textures.
    void change(const PhysicalSky& sky);
    /// Frees all but the cube and the sun.
    void shrink();

private:
    void resourceChanged(const IResource& /*resource*/) override { isStale_ = true; }
    void dropIfStale();
    [[nodiscard]] EnvironmentLight prepare();

    Source source_;
    std::weak_ptr<const Image> image_;
    bool findsSun_;
    std::optional<PhysicalSky> physicalSky_;
    std::atomic<bool> isStale_ = false;
    std::uint64_t& revisions_;
    std::uint64_t revision_;

    std::optional<SkyTable> skyTable_;
    std::optional<EnvironmentMap> map_;
    /// These two count once the map has been made, even if it is gone.
    std::optional<Sun> sun_;
    int levelCount_ = 0;
    Owned<TextureId> cube_, sky_, blurredSky_;
    /// What each was last filled with.
    std::uint64_t cubeRevision_ = 0, skyRevision_ = 0, blurredRevision_ = 0;
    float blur_ = 0;
};

} // namespace sheaf
