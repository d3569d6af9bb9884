#include "ray_probe.hpp"

#include <random>

namespace sheaf::test {
namespace {

/// Instances in a probe's manager, and the same in a list that every ray is tried against.
class Jumble {
public:
    explicit Jumble(RayProbe& probe) : probe_(probe) {
        MeshData splinters;
        for (std::uint32_t corner = 0; corner < 3 * 60; ++corner) {
            splinters.positions.push_back(corner % 3 == 0 ? point(1) : splinters.positions.back() + point(0.4f));
            splinters.indices.push_back(corner);
        }
        const auto shared = std::make_shared<Mesh>(splinters);
        sources_ = {{shared}, {shared, nullptr, 30, 45}, {square()}, {std::make_shared<Mesh>(makeBox())}};
        for (const MeshPart& source : sources_) parts_.push_back(probe.manager.addPart(source));
    }

    void add() {
        const std::size_t part = random_() % parts_.size();
        const Transform world = placement();
        things_.push_back({part, world, probe_.manager.addInstance(parts_[part], world)});
    }
    void move(bool isFar) {
        Thing& thing = things_[random_() % things_.size()];
        thing.world = isFar ? placement() : Transform::at(point(0.05f)) * thing.world;
        probe_.manager.setTransform(thing.id, thing.world);
    }
    void remove() {
        std::swap(things_[random_() % things_.size()], things_.back());
        probe_.manager.removeInstance(things_.back().id);
        things_.pop_back();
    }

    /// Half of them aim at the last instances, which are the new ones.
    std::vector<RayProbe::Query> queries(std::size_t count) {
        std::vector<RayProbe::Query> all(count);
        for (std::size_t i = 0; i < count; ++i) {
            all[i].from = point(4);
            const glm::dvec3 target = things_[things_.size() - 1 - i % things_.size()].world.translation;
            all[i].direction = glm::normalize(i % 2 == 0 ? point(1) : glm::vec3(target - all[i].from));
        }
        return all;
    }

    /// Returns how many rays hit.
    int checkAgainstEveryTriangle(std::size_t count) {
        const std::vector<RayProbe::Query> asked = queries(count);
        const std::vector<RayProbe::Answer> answers = probe_.ask(asked);
        int hits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const double expected = nearest(asked[i]);
            CHECK(answers[i].distance == Approx(expected).margin(2e-4));
            hits += expected >= 0;
        }
        return hits;
    }

private:
    struct Thing {
        std::size_t part;
        Transform world;
        InstanceId id;
    };

    glm::vec3 point(float reach) {
        const auto number = [&] { return (static_cast<float>(random_() % 20001) / 10000 - 1) * reach; };
        return {number(), number(), number()};
    }
    /// Sheared, and as often mirrored as not.
    Transform placement() { return {glm::mat3{point(0.8f), point(0.8f), point(0.8f)}, point(4)}; }

    [[nodiscard]] double nearest(const RayProbe::Query& query) const {
        double best = -1;
        for (const Thing& thing : things_) {
            const glm::dvec3 toThing = thing.world.translation - query.from;
            if (glm::length(glm::cross(toThing, glm::dvec3(query.direction))) > 3) continue;
            const MeshPart& part = sources_[thing.part];
            const std::span<const std::uint32_t> indices = part.indices();
            const auto corner = [&](std::size_t i) {
                return thing.world.apply(part.mesh->data().positions[indices[i]]);
            };
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                const glm::dvec3 first = corner(i);
                const glm::dmat3 edges(corner(i + 1) - first, corner(i + 2) - first, -query.direction);
                const glm::dvec3 found = glm::inverse(edges) * (query.from - first);
                const bool isHit = found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 0;
                if (isHit && (best < 0 || found.z < best)) best = found.z;
            }
        }
        return best;
    }

    RayProbe& probe_;
    std::mt19937 random_{14};
    std::vector<MeshPart> sources_;
    std::vector<PartId> parts_;
    std::vector<Thing> things_;
};

TEST_CASE_METHOD(RayProbe, "Rays find the nearest triangle while instances come, move and go", "[rays]") {
    CHECK_FALSE(at(0).isHit());
    Jumble jumble(*this);
    for (int i = 0; i < 60; ++i) jumble.add();
    CHECK(jumble.checkAgainstEveryTriangle(30) > 10);
    for (int round = 0; round < 10; ++round) {
        jumble.move(false);
        jumble.move(true);
        jumble.remove();
        jumble.add();
        jumble.add();
        jumble.checkAgainstEveryTriangle(6);
    }

    INFO("C++ and the shader agree");
    const std::vector<Query> queries = jumble.queries(400);
    RayScene& traced = scene();
    const std::vector<Answer> native = askNatively(traced, queries), shaded = askShader(traced, queries);
    for (std::size_t i = 0; i < queries.size(); ++i) {
        CHECK(shaded[i].distance == Approx(native[i].distance).margin(1e-4));
        CHECK(shaded[i].normal == Near(native[i].normal, 1e-3));
    }
}

TEST_CASE_METHOD(RayProbe, "No ray leaves a closed mesh, also at map coordinates", "[rays]") {
    const glm::dvec3 center(4.5e6, 300, -7.25e5);
    camera.origin = center + glm::dvec3(0, 0, 1e4);
    // Large enough to be built on several threads. Its seam and poles are closed by rounding.
    MeshData ball = makeSphere(1, 132);
    for (glm::vec3& position : ball.positions) position = glm::round(position * 4096.f) / 4096.f;
    const Transform world(Pose{center, glm::normalize(glm::quat(3, 1, 2, 0)), {2, 2, -2}});
    add({std::make_shared<Mesh>(ball)}, world);

    // Straight at the corners and the middles of edges, where gaps would be.
    std::vector<Query> queries;
    for (std::size_t i = 0; i + 1 < ball.indices.size(); i += ball.indices.size() / 1000) {
        const glm::vec3 corner = ball.positions[ball.indices[i]], next = ball.positions[ball.indices[i + 1]];
        for (const glm::vec3& target : {corner, (corner + next) / 2.f})
            queries.push_back({center, glm::normalize(world.basis * target)});
    }
    const auto isRight = [](const Answer& answer) {
        return std::abs(answer.distance - 2) < 0.002f && answer.isFront == 0;
    };
    CHECK(std::ranges::count_if(ask(queries), isRight) == std::ssize(queries));
    CHECK(scene().extent() < 10);

    INFO("a mesh that is stored far from its own origin, and one that is scaled flat");
    MeshData distant = makeBox(glm::vec3(2));
    for (glm::vec3& position : distant.positions) position.x += 1e6f;
    add({std::make_shared<Mesh>(distant)}, Transform::at(center + glm::dvec3(5 - 1e6, 0, 0)));
    CHECK(ask({center + glm::dvec3(7.001, 0, 0), {-1, 0, 0}}).distance == Approx(1.001).margin(1e-5));
    add({square()}, Pose{center + glm::dvec3(0, 5, 0), {1, 0, 0, 0}, {1, 1, 0}});
    const Answer flat = ask({center + glm::dvec3(0, 5, 3)});
    CHECK(flat.distance == Approx(3));
    CHECK(flat.isFront == 1);
    CHECK_FALSE(ask({center, glm::vec3(std::numeric_limits<float>::quiet_NaN())}).isHit());
}

TEST_CASE_METHOD(RayProbe, "Rays respect shadow casting, layers, draw distances and poses", "[rays]") {
    const auto veil = matte();
    veil->setAlphaMode(AlphaMode::Blend);
    const InstanceId front = add({square()}, Transform::at({0, 0, 3}), {.castShadow = false});
    add({square(), veil}, Transform::at({0, 0, 2}));
    CHECK(at(0).distance == Approx(7));
    CHECK(at(0).isSolid == 1);
    const Answer shadow = ask({.from = {0, 0, 10}, .isShadowRay = true});
    CHECK(shadow.distance == Approx(8));
    CHECK(shadow.isSolid == 0);

    const auto sign = matte();
    sign->set("billboard", 1);
    add({square(), sign}, Transform::at({0, 0, 4}));
    add({square(), std::make_shared<Material>(Effect::shadowCatcher())}, Transform::at({0, 0, 5}));
    manager.setOptions(front, {.layers = 2});
    CHECK(at(0).distance == Approx(7));
    camera.layers = 1;
    CHECK(at(0).distance == Approx(8));

    add({.mesh = square(), .drawDistance = 30}, Transform::at({-20, 0, 0}));
    CHECK(at(-20).isHit());
    camera.origin.x = 11;
    CHECK_FALSE(at(-20).isHit());
    camera.origin.x = 9;
    CHECK(at(-20).isHit());

    MeshData bendable = square()->data();
    bendable.influences = {std::vector<JointInfluence>(4, {{0, 0, 0, 0}, {1, 0, 0, 0}})};
    bendable.morphTargets = {{.positions = std::vector<glm::vec3>(4, {0, 0, 1})}};
    const PartId part = manager.addPart({std::make_shared<Mesh>(bendable)});
    const DeformationId pose = manager.addDeformation();
    manager.addInstance(part, Transform::at({5, 0, 0}), {.deformation = pose});
    manager.addInstance(part, Transform::at({10, 0, 0}));
    for (const float amount : {2.f, 4.f}) {
        glm::mat4x3 joint(1);
        joint[3].y = amount;
        manager.setDeformation(pose, {{&joint, 1}, {&amount, 1}});
        CHECK(at(5, amount).distance == Approx(10 - amount));
        CHECK_FALSE(at(5, amount - 2).isHit());
        CHECK(at(10).distance == Approx(10));
    }
}

TEST_CASE_METHOD(RayProbe, "Revisions change with the picture, and only then", "[rays]") {
    const auto picture = image(1, {{255, 0, 0, 255}});
    const auto material = matte();
    material->setTexture("baseColorMap", {picture});
    const auto mesh = square();
    const PartId part = manager.addPart({mesh, material});
    const InstanceId instance = manager.addInstance(part, {});
    const auto lines = std::make_shared<Mesh>(
        MeshData{.positions = {{0, 0, 0}, {1, 0, 0}}, .indices = {0, 1}, .primitive = Primitive::Lines});
    const InstanceId line = add({lines});

    std::uint64_t cheap = 0, ofRays = 0;
    const auto differs = [](std::uint64_t& last, std::uint64_t now) { return std::exchange(last, now) != now; };
    const auto hasChanged = [&] {
        manager.endFrame();
        manager.submit(part, Transform::at({3, 0, 0}));
        const bool answer = differs(cheap, ManagerAccess::revision(manager));
        manager.cull(camera, list);
        CHECK(differs(ofRays, ManagerAccess::rays(manager, camera, time, 64).revision()) == answer);
        CHECK(ManagerAccess::revision(manager) == cheap);
        // The list is still valid. It has nothing in this queue.
        manager.draw(list, {.firstQueue = Queue::Blended});
        return answer;
    };
    CHECK(hasChanged());
    manager.setTransform(instance, {});
    material->set("roughness", material->get("roughness"));
    time = 1;
    CHECK_FALSE(hasChanged());
    manager.setTransform(line, Transform::at({0, 1, 0}));
    CHECK(hasChanged());
    manager.setOptions(instance, {.tint = glm::vec4(0.5f)});
    CHECK(hasChanged());
    material->set("roughness", 0.25);
    CHECK(hasChanged());
    picture->assign(*image(1, {{0, 255, 0, 255}}));
    CHECK(hasChanged());
    mesh->setData(makeBox());
    CHECK(hasChanged());
    manager.removeInstance(line);
    CHECK(hasChanged());
    CHECK_FALSE(hasChanged());
}

TEST_CASE_METHOD(RayProbe, "Moving one of many instances uploads little, whatever other views there are", "[rays]") {
    const PartId part = manager.addPart({square()});
    InstanceId last;
    for (int i = 0; i < 2500; ++i) last = manager.addInstance(part, Transform::at({i % 50, i / 50, 0}));
    const auto bytesForBothViews = [&] {
        std::uint64_t bytes = 0;
        for (const std::uint32_t layers : {1U, 3U}) {
            camera.layers = layers;
            RayScene& traced = scene();
            renderer->resetStatistics();
            static_cast<void>(traced.uniforms());
            bytes += renderer->statistics().uploadedBytes;
        }
        return bytes;
    };
    CHECK(bytesForBothViews() > 600'000);
    CHECK(bytesForBothViews() == 0);
    manager.setTransform(last, Transform::at({7, 7, 1}));
    CHECK(bytesForBothViews() < 60'000);
    CHECK(askNatively(scene(), {{{.from = {7, 7, 10}}}})[0].distance == Approx(9));
}

TEST_CASE_METHOD(RayProbe, "A frame that does not wait leaves a large mesh out until its hierarchy is built",
                 "[rays]") {
    camera.waitsForShaders = false;
    const auto ball = std::make_shared<Mesh>(makeSphere(1, 180));
    add({ball});
    add({square(10)}, Transform::at({0, 0, -5}));
    const std::array down{Query{.from = {0, 0, 10}}};
    const RayScene& first = scene();
    const std::uint64_t revision = first.revision();
    CHECK(askNatively(first, down)[0].distance == Approx(15));
    CHECK_FALSE(manager.isSettled());

    manager.settle();
    CHECK(ManagerAccess::settleCount(manager) == 1);
    CHECK(askNatively(scene(), down)[0].distance == Approx(9).margin(0.001));
    CHECK(scene().revision() != revision);
    CHECK(manager.isSettled());

    INFO("it stays while only its vertices move");
    MeshData grown = ball->data();
    for (glm::vec3& position : grown.positions) position *= 2;
    ball->setData(std::move(grown));
    CHECK(askNatively(scene(), down)[0].distance == Approx(8).margin(0.001));
}

} // namespace
} // namespace sheaf::test
