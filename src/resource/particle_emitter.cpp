#include <sheaf/resource/particle_emitter.hpp>

#include "resource/effect_checks.hpp"

#include <cmath>
#include <numbers>

namespace sheaf {
namespace {

/// In metres. Within this of their origin, floats place particles to a few hundredths of a millimetre.
constexpr double widestEmitterRoaming = 256;

void requireEmissionRange(const char* what, const glm::vec2& range, double least) {
    effect_checks::requireWithin(what, range, least);
    if (range.x > range.y) fail(ErrorCode::InvalidArgument, what, " must give the least first, and then the most");
}

void requireEmission(const Emission& emission) {
    using effect_checks::largestAmount;
    using effect_checks::requireWithin;
    if (emission.mostParticles > ParticleSystem::mostParticles)
        fail(ErrorCode::LimitExceeded, "an emitter holds at most ", ParticleSystem::mostParticles, " particles, not ",
             emission.mostParticles);
    if (emission.sizes.empty() || emission.colors.empty())
        fail(ErrorCode::InvalidArgument, "an emitter needs at least one size and one color");
    for (const float size : emission.sizes) requireWithin("an emitter's sizes", size, 0);
    for (const glm::vec4& color : emission.colors) requireWithin("an emitter's colors", color, 0);
    requireWithin("an emitter's rate", emission.rate, 0);
    requireWithin("an emitter's radius", emission.radius, 0);
    requireWithin("an emitter's coneDegrees", emission.coneDegrees, 0, 180);
    requireWithin("an emitter's inheritedVelocity", emission.inheritedVelocity, -10, 10);
    requireWithin("an emitter's gravity", emission.gravity, -largestAmount);
    requireWithin("an emitter's drag", emission.drag, 0);
    requireWithin("an emitter's sizeVariation", emission.sizeVariation, 0, 1);
    effect_checks::requireDirection("an emitter's direction", emission.direction);
    requireEmissionRange("an emitter's life", emission.life, 1e-6);
    requireEmissionRange("an emitter's speed", emission.speed, 0);
    requireEmissionRange("an emitter's rotationDegrees", emission.rotationDegrees, -largestAmount);
    requireEmissionRange("an emitter's spinDegrees", emission.spinDegrees, -largestAmount);
}

/// Between evenly spaced keys. `share` is from 0 to 1.
template <class Value>
Value valueOverLife(std::span<const Value> keys, float share) {
    const int last = static_cast<int>(keys.size()) - 1;
    const float place = share * static_cast<float>(last);
    const int before = static_cast<int>(place);
    return glm::mix(keys[before], keys[std::min(before + 1, last)], place - static_cast<float>(before));
}

} // namespace

/// What some seconds do to any particle. Gravity and drag are solved exactly, so a long step is as good as many short.
class ParticleEmitter::Step {
public:
    Step(const ParticleEmitter& emitter, double seconds)
        : sizes_(emitter.emission_.sizes), colors_(emitter.emission_.colors), seconds_(static_cast<float>(seconds)) {
        const Emission& emission = emitter.emission_;
        const double slowing = emission.drag * seconds;
        const bool isFree = slowing < 1e-5;
        // The ways that a unit of velocity and a unit of acceleration each make.
        const double coasting = isFree ? seconds : -std::expm1(-slowing) / emission.drag;
        const double falling = isFree ? seconds * seconds / 2 : (seconds - coasting) / emission.drag;
        coasting_ = static_cast<float>(coasting);
        keptSpeed_ = static_cast<float>(std::exp(-slowing));
        fall_ = glm::dvec3(emission.gravity) * falling;
        gainedVelocity_ = glm::dvec3(emission.gravity) * coasting;
        const glm::vec2 frames = emitter.style().frames;
        if (emission.playsFrames) lastFrame_ = frames.x * frames.y - 1;
    }

    /// Returns whether the particle still lives.
    bool apply(Particle& particle, Life& life) const {
        life.share += life.shareRate * seconds_;
        if (life.share >= 1) return false;
        particle.position += particle.velocity * coasting_ + fall_;
        particle.velocity = particle.velocity * keptSpeed_ + gainedVelocity_;
        particle.rotationDegrees += life.spinDegrees * seconds_;
        particle.size = valueOverLife(sizes_, life.share) * life.scale;
        particle.color = valueOverLife(colors_, life.share);
        if (lastFrame_ > 0) particle.frame = life.share * lastFrame_;
        return true;
    }

private:
    std::span<const float> sizes_;
    std::span<const glm::vec4> colors_;
    float seconds_, coasting_, keptSpeed_;
    glm::vec3 fall_, gainedVelocity_;
    /// 0 leaves their frames alone.
    float lastFrame_ = 0;
};

ParticleEmitter::ParticleEmitter(const Emission& emission, const ParticleStyle& style)
    : ParticleSystem(style), randomState_(emission.seed) {
    requireEmission(emission);
    emission_ = emission;
}

void ParticleEmitter::setEmission(const Emission& emission) {
    requireEmission(emission);
    if (emission.seed != emission_.seed) randomState_ = emission.seed;
    emission_ = emission;
}

void ParticleEmitter::setRate(float particlesPerSecond) {
    effect_checks::requireWithin("an emitter's rate", particlesPerSecond, 0);
    emission_.rate = particlesPerSecond;
}

void ParticleEmitter::setDirection(const glm::vec3& direction) {
    effect_checks::requireDirection("an emitter's direction", direction);
    emission_.direction = direction;
}

void ParticleEmitter::moveTo(const glm::dvec3& position) {
    effect_checks::requirePlace("an emitter's position", position);
    position_ = position;
    if (!departure_) departure_ = position;
}

void ParticleEmitter::jumpTo(const glm::dvec3& position) {
    moveTo(position);
    departure_ = position;
}

void ParticleEmitter::burst(std::size_t count) {
    const glm::dvec3 from = followWithOrigin();
    for (std::size_t left = std::min(count, room()); left > 0; --left) addParticle(position_ - from, 0);
    take(storage(), from);
}

void ParticleEmitter::advance(double seconds) {
    effect_checks::requireWithin("an emitter's step in seconds", seconds, 0);
    if (seconds == 0) return;
    const glm::dvec3 from = followWithOrigin();
    velocity_ = (position_ - departure_.value_or(position_)) / std::max(seconds, 1e-9);
    departure_ = position_;
    ageParticles(seconds);

    const double rate = emission_.rate, due = owed_ + rate * seconds;
    owed_ = glm::fract(due);
    // After a long step, most of those that were due have died already.
    const double mayLive = std::ceil(rate * emission_.life.y);
    const double births = std::min({std::floor(due), mayLive, static_cast<double>(room())});
    for (auto younger = static_cast<std::size_t>(births); younger-- > 0;) {
        const double age = (owed_ + static_cast<double>(younger)) / rate;
        addParticle(position_ - velocity_ * age - from, age);
    }
    take(storage(), from);
}

void ParticleEmitter::clear() {
    lives_.clear();
    take({}, origin());
}

// The standard library's distributions differ between its makers, and a seed must not. This is Knuth's MMIX generator.
float ParticleEmitter::random() {
    randomState_ = randomState_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<float>(randomState_ >> 40) * 0x1p-24f;
}

float ParticleEmitter::randomIn(const glm::vec2& range) {
    return range.x + (range.y - range.x) * random();
}

glm::vec3 ParticleEmitter::randomDirection(const glm::vec3& axis, float coneDegrees) {
    // Equal steps of the cosine cover equal areas of a sphere.
    const float cosine = randomIn({std::cos(glm::radians(coneDegrees)), 1});
    const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.f));
    const float turn = 2 * std::numbers::pi_v<float> * random();
    const glm::mat3 axes = Transform::lookingAt(glm::dvec3(0), axis).basis;
    return axes * glm::vec3(sine * std::cos(turn), sine * std::sin(turn), -cosine);
}

std::size_t ParticleEmitter::room() const {
    return emission_.mostParticles - std::min(lives_.size(), emission_.mostParticles);
}

glm::dvec3 ParticleEmitter::followWithOrigin() {
    if (glm::distance(position_, origin()) <= widestEmitterRoaming) return origin();
    const glm::dvec3 shift = origin() - position_;
    for (Particle& particle : storage()) particle.position = glm::dvec3(particle.position) + shift;
    return position_;
}

void ParticleEmitter::ageParticles(double seconds) {
    const Step step(*this, seconds);
    std::vector<Particle>& all = storage();
    std::size_t living = all.size();
    for (std::size_t i = 0; i < living;) {
        if (step.apply(all[i], lives_[i])) {
            ++i;
            continue;
        }
        --living;
        all[i] = all[living];
        lives_[i] = lives_[living];
    }
    all.resize(living);
    lives_.resize(living);
}

void ParticleEmitter::addParticle(const glm::dvec3& place, double age) {
    Particle particle{.position = place, .rotationDegrees = randomIn(emission_.rotationDegrees)};
    if (emission_.radius > 0) {
        const float distance = emission_.radius * std::cbrt(random());
        particle.position += randomDirection({0, 1, 0}, 180) * distance;
    }
    const float speed = randomIn(emission_.speed);
    particle.velocity = randomDirection(emission_.direction, emission_.coneDegrees) * speed;
    particle.velocity += glm::vec3(velocity_) * emission_.inheritedVelocity;
    const glm::vec2 frames = style().frames;
    particle.frame = std::floor(random() * frames.x * frames.y);

    Life life{.share = 0,
              .shareRate = 1 / randomIn(emission_.life),
              .scale = 1 + emission_.sizeVariation * randomIn({-1, 1}),
              .spinDegrees = randomIn(emission_.spinDegrees)};
    if (!Step(*this, age).apply(particle, life)) return;
    storage().push_back(particle);
    lives_.push_back(life);
}

} // namespace sheaf
