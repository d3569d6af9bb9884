#pragma once

#include <sheaf/resource/drawable.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/lighting.hpp>

#include <span>
#include <vector>

namespace sheaf {

/// A square that faces the camera.
struct Particle {
    glm::vec3 position{0};     ///< Of its centre.
    float size = 1;            ///< Its width in metres.
    glm::vec4 color{1};        ///< Linear, with straight alpha. It may be above 1.
    float rotationDegrees = 0; ///< Anticlockwise on the screen.
    /// Of the sprite sheet, in rows from the top left, and round again. A fraction fades into the next frame.
    float frame = 0;
    glm::vec3 velocity{0}; ///< In metres a second. It counts only for `ParticleStyle::stretch`.
};

/// What all the particles of a system share.
struct ParticleStyle {
    Lighting lighting = Lighting::Lit; ///< Lit ones are equally bright from every side.
    /// Multiplies their colour. Null is a soft puff, or with `stretch` a smooth streak.
    std::shared_ptr<const Image> image;
    glm::ivec2 frames{1}; ///< The columns and rows of a sprite sheet in `image`.
    /// A particle fades where a surface is within this many of its radii behind it. 0 cuts it off sharply.
    float softness = 1;
    /// Lengthens a particle by the way that it goes in this many seconds, and turns the image's top that way.
    float stretch = 0;
};

/// What `Particles` and `ParticleEmitter` have in common. All systems of a frame are sorted together, in one draw.
class SHEAF_API ParticleSystem : public Drawable {
public:
    /// The limit for one system.
    static constexpr std::size_t mostParticles = 1 << 22;

    /// Throws for a value that is out of range.
    void setStyle(const ParticleStyle& style);
    /// As it was last set.
    [[nodiscard]] const ParticleStyle& style() const { return style_; }
    /// Valid until the next change.
    [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
    /// What their positions are measured from, in the system's own coordinates.
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// Around all particles, however they are turned.
    [[nodiscard]] Bounds bounds() const override;

protected:
    /// Starts with no particles.
    explicit ParticleSystem(const ParticleStyle& style);

    /// The particles, to change in place and then hand to `take`.
    [[nodiscard]] std::vector<Particle>& storage() { return particles_; }
    /// Checks and measures the particles, and copies them unless they are its own.
    void take(std::span<const Particle> particles, const glm::dvec3& origin);

private:
    ParticleStyle style_;
    std::vector<Particle> particles_;
    glm::dvec3 origin_{0};
    Bounds centers_;
    double largestSize_ = 0, highestSpeed_ = 0;
};

/// Particles from an array that you fill.
class SHEAF_API Particles final : public ParticleSystem {
public:
    /// Starts with no particles.
    explicit Particles(const ParticleStyle& style = {}) : ParticleSystem(style) {}

    /// Replaces them all with a copy. Positions are floats, so far out in the world give an `origin` near them.
    /// A number that is not finite, or a negative size, is an error that changes nothing.
    void set(std::span<const Particle> particles, const glm::dvec3& origin = {0, 0, 0}) { take(particles, origin); }
};

} // namespace sheaf
