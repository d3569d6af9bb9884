#include <sheaf/resource/particles.hpp>

#include "core/float4.hpp"
#include "resource/effect_checks.hpp"

#include <cmath>
#include <cstddef>

namespace sheaf {
namespace {

/// The least and the most of some particles' numbers.
struct ParticleRanges {
    Float4 low{}, high{}; ///< Position and size.
    Float4 fastest{};     ///< Frame and velocity, without their signs.
    Float4 zeroWhileFinite{};

    [[nodiscard]] bool areValid() const { return dot4(zeroWhileFinite, zeroWhileFinite) == 0 && low[3] >= 0; }
};

/// It reads four floats at a time, since it runs over every particle in every frame.
ParticleRanges rangesOfParticles(std::span<const Particle> particles) {
    static_assert(offsetof(Particle, size) == 12 && offsetof(Particle, velocity) == offsetof(Particle, frame) + 4);
    ParticleRanges ranges;
    if (!particles.empty()) ranges.low = ranges.high = load4(&particles.front().position.x);
    for (const Particle& particle : particles) {
        const Float4 place = load4(&particle.position.x), motion = load4(&particle.frame);
        ranges.low = min4(ranges.low, place);
        ranges.high = max4(ranges.high, place);
        ranges.fastest = max4(ranges.fastest, abs4(motion));
        ranges.zeroWhileFinite += (place + motion + load4(&particle.color.x) + particle.rotationDegrees) * 0.f;
    }
    return ranges;
}

[[noreturn]] void refuseParticles(std::span<const Particle> particles) {
    std::size_t index = 0;
    while (rangesOfParticles(particles.subspan(index, 1)).areValid()) ++index;
    fail(ErrorCode::InvalidArgument, "particle ", index, " has a negative size, or a number that is not finite");
}

} // namespace

ParticleSystem::ParticleSystem(const ParticleStyle& style) {
    setStyle(style);
}

void ParticleSystem::setStyle(const ParticleStyle& style) {
    effect_checks::requireLighting(style.lighting);
    effect_checks::requireWithin("the softness of particles", style.softness, 0);
    effect_checks::requireWithin("the stretch of particles", style.stretch, 0);
    // A frame has at least one pixel.
    const glm::ivec2 most = style.image ? glm::ivec2(style.image->width(), style.image->height()) : glm::ivec2(1);
    effect_checks::requireWithin("the columns of frames in the particles' image", style.frames.x, 1, most.x);
    effect_checks::requireWithin("the rows of frames in the particles' image", style.frames.y, 1, most.y);
    style_ = style;
    markChanged();
}

void ParticleSystem::take(std::span<const Particle> particles, const glm::dvec3& origin) {
    if (particles.size() > mostParticles)
        fail(ErrorCode::LimitExceeded, "a system holds at most ", mostParticles, " particles, not ", particles.size());
    effect_checks::requirePlace("the origin of particles", origin);
    const ParticleRanges ranges = rangesOfParticles(particles);
    if (!ranges.areValid()) refuseParticles(particles);
    if (particles.empty() && particles_.empty() && centers_.empty() && origin == origin_) return;

    // They may be some or all of its own.
    if (particles.size() > particles_.size()) particles_.resize(particles.size());
    if (particles.data() != particles_.data()) std::ranges::copy(particles, particles_.begin());
    particles_.resize(particles.size());

    origin_ = origin;
    centers_ = {};
    if (!particles.empty())
        centers_ = {{ranges.low[0], ranges.low[1], ranges.low[2]}, {ranges.high[0], ranges.high[1], ranges.high[2]}};
    largestSize_ = ranges.high[3];
    highestSpeed_ = glm::length(glm::dvec3(ranges.fastest[1], ranges.fastest[2], ranges.fastest[3]));
    markChanged();
}

Bounds ParticleSystem::bounds() const {
    if (centers_.empty()) return {};
    const double halfDiagonal = std::hypot(largestSize_, largestSize_ + highestSpeed_ * style_.stretch) / 2;
    return {origin_ + centers_.min - halfDiagonal, origin_ + centers_.max + halfDiagonal};
}

} // namespace sheaf
