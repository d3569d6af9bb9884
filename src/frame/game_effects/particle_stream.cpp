#include "frame/game_effects/particle_stream.hpp"

#include "frame/game_effects/puff.hpp"

namespace sheaf {
namespace {

constexpr std::size_t entriesPerParticleSystem = 7;

struct SharedPuff {
    std::shared_ptr<const Image> image = makePuffImage();
};

/// Null is the shader's smooth glow.
const std::shared_ptr<const Image>& particleImageOf(const PassContext& context, const ParticleStyle& style) {
    return style.image || style.stretch > 0 ? style.image : context.deviceState<SharedPuff>().image;
}

} // namespace

ParticleStream::ParticleStream(IRenderer& renderer)
    : systems_(renderer),
      particles_(renderer.createBuffer({.usage = BufferUsage::Dynamic, .role = BufferRole::Vertices})),
      geometry_(renderer.createGeometry({.instanceLayout = GpuParticle::layout()})) {}

ParticleStream::Sent ParticleStream::send(PassContext& context) {
    context.forEachDrawable<ParticleSystem>([&](const ParticleSystem& system, const PlacedDrawable&) {
        atlas_.want(particleImageOf(context, system.style()));
    });
    const SampledTexture atlas = atlas_.update(context);
    gather(context);
    if (order_.size() == 0) return {};

    order_.write(context.renderer.mapBuffer(particles_, order_.size() * sizeof(GpuParticle)));
    context.renderer.unmapBuffer(particles_);
    return {static_cast<std::uint32_t>(order_.size()), geometry_, particles_, systems_.upload(), atlas, addsLight_};
}

void ParticleStream::gather(const PassContext& context) {
    order_.clear();
    addsLight_ = false;
    std::size_t next = 0;
    forEachSeenSystem(context, [&](const ParticleSystem& system, const PlacedDrawable& placed) {
        const ParticleStyle& style = system.style();
        const glm::mat3& basis = placed.transform.basis;
        const Transform toCamera(basis, placed.transform.apply(system.origin()) - context.camera.position);
        order_.add(system.particles(), toCamera, context.camera);
        addsLight_ |= style.lighting == Lighting::Additive;

        const float scale = std::min({glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2])});
        const std::span<glm::vec4> entries = systems_.edit(next, entriesPerParticleSystem);
        for (int axis = 0; axis < 3; ++axis) entries[axis] = {basis[axis], toCamera.translation[axis]};
        entries[3] = placed.tint;
        entries[4] = atlas_.placeOf(particleImageOf(context, style).get());
        entries[5] = {style.frames, scale, style.stretch};
        entries[6] = {style.lighting == Lighting::Lit, style.lighting == Lighting::Additive, style.softness, 0};
        next += entriesPerParticleSystem;
    });
}

} // namespace sheaf
