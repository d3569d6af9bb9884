#include "support/stage.hpp"

namespace sheaf::test {
namespace {

struct LeafStage : Stage {
    LeafStage() { leaf->set("diffuseTransmission", 0.25).set("diffuseTransmissionColor", yellow).setDoubleSided(true); }

    std::shared_ptr<Material> leaf = matte(green);
};

TEST_CASE_METHOD(LeafStage, "Diffuse transmission moves its share of the scattered light to the other side") {
    lights = {whiteSun()};
    CHECK(colorOf(leaf) == looks(green * 0.75f));
    lights = {whiteSun({0, 0, 1})};
    CHECK(colorOf(leaf) == looks(yellow * 0.25f));
    CHECK(colorOf(matte()) == black);
    lights = {{{LightType::Point, white, 4 * 3.14159f}, {0, 0, -2}}};
    CHECK(colorOf(leaf) == looks(yellow * 0.25f));
    lights = {whiteSun(glm::normalize(glm::vec3(std::sqrt(3.0f), 0, 1)))};
    CHECK(colorOf(leaf) == looks(yellow * 0.125f));
    leaf->set("metallic", 1);
    CHECK(colorOf(leaf) == black);
}

TEST_CASE_METHOD(LeafStage, "Diffuse transmission takes its maps, and is dimmed by its volume") {
    lights = {whiteSun({0, 0, 1})};
    leaf->set("diffuseTransmission", 1).setTexture("diffuseTransmissionMap", {image(1, {{0, 0, 0, 204}})});
    leaf->setTexture("diffuseTransmissionColorMap", {image(1, {{255, 188, 255, 255}})});
    CHECK(colorOf(leaf) == looks({0.8, 0.4, 0}));
    leaf->set("thickness", 0.2).set("attenuationDistance", 0.1).set("attenuationColor", glm::vec3(0.5, 1, 1));
    CHECK(colorOf(leaf) == looks({0.2, 0.4, 0}));
}

TEST_CASE_METHOD(LeafStage, "A translucent surface shows the environment behind it") {
    const std::vector<glm::vec3> even(8, white);
    settings.environment = {
        std::make_shared<Image>(ImageFormat{4, 2, 3, ChannelType::Float32}, std::as_bytes(std::span(even)))};
    CHECK(colorOf(leaf) == looks(green * 0.75f + yellow * 0.25f));
}

TEST_CASE_METHOD(LeafStage, "Shadows fall on a translucent surface from behind, but not that of its own volume") {
    lights = {whiteSun({0, 0, 1})};
    add({square(2), leaf});
    add({square(0.4f), matte()}, at(0.5, 0, -1));
    add({square(0.4f), leaf}, at(-0.5, 0, -0.3));
    CHECK(colorAt(draw()) == looks(yellow * 0.25f));
    CHECK(colorAt(draw(), 0.5) == black);
    CHECK(colorAt(draw(), -0.5) == black);
    leaf->set("thickness", 0.4);
    CHECK(colorAt(draw(), 0.5) == black);
    CHECK(colorAt(draw(), -0.5) == looks(yellow * 0.25f));
}

} // namespace
} // namespace sheaf::test
