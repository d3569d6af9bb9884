#include "frame/game_effects/particle_order.hpp"

#include "core/float4.hpp"
#include "core/prefetch.hpp"
#include "core/text.hpp"

#include <bit>
#include <numeric>

namespace sheaf {
namespace {

/// Takes a particle to a vector whose length is what it is sorted by.
Transform toSortingSpace(const Transform& toCamera, const Frustum& camera) {
    if (camera.isPerspective) return toCamera;
    const glm::vec3 ahead = -camera.orientation[2];
    const Transform ontoAxis(glm::outerProduct(glm::vec3(1, 0, 0), ahead), {-*camera.nearPlane, 0, 0});
    return ontoAxis * toCamera;
}

} // namespace

VertexLayout GpuParticle::layout() {
    return {sizeof(GpuParticle),
            {{0, 4, ComponentType::Float32, offsetof(Particle, position)},
             {1, 4, ComponentType::Float32, offsetof(Particle, color)},
             {2, 2, ComponentType::Float32, offsetof(Particle, rotationDegrees)},
             {3, 3, ComponentType::Float32, offsetof(Particle, velocity)},
             {4, 1, ComponentType::UInt32, offsetof(GpuParticle, system)}}};
}

void ParticleOrder::clear() {
    systems_.clear();
    count_ = 0;
    digitCounts_ = {};
}

void ParticleOrder::add(std::span<const Particle> particles, const Transform& toCamera, const Frustum& camera) {
    static_assert(ParticleSystem::mostParticles <= 1 << particleBits && firstKeyBit + 2 * digitBits == 64);
    constexpr std::size_t mostSystems = 100'000, mostInView = 1 << 24;
    if (systems_.size() == mostSystems || count_ + particles.size() > mostInView)
        fail(ErrorCode::LimitExceeded, "a view shows at most ", mostInView, " particles in ", mostSystems, " systems");

    const Transform sorting = toSortingSpace(toCamera, camera);
    const Basis4 basis(sorting.basis);
    const Float4 offset = toFloat4(sorting.translation);
    std::uint64_t name = std::uint64_t{systems_.size()} << particleBits;
    systems_.push_back(particles.data());
    items_.resize(std::max(items_.size(), count_ + particles.size()));
    std::uint64_t* next = items_.data() + count_;
    count_ += particles.size();

    for (const Particle& particle : particles) {
        const Float4 place = basis * load4(&particle.position.x) + offset;
        // The bits of a positive float grow with it. The key is the highest of them after the sign, turned over.
        const std::uint32_t key = ~std::bit_cast<std::uint32_t>(dot3(place, place)) >> (31 - 2 * digitBits);
        const std::uint64_t item = std::uint64_t{key} << firstKeyBit | name++;
        ++digitCounts_[0][digitOf(item, 0)];
        ++digitCounts_[1][digitOf(item, 1)];
        *next++ = item;
    }
}

void ParticleOrder::sortByDigit(int digit) {
    DigitCounts& places = digitCounts_[digit];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    spare_.resize(items_.size());
    for (const std::uint64_t item : std::span(items_).first(count_)) spare_[places[digitOf(item, digit)]++] = item;
    items_.swap(spare_);
}

void ParticleOrder::write(std::span<std::byte> out) {
    sortByDigit(0);
    sortByDigit(1);

    const std::span<const std::uint64_t> items = std::span(items_).first(count_);
    const std::span<const Particle* const> systems = systems_;
    const auto systemOf = [](std::uint64_t item) {
        return static_cast<std::uint32_t>(item >> particleBits & ((1 << systemBits) - 1));
    };
    const auto particleOf = [&](std::uint64_t item) {
        return systems[systemOf(item)] + (item & ((1 << particleBits) - 1));
    };
    // In this order particles lie all over memory, so they are asked for ahead of time.
    constexpr std::size_t lookAhead = 24;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Particle* coming = particleOf(items[std::min(i + lookAhead, items.size() - 1)]);
        prefetch(&coming->position);
        prefetch(&coming->velocity.z);
        new (out.data() + i * sizeof(GpuParticle)) GpuParticle{*particleOf(items[i]), systemOf(items[i])};
    }
}

} // namespace sheaf
