// What shows a racer in the scene: its body and wheels, its name, and the smoke and marks that its tyres leave.
#pragma once

#include "race.hpp"

#include <sheaf/resource/particle_emitter.hpp>
#include <sheaf/resource/ribbon.hpp>
#include <sheaf/scene/scene.hpp>

namespace racing {

class CarActor {
public:
    CarActor(sheaf::Scene& scene, const Driver& driver, int number);

    void addNameLabel(sheaf::Scene& scene, const Driver& driver) const;
    /// Catches up with a racer that has moved for `seconds`.
    void follow(sheaf::Scene& scene, const Racer& racer, float seconds);

private:
    struct Wheel {
        glm::vec3 center;
        sheaf::NodeId node;
        std::shared_ptr<sheaf::Ribbon> marks;
        /// Null at the front.
        std::shared_ptr<sheaf::ParticleEmitter> smoke;
    };

    sheaf::NodeId chassis_, body_;
    std::vector<Wheel> wheels_;
    float wheelAngle_ = 0;
};

} // namespace racing
