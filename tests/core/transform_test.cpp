#include "support/test.hpp"

#include <sheaf/core/bounds.hpp>
#include <sheaf/core/color.hpp>

#include <glm/gtc/quaternion.hpp>

#include <random>

using namespace sheaf;
using test::Near;

TEST_CASE("A pose scales, then rotates, then translates") {
    const Transform transform = Pose{{10, 0, 0}, glm::angleAxis(glm::radians(90.f), glm::vec3(0, 0, 1)), {2, 3, 1}};
    CHECK(transform.apply({1, 1, 1}) == Near(glm::dvec3(7, 2, 1)));

    const Bounds moved = Bounds{{0, 0, 0}, {1, 1, 1}}.transformed(transform);
    CHECK(moved.min == Near(glm::dvec3(7, 0, 0)));
    CHECK(moved.max == Near(glm::dvec3(10, 2, 1)));
    CHECK(Bounds{}.transformed(transform).empty());
}

TEST_CASE("Transforms survive decomposition and inversion") {
    std::mt19937 random(1);
    const auto number = [&] {
        return std::uniform_real_distribution<float>(0.2f, 3)(random) * (random() % 2 ? 1.f : -1.f);
    };
    for (int round = 0; round < 200; ++round) {
        const Transform transform = Pose{{number(), number(), number()},
                                         glm::normalize(glm::quat(number(), number(), number(), number())),
                                         {number(), number(), number()}};
        const glm::dvec3 point(number(), number(), number());
        CHECK(Transform(transform.pose()).apply(point) == Near(transform.apply(point)));
        CHECK((transform.inverse() * transform).apply(point) == Near(point));
    }
}

TEST_CASE("lookingAt points -Z at the target, straight down too") {
    const glm::dvec3 target = GENERATE(glm::dvec3(5, 0, 0), glm::dvec3(0, -5, 0), glm::dvec3(0, 5, 0));
    CHECK(Transform::lookingAt({0, 0, 0}, target).apply({0, 0, -5}) == Near(target));
}

TEST_CASE("sRGB conversion follows the standard curve") {
    CHECK(linearToSrgb(0.5f) == Approx(0.735357));
    CHECK(srgbToLinear(0.5f) == Approx(0.214041));
    CHECK(srgbToLinear(0.02f) == Approx(0.02 / 12.92));
}
