#pragma once

#include <sheaf/resource/drawable.hpp>
#include <sheaf/resource/image.hpp>

#include <optional>

namespace sheaf {

/// What a decal paints, and on what.
struct DecalStyle {
    /// Of its box, which is centred on its node, in metres: the image's width and height, and the depth that it
    /// reaches.
    glm::vec3 size{1, 1, 0.5f};
    glm::vec4 color{1};                 ///< Linear, with straight alpha.
    std::shared_ptr<const Image> image; ///< Multiplies the colour, with its top towards +Y. Optional.
    std::optional<float> roughness;     ///< Unset keeps the surface's.
    float metallic = 0;                 ///< From 0 to 1.
    float glow = 0;                     ///< It gives off its colour times this as light.
    float fadeDegrees = 55;             ///< It starts to fade on faces that are turned this far from +Z.
    float limitDegrees = 80;            ///< It is gone on those that are turned this far.
    /// It falls on the instances whose `layers` share a bit with this. Layers 1 and 2 are told apart, and all higher
    /// bits count as one, so they must be all set or all clear: 1, 2, `~1U` and `~2U` are the useful values.
    std::uint32_t receivers = ~0U;
};

/// A box that projects paint along its -Z axis, as a light shines, onto the solid surfaces inside it. The paint becomes
/// part of the surface before that is lit. Later decals cover earlier ones, and any number of nodes may share one.
class SHEAF_API Decal final : public Drawable {
public:
    /// The limit for one view.
    static constexpr std::size_t mostInView = 100'000;

    /// Throws for a value that is out of range.
    explicit Decal(const DecalStyle& style = {});

    /// Throws for a value that is out of range.
    void setStyle(const DecalStyle& style);
    /// As it was last set.
    [[nodiscard]] const DecalStyle& style() const { return style_; }
    /// Its box.
    [[nodiscard]] Bounds bounds() const override;

private:
    DecalStyle style_;
};

} // namespace sheaf
