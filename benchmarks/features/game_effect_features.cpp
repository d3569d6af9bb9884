#include "bench.hpp"

namespace {

/// Every particle is moved, handed over, sorted and sent in every frame.
void particlesFromArray(Bench& bench) {
    bench.addGround();
    std::vector<sheaf::Particle> dust(bench.count);
    for (sheaf::Particle& particle : dust) {
        const glm::dvec3 place = bench.anyPlace().translation + glm::dvec3(0, 3 + 3 * bench.any(), 0);
        particle = {.position = place, .size = 0.5f, .color = {1, 1, 1, 0.3f}};
        particle.velocity = {bench.any(), bench.any(), bench.any()};
    }
    const auto particles = std::make_shared<sheaf::Particles>();
    bench.scene.add(particles);
    bench.timeScene([&](int frame) {
        const float seconds = frame / 60 % 2 == 0 ? 1.f / 60 : -1.f / 60;
        for (sheaf::Particle& particle : dust) particle.position += particle.velocity * seconds;
        particles->set(dust);
    });
}

/// About `count` live at a time.
void particlesFromEmitter(Bench& bench) {
    bench.addGround();
    const auto emitter = std::make_shared<sheaf::ParticleEmitter>(
        sheaf::Emission{.rate = static_cast<float>(bench.count) / 2,
                        .life = {1.5f, 2.5f},
                        .coneDegrees = 80,
                        .speed = {5, 25},
                        .gravity = {0, -2, 0},
                        .drag = 0.5f,
                        .sizes = {0.2f, 0.6f},
                        .mostParticles = sheaf::ParticleSystem::mostParticles});
    emitter->advance(3);
    bench.scene.add(emitter);
    bench.timeScene([&](int) { emitter->advance(1.0 / 60); });
}

void decalsOnGround(Bench& bench) {
    bench.addGround();
    std::vector<glm::u8vec4> pixels(64 * 64);
    for (glm::u8vec4& pixel : pixels) pixel = {bench.random(), bench.random(), bench.random(), 200};
    const auto image = std::make_shared<sheaf::Image>(sheaf::ImageFormat{64, 64}, std::as_bytes(std::span(pixels)));
    const auto decal = std::make_shared<sheaf::Decal>(sheaf::DecalStyle{.size = {1, 1, 2}, .image = image});
    for (int i = 0; i < bench.count; ++i) {
        const glm::dvec3 place = bench.anyPlace().translation;
        bench.scene.add(decal, {.transform = sheaf::Transform::lookingAt(place, place - glm::dvec3(0, 1, 0))});
    }
    bench.timeScene([](int) {});
}

/// `count` points in the full ribbons of sixteen tyres, each of which gains one in every frame.
void tyreMarks(Bench& bench) {
    bench.addGround();
    constexpr int tyres = 16;
    std::vector<std::shared_ptr<sheaf::Ribbon>> marks;
    for (int tyre = 0; tyre < tyres; ++tyre) {
        const auto points = static_cast<std::size_t>(bench.count / tyres);
        marks.push_back(std::make_shared<sheaf::Ribbon>(sheaf::RibbonStyle{.mostPoints = points}));
        bench.scene.add(marks.back());
    }
    double angle = 0;
    const auto drive = [&](int) {
        angle += 0.01;
        for (int tyre = 0; tyre < tyres; ++tyre) {
            const double radius = 12 + tyre + std::sin(angle * 0.7);
            marks[tyre]->add(
                {.position = {radius * std::cos(angle), 0, radius * std::sin(angle)}, .color = {0, 0, 0, 1}});
        }
    };
    for (int point = 0; point < bench.count / tyres; ++point) drive(point);
    bench.timeScene(drive);
}

} // namespace

Features gameEffectFeatures() {
    return {{"particles", {particlesFromArray, 50'000}},
            {"emitter", {particlesFromEmitter, 50'000}},
            {"decals", {decalsOnGround, 1000}},
            {"tyre-marks", {tyreMarks, 16'000}}};
}
