#include "car_actor.hpp"

#include "car_model.hpp"
#include "modelling.hpp"

#include <sheaf/resource/decal.hpp>
#include <sheaf/resource/label.hpp>

namespace racing {
namespace {

sheaf::Emission tyreSmoke(std::size_t seed) {
    return {.rate = 0,
            .life = {0.9f, 1.8f},
            .radius = 0.15f,
            .coneDegrees = 80,
            .speed = {0.4f, 2.2f},
            .inheritedVelocity = 0.7f,
            .gravity = {0, 2.6f, 0},
            .drag = 2,
            .sizes = {0.3f, 1.3f, 1.9f, 2.4f, 2.8f},
            .sizeVariation = 0.45f,
            .colors = {{1, 1, 1, 0.35f}, {1, 1, 1, 0.13f}, {1, 1, 1, 0.05f}, {1, 1, 1, 0.02f}, {1, 1, 1, 0}},
            .seed = static_cast<std::uint32_t>(seed)};
}

/// The body keeps the sky's light off the ground below it, which the sun's shadow does not show.
void addGroundShade(sheaf::Scene& scene, sheaf::NodeId chassis) {
    const sheaf::DecalStyle shade{
        .size = {1.8f, 4.1f, 0.5f}, .color = {0, 0, 0, 0.75f}, .roughness = 1, .receivers = sceneryLayer};
    scene.add(std::make_shared<sheaf::Decal>(shade), {.parent = chassis, .transform = turned(-pi / 2, xAxis)});
}

/// A white decal on each door, with the number on top.
void addDoorNumbers(sheaf::Scene& scene, sheaf::NodeId body, int number) {
    const auto panel = std::make_shared<sheaf::Decal>(
        sheaf::DecalStyle{.size = {0.55f, 0.38f, 0.2f}, .color = {0.85f, 0.85f, 0.85f, 1}, .receivers = carLayer});
    const auto digits = sheaf::Label::flat(std::to_string(number), 0.38f, {.color = {0, 0, 0, 1}, .boldness = 0.07f});
    for (const float side : {-1.f, 1.f}) {
        const sheaf::Transform door = turned(side * pi / 2, yAxis) * sheaf::Transform::at({0, 0.53, carHalfWidth});
        scene.add(panel, {.parent = body, .transform = door});
        scene.add(digits, {.parent = body, .transform = door});
    }
}

} // namespace

CarActor::CarActor(sheaf::Scene& scene, const Driver& driver, int number)
    : chassis_(scene.addEmpty()), body_(scene.add(scene.addObject(makeCarBody(driver.color)), {.parent = chassis_})) {
    scene.setLayers(chassis_, carLayer);
    addDoorNumbers(scene, body_, number);
    addGroundShade(scene, chassis_);

    const sheaf::ObjectId shape = scene.addObject(makeWheel());
    for (const glm::vec3& corner : {glm::vec3(1, 1, 1), {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}}) {
        Wheel wheel{.center = corner * wheelCenter,
                    .node = scene.add(shape, {.parent = chassis_}),
                    .marks = std::make_shared<sheaf::Ribbon>(sheaf::RibbonStyle{.mostPoints = 2048})};
        // Marks and smoke stay behind, so their nodes are not the car's.
        scene.add(wheel.marks);
        if (corner.z < 0) {
            wheel.smoke = std::make_shared<sheaf::ParticleEmitter>(tyreSmoke(scene.nodeCount()));
            scene.add(wheel.smoke);
        }
        wheels_.push_back(wheel);
    }
}

void CarActor::addNameLabel(sheaf::Scene& scene, const Driver& driver) const {
    const sheaf::TextStyle tag{.size = 15,
                               .anchor = sheaf::TextAnchor::Bottom,
                               .boldness = 0.03f,
                               .plate = {.color = {0.35f * driver.color, 1}}};
    const auto name =
        sheaf::Label::pinned(driver.name, tag, {.offset = {0, -14}, .leaderWidth = 1.5f, .hidesWithPoint = true});
    scene.setLayers(scene.add(name, {.parent = chassis_, .transform = sheaf::Transform::at({0, 1.6, 0})}), nameLayer);
}

void CarActor::follow(sheaf::Scene& scene, const Racer& racer, float seconds) {
    const Car& car = racer.car;
    const sheaf::Transform stance = sheaf::Transform::at(inWorld(car.place)) * turned(car.heading, yAxis);
    scene.setTransform(chassis_, stance);
    scene.setTransform(body_, turned(0.003f * car.cornering, zAxis));

    wheelAngle_ = std::fmod(wheelAngle_ + car.forwardSpeed() * seconds / wheelRadius, 2 * pi);
    // In a drift the front wheels point where the car is going, which is opposite lock.
    const float lock = glm::clamp(0.25f * car.steering - 1.2f * car.slip(), -0.36f, 0.36f);
    const float skid = glm::smoothstep(0.22f, 0.4f, std::abs(car.slip())) * glm::smoothstep(4.f, 10.f, car.speed());

    for (const Wheel& wheel : wheels_) {
        const bool isFront = wheel.center.z > 0;
        scene.setTransform(wheel.node, sheaf::Transform::at(wheel.center) * turned(isFront ? lock : 0, yAxis) *
                                           turned(wheelAngle_, xAxis));

        const glm::dvec3 contact = stance.apply({wheel.center.x, 0, wheel.center.z});
        const float darkness = skid * (isFront ? 0.15f : 0.7f);
        if (skid > 0)
            wheel.marks->add({.position = contact, .width = tyreWidth, .color = {glm::vec3(0.006f), darkness}});
        else
            wheel.marks->breakStrip();

        if (!wheel.smoke) continue;
        wheel.smoke->setRate(70 * skid);
        wheel.smoke->moveTo(contact + glm::dvec3(0, 0.3, 0));
        wheel.smoke->advance(seconds);
    }
}

} // namespace racing
