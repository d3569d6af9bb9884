#pragma once

#include <sheaf/frame/frustum.hpp>
#include <sheaf/resource/particles.hpp>

namespace sheaf {

/// One particle, as sheaf/game_effects/particle.vert reads it.
struct GpuParticle {
    Particle particle;
    /// The number of its system, in the order of `ParticleOrder::add`.
    std::uint32_t system;

    [[nodiscard]] static VertexLayout layout();
};

/// Sorts the particles of all systems together, the farthest first. In perspective it goes by distance and not by
/// depth, so a camera that turns changes nothing.
class ParticleOrder {
public:
    void clear();
    /// `toCamera` makes a particle's position relative to the camera. The particles must last until `write`.
    void add(std::span<const Particle> particles, const Transform& toCamera, const Frustum& camera);
    [[nodiscard]] std::size_t size() const { return count_; }
    /// Sorts, and writes `size` times a `GpuParticle`.
    void write(std::span<std::byte> out);

private:
    /// A key has two digits. They tell distances apart to three parts in 100,000.
    static constexpr int digitBits = 11;
    /// An item holds, from its high bits to its low ones: key, system, particle.
    static constexpr int particleBits = 22, systemBits = 20, firstKeyBit = particleBits + systemBits;
    using DigitCounts = std::array<std::uint32_t, 1 << digitBits>;

    static std::size_t digitOf(std::uint64_t item, int digit) {
        return item >> (firstKeyBit + digit * digitBits) & ((1 << digitBits) - 1);
    }
    void sortByDigit(int digit);

    std::vector<const Particle*> systems_;
    /// Only the first `count_` are in use.
    std::vector<std::uint64_t> items_, spare_;
    std::size_t count_ = 0;
    std::array<DigitCounts, 2> digitCounts_{};
};

} // namespace sheaf
