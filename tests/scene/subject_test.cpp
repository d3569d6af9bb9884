#include "support/test.hpp"

#include <sheaf/scene/subject.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numeric>
#include <random>

namespace sheaf::test {
namespace {

MeshPart partOf(std::vector<glm::vec3> positions, Primitive primitive) {
    MeshData mesh{.positions = std::move(positions), .primitive = primitive};
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    return {std::make_shared<Mesh>(std::move(mesh))};
}

std::vector<glm::vec3> randomPoints(std::mt19937& random, std::size_t count, const glm::vec3& reach) {
    std::uniform_real_distribution<float> share(-1, 1);
    std::vector<glm::vec3> points(count);
    for (glm::vec3& point : points) point = reach * glm::vec3{share(random), share(random), share(random)};
    return points;
}

TEST_CASE("A subject is measured by the vertices that are drawn") {
    MeshData mesh{.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {99, 99, 99}}, .indices = {0, 1, 2}};
    const MeshPart triangle{std::make_shared<Mesh>(mesh)};
    Scene scene;
    CHECK(Subject(scene).bounds().empty());
    CHECK(Subject(scene).framed().transform.isFinite());
    const NodeId plain = scene.add(triangle);
    CHECK(scene.bounds().max == glm::dvec3(1, 1, 0));

    const glm::quat turn = glm::angleAxis(glm::radians(45.0f), glm::vec3(0, 0, 1));
    const NodeId turned = scene.add(triangle, {.transform = Pose{{4'000'000, 0, 0}, turn}});
    scene.setVisible(plain, false);
    CHECK(scene.bounds().max.y == Approx(std::sqrt(2)));
    CHECK(Subject(scene).bounds().size() == Near(glm::dvec3(std::sqrt(2), std::sqrt(2), 0)));
    CHECK(Subject(scene, turned).bounds().max.y == Approx(std::sqrt(0.5)));
}

TEST_CASE("A framed subject is centred, and touches the margin") {
    std::mt19937 random(GENERATE(range(0U, 40U)));
    const auto any = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const glm::ivec2 size{static_cast<int>(any(200, 2000)), 1000};
    Framing framing{.azimuthDegrees = any(0, 360),
                    .elevationDegrees = any(-80, 80),
                    .aspect = size.x / 1000.0,
                    .margin = any(0, 0.3)};
    framing.lens = {.projection = random() % 4 == 0 ? Projection::Orthographic : Projection::Perspective,
                    .fovDegrees = static_cast<float>(any(10, 70))};

    const MeshPart cloud =
        partOf(randomPoints(random, 50, glm::dvec3{any(0.1, 3), any(0.1, 3), any(0.1, 3)}), Primitive::Points);
    Scene scene;
    std::vector<glm::dvec3> all;
    for (const glm::vec3& place : randomPoints(random, 5, glm::vec3(2))) {
        const Transform world = Pose{place, glm::angleAxis(place.x, glm::normalize(place))};
        scene.add(cloud, {.transform = world});
        for (const glm::vec3& point : cloud.mesh->data().positions) all.push_back(world.apply(point));
    }

    const Camera camera = Subject(scene).framed(framing);
    const Intrinsics pinhole = camera.intrinsics(size);
    Bounds seen; // From -1 to 1 across the picture.
    for (const glm::dvec3& point : all) {
        const glm::dvec3 local = camera.transform.inverse().apply(point);
        REQUIRE(local.z < 0);
        const double depth = framing.lens.projection == Projection::Perspective ? -local.z : 1;
        seen.include({2 * pinhole.fx * local.x / depth / size.x, 2 * pinhole.fy * local.y / depth / size.y, 0});
    }
    CHECK(std::max({seen.max.x, seen.max.y, -seen.min.x, -seen.min.y}) == Approx(1 - 2 * framing.margin).margin(0.001));
    CHECK(seen.center() == Near(glm::dvec3(0), 0.01));
}

TEST_CASE("Strays are a tiny share that lies far out and could not be seen") {
    std::mt19937 random(1);
    Scene scene;
    const auto widthWithout = [&](std::size_t strays) {
        Subject subject(scene);
        CHECK(subject.leaveOutStrays() == strays);
        return subject.bounds().size().x;
    };
    SECTION("outliers of a scan") {
        std::vector<glm::vec3> points = randomPoints(random, 5000, glm::vec3(1));
        points.insert(points.end(), {{300, 0, 0}, {-50, 70, 0}, {0, 0, 1e6}});
        scene.add(partOf(points, Primitive::Points));
        CHECK(widthWithout(3) == Approx(2).margin(0.01));
    }
    scene = Scene();
    scene.add(partOf(randomPoints(random, 3000, glm::vec3(1)), Primitive::Triangles));
    SECTION("a far speck, and a spike") {
        scene.add(partOf({{200, 0, 0}, {200.01, 0, 0}, {200, 0.01, 0}, {0, 0, 0}, {0, 0.1, 0}, {-400, 0, 0}},
                         Primitive::Triangles));
        CHECK(widthWithout(2) == Approx(2).margin(0.01));
    }
    SECTION("but not a floor") {
        scene.add(partOf({{-100, 0, 0}, {100, 0, 0}, {0, 0, -100}}, Primitive::Triangles));
        CHECK(widthWithout(0) == 200);
    }
    SECTION("nor a second model") {
        scene.add(partOf(randomPoints(random, 600, glm::vec3(1)), Primitive::Triangles),
                  {.transform = Transform::at({500, 0, 0})});
        CHECK(widthWithout(0) > 500);
    }
    SECTION("nor an aerial") {
        scene.add(partOf({{0, 0, 0}, {6, 0, 0}}, Primitive::Lines));
        CHECK(widthWithout(0) > 6);
    }
}

} // namespace
} // namespace sheaf::test
