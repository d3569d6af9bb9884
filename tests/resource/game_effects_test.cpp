#include "support/allocations.hpp"
#include "support/recorded.hpp"

#include <algorithm>
#include <random>

namespace sheaf::test {
namespace {

glm::dvec3 placeOfParticle(const ParticleSystem& system, std::size_t index) {
    return system.origin() + glm::dvec3(system.particles()[index].position);
}

bool boxHolds(const Bounds& box, const glm::dvec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

} // namespace

TEST_CASE("An emitted particle flies and ages as the formulas say, in steps of any size") {
    const float drag = GENERATE(0.f, 2.f);
    const int steps = GENERATE(1, 50);
    const auto sheet = std::make_shared<Image>(ImageFormat{3, 3, 1}, std::vector<std::byte>(9));
    ParticleEmitter emitter({.rate = 0,
                             .life = {4, 4},
                             .direction = {5, 0, 0},
                             .coneDegrees = 0,
                             .speed = {3, 3},
                             .gravity = {0, -10, 0},
                             .drag = drag,
                             .sizes = {1, 3, 0},
                             .sizeVariation = 0,
                             .colors = {{1, 0, 0, 1}, {0, 0, 1, 0}},
                             .rotationDegrees = {10, 10},
                             .spinDegrees = {20, 20}},
                            {.image = sheet, .frames = {3, 3}});
    emitter.burst(1);
    for (int step = 0; step < steps; ++step) emitter.advance(1.0 / steps);

    REQUIRE(emitter.particles().size() == 1);
    const Particle particle = emitter.particles()[0];
    // With drag, x = v (1 - e^-kt) / k, and y = g (t - x / v) / k.
    CHECK(particle.position == Near(drag == 0 ? glm::vec3(3, -5, 0) : glm::vec3(1.29700, -2.83834, 0)));
    CHECK(particle.size == Approx(2));
    CHECK(particle.color == Near(glm::vec4(0.75, 0, 0.25, 0.75)));
    CHECK(particle.rotationDegrees == Approx(30));
    CHECK(particle.frame == Approx(2));
    emitter.advance(3.01);
    CHECK(emitter.particles().empty());
    CHECK(emitter.bounds().empty());
}

TEST_CASE("An emitter that moves leaves its particles evenly along its way, however far out") {
    const glm::dvec3 start(GENERATE(0.0, 6e6), 0, 0);
    ParticleEmitter emitter({.rate = 4, .life = {9, 9}, .speed = {0, 0}});
    emitter.moveTo(start);
    emitter.moveTo(start + glm::dvec3(200, 0, 0));
    emitter.advance(1);
    emitter.moveTo(start + glm::dvec3(400, 0, 0));
    emitter.advance(1);
    REQUIRE(emitter.particles().size() == 8);
    for (int i = 0; i < 8; ++i) CHECK(placeOfParticle(emitter, i) == Near(start + glm::dvec3(50 * (i + 1), 0, 0)));

    emitter.jumpTo(start);
    emitter.advance(0.5);
    CHECK(placeOfParticle(emitter, 8) == Near(start));
}

TEST_CASE("An emitter follows its seed, and keeps to its cone, its ball and its limit") {
    Emission emission{.rate = 1e6, .radius = 2, .coneDegrees = 30, .speed = {2, 3}, .mostParticles = 2000};
    ParticleEmitter emitter(emission), twin(emission);
    emission.seed = 2;
    ParticleEmitter other(emission);
    for (ParticleEmitter* each : {&emitter, &twin, &other}) each->burst(SIZE_MAX);
    REQUIRE(emitter.particles().size() == 2000);
    CHECK(std::ranges::equal(emitter.particles(), twin.particles(), {}, &Particle::velocity, &Particle::velocity));
    CHECK(emitter.particles()[0].velocity != other.particles()[0].velocity);

    CHECK(std::ranges::all_of(emitter.particles(), [&](const Particle& particle) {
        const float speed = glm::length(particle.velocity);
        return speed > 1.999f && speed < 3.001f && particle.velocity.y / speed > 0.866f &&
               glm::length(particle.position) <= 2 && boxHolds(emitter.bounds(), particle.position + particle.size / 2);
    }));
    // An eighth of a ball lies within half its radius.
    const auto isInner = [](const Particle& particle) { return glm::length(particle.position) < 1; };
    CHECK(static_cast<double>(std::ranges::count_if(emitter.particles(), isInner)) == Approx(250).margin(50));

    const std::size_t before = allocationCount();
    emitter.advance(1e6);
    CHECK(allocationCount() == before);
    CHECK(emitter.particles().size() == 2000);
}

TEST_CASE("A ribbon keeps its newest points inside its bounds, and allocates nothing for them") {
    Ribbon ribbon({.mostPoints = 16, .life = 1});
    std::mt19937 random(5);
    bool holdsAll = true;
    const std::size_t before = allocationCount();
    for (int i = 0; i < 500; ++i) {
        if (random() % 9 == 0) ribbon.breakStrip();
        ribbon.add({.position = {i, random() % 5, 0}});
        ribbon.advance(random() % 20 == 0 ? 0.9 : 0.01);
        for (std::uint64_t number = ribbon.first(); number < ribbon.end(); ++number)
            holdsAll &= boxHolds(ribbon.bounds(), ribbon.entry(number).point.position + 0.1);
        holdsAll &= ribbon.size() <= 16 && ribbon.bounds().size().x < 33;
    }
    CHECK(allocationCount() == before);
    CHECK(holdsAll);
    CHECK(ribbon.end() == 500);

    ribbon.add(ribbon.entry(499).point);
    CHECK(ribbon.end() == 500);
    ribbon.advance(1);
    CHECK(ribbon.size() == 0);
    CHECK(ribbon.bounds().empty());
}

TEST_CASE_METHOD(Recorded,
                 "A warm frame of particles, decals and ribbons allocates nothing, and they go without a trace") {
    settings = {};
    device.keepsDraws = false;
    scene.add({square(2), matte()});
    scene.add({square(), unlit({white, 0.5})}, {.transform = at(0, 0, 1)});
    const std::uint64_t plainBytes = draw().liveBytes;

    const auto picture = image(1, {{255, 0, 0, 255}});
    const auto emitter = std::make_shared<ParticleEmitter>(Emission{.rate = 1e4, .mostParticles = 300});
    const auto mark = std::make_shared<Ribbon>(RibbonStyle{.image = picture, .mostPoints = 4});
    const auto trail = std::make_shared<Ribbon>(RibbonStyle{.kind = RibbonKind::Trail, .mostPoints = 4});
    const NodeSetup inGroup{.parent = scene.addEmpty()};
    scene.add(emitter, inGroup);
    scene.add(mark, inGroup);
    scene.add(trail, inGroup);
    for (int i = 0; i < 9; ++i) scene.add(std::make_shared<Decal>(DecalStyle{.image = picture}), inGroup);

    std::size_t allocations = 0;
    for (int frame = 0; frame < 9; ++frame) {
        const std::size_t before = allocationCount();
        emitter->advance(1);
        for (Ribbon* ribbon : {mark.get(), trail.get()}) ribbon->add({.position = {0.1 * frame, 0, 0}});
        draw();
        if (frame >= 3) allocations += allocationCount() - before;
    }
    CHECK(allocations == 0);
    CHECK(draw().liveBytes >= plainBytes + 300 * sizeof(Particle));

    scene.remove(inGroup.parent);
    for (int frame = 0; frame < 200; ++frame) draw();
    // A uniform block stays with the programs.
    CHECK(draw().liveBytes <= plainBytes + 2048);
}

TEST_CASE("Particles, decals and ribbons refuse what is out of range") {
    constexpr ErrorCode invalid = ErrorCode::InvalidArgument;
    Particles particles;
    particles.set(std::vector<Particle>(3));
    for (const Particle& bad : {Particle{.position = {0, NAN, 0}}, Particle{.size = -1}, Particle{.frame = NAN},
                                Particle{.color = {1, 1, 1, INFINITY}}, Particle{.rotationDegrees = NAN},
                                Particle{.velocity = {0, 0, -INFINITY}}})
        checkError([&] { particles.set(std::vector{Particle(), bad}); }, invalid, {"particle 1 "});
    CHECK(particles.particles().size() == 3);
    checkError([] { return Particles({.frames = {2, 1}}); }, invalid, {"columns"});

    checkError([] { return ParticleEmitter({.life = {2, 1}}); }, invalid, {"life"});
    checkError([] { return ParticleEmitter({.sizes = {}}); }, invalid, {"size"});
    checkError([] { return ParticleEmitter({.mostParticles = SIZE_MAX}); }, ErrorCode::LimitExceeded);
    checkError([] { ParticleEmitter().advance(-1); }, invalid, {"seconds"});
    checkError([] { ParticleEmitter().setDirection({0, 0, 0}); }, invalid, {"direction"});

    checkError([] { return Decal({.size = {1, 0, 1}}); }, invalid, {"size"});
    checkError([] { return Decal({.receivers = ~4U}); }, invalid, {"~2U"});
    checkError([] { return Ribbon({.mostPoints = SIZE_MAX}); }, ErrorCode::LimitExceeded);
    checkError([] { Ribbon().add({.position = {NAN, 0, 0}}); }, invalid, {"position"});
    checkError([] { return Ribbon().entry(0); }, invalid, {"no point 0"});
}

} // namespace sheaf::test
