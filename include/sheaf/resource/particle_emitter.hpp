#pragma once

#include <sheaf/resource/particles.hpp>

#include <optional>

namespace sheaf {

/// How an emitter's particles are born, move and age. A pair is the least and the most, with any value between.
struct Emission {
    float rate = 20;              ///< Particles a second. With 0 there are only bursts.
    glm::vec2 life{1.5f, 2.5f};   ///< In seconds.
    float radius = 0;             ///< They start anywhere within this many metres of the emitter.
    glm::vec3 direction{0, 1, 0}; ///< Of any length.
    float coneDegrees = 20;       ///< How far from `direction` they may start. 180 is any way.
    glm::vec2 speed{0.5f, 1};     ///< In metres a second.
    float inheritedVelocity = 0;  ///< The share of the emitter's own velocity that they also start with.
    glm::vec3 gravity{0};         ///< In metres a second squared. Let it point up for hot smoke.
    float drag = 0;               ///< Speed falls to 37% in one second over this.
    /// Widths in metres, evenly spaced from birth to death.
    std::vector<float> sizes{0.3f, 1};
    float sizeVariation = 0.25f; ///< Each is larger or smaller than that by up to this share.
    /// Linear colours with straight alpha, evenly spaced from birth to death.
    std::vector<glm::vec4> colors{glm::vec4(1, 1, 1, 0.5f), glm::vec4(1, 1, 1, 0)};
    glm::vec2 rotationDegrees{-180, 180}; ///< At birth.
    glm::vec2 spinDegrees{-30, 30};       ///< In a second.
    /// Each runs once through the frames of the sprite sheet. Off, each keeps one frame that is picked at random.
    bool playsFrames = true;
    std::size_t mostParticles = 100'000; ///< None is born while this many live.
    std::uint32_t seed = 1;              ///< The same seed and the same calls give the same particles.
};

/// Particles that are born, fly and fade by themselves. Leave its node where it is and move it with `moveTo`: the
/// particles then stay behind. A call with a value that is out of range throws, and changes nothing.
class SHEAF_API ParticleEmitter final : public ParticleSystem {
public:
    /// Starts at the origin, with no particles.
    explicit ParticleEmitter(const Emission& emission = {}, const ParticleStyle& style = {});

    /// Forces, sizes and colours hold for living particles too, from the next `advance` on.
    void setEmission(const Emission& emission);
    /// As it was last set.
    [[nodiscard]] const Emission& emission() const { return emission_; }
    /// Changes only the rate.
    void setRate(float particlesPerSecond);
    /// Changes only the direction.
    void setDirection(const glm::vec3& direction);

    /// The next `advance` spreads its births along the way there. The first move is a jump.
    void moveTo(const glm::dvec3& position);
    /// Goes there and leaves nothing on the way.
    void jumpTo(const glm::dvec3& position);
    /// Where it is, or is going.
    [[nodiscard]] const glm::dvec3& position() const { return position_; }

    /// Adds that many at `position` now, as far as there is room.
    void burst(std::size_t count);
    /// Ages and moves the particles, and adds those that the rate asks for. Paths do not depend on the size of steps.
    void advance(double seconds);
    /// Removes all particles.
    void clear();

private:
    /// What a `Particle` does not say of itself.
    struct Life {
        float share;       ///< Of its life that is over.
        float shareRate;   ///< In a second.
        float scale;       ///< Of its size.
        float spinDegrees; ///< In a second.
    };
    class Step;

    /// From 0 to 1.
    float random();
    float randomIn(const glm::vec2& range);
    glm::vec3 randomDirection(const glm::vec3& axis, float coneDegrees);
    [[nodiscard]] std::size_t room() const;
    /// Keeps positions small, and returns their origin.
    glm::dvec3 followWithOrigin();
    void ageParticles(double seconds);
    /// `place` is measured from the origin.
    void addParticle(const glm::dvec3& place, double age);

    Emission emission_;
    /// One for each particle.
    std::vector<Life> lives_;
    glm::dvec3 position_{0};
    /// Where the next step starts. None before the first move or step.
    std::optional<glm::dvec3> departure_;
    glm::dvec3 velocity_{0};
    /// The part of a particle that the rate has asked for since the last birth.
    double owed_ = 0;
    std::uint64_t randomState_;
};

} // namespace sheaf
