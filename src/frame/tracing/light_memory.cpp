#include "frame/tracing/light_memory.hpp"

#include "frame/environment/environment_cache.hpp"

namespace sheaf {
namespace {

/// In steps. Light follows a change within about twice as many frames.
constexpr float memoryAtRest = 63, memoryWhileThingsMove = 12, memoryWhileLightsMove = 6;

/// Whether light of these two strengths looks quite different.
bool isJump(float before, float now) {
    return std::abs(now - before) > 0.3f * std::max(now, before);
}

/// Whether most of the light has been switched, or a strong light has been put elsewhere.
bool isJump(std::span<const PlacedLight> before, std::span<const PlacedLight> now, const glm::dvec3& eye) {
    const auto lightAtEye = [&](const PlacedLight& placed) {
        const glm::vec3 light = placed.light.color * placed.light.intensity;
        if (placed.light.type == LightType::Directional) return std::pair(light, -glm::normalize(placed.direction));
        const glm::vec3 offset = placed.position - eye;
        const float distance = std::max(glm::length(offset), 1.f);
        return std::pair(light / (distance * distance), offset / distance);
    };
    // Each kind by itself, since a sun that cannot get into a room says nothing of its lamps.
    for (const bool ofSuns : {true, false}) {
        std::array<glm::vec3, 2> sums{}, ways{};
        for (int moment = 0; moment < 2; ++moment) {
            for (const PlacedLight& placed : moment == 0 ? before : now) {
                if ((placed.light.type == LightType::Directional) != ofSuns) continue;
                const auto [light, way] = lightAtEye(placed);
                sums[moment] += light;
                ways[moment] += way * glm::length(light);
            }
        }
        const float size = std::max(glm::length(sums[0]), glm::length(sums[1]));
        if (std::max(glm::distance(sums[0], sums[1]), glm::distance(ways[0], ways[1])) > 0.3f * size) return true;
    }
    return false;
}

/// Takes an offset from `eye` to its pixel in `camera`'s picture times w, its depth, and w.
glm::dmat4 toPlaceIn(const Frustum& camera, const glm::dvec3& eye, const FrameFacts& facts) {
    const glm::dvec2 scale = glm::dvec2(facts.size) / (camera.high - camera.low);
    // With this step's jitter, a point at rest stays in the middle of its pixel.
    const glm::dvec2 shift = glm::dvec2(facts.jitter) - camera.low * scale;
    const glm::dvec4 divisor(shift, 0, 1), depth(0, 0, 1, 0), none(0);
    const glm::dmat4 toPlace({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, -depth - (camera.isPerspective ? divisor : none),
                             camera.isPerspective ? none : divisor);
    glm::dmat4 toCamera = camera.viewMatrix();
    toCamera[3] = toCamera * glm::dvec4(eye, 1);
    return toPlace * toCamera;
}

} // namespace

LightMemory::Change LightMemory::takeChange(const PassContext& context, const TraceJob& job) {
    const std::span<const PlacedLight> lights = lightsOf(context);
    const std::uint64_t skyRevision = job.sky ? environmentOf(context).revision() : 0;
    const float skyRotation = context.settings.environment.rotationDegrees;

    Change change = Change::None;
    if (job.scene.revision() != sceneRevision_ || context.settings.sectionPlanes != sections_)
        change = Change::ThingsMove;
    if (skyRevision != skyRevision_ || skyRotation != skyRotation_ || job.settings.skyLevel != skyLevel_)
        change = Change::LightsMove;
    if (!std::ranges::equal(lights, lights_))
        change = isJump(lights_, lights, context.camera.position) ? Change::Abrupt : Change::LightsMove;
    if (isJump(skyLevel_, job.settings.skyLevel) || job.settings.unit != unit_ || context.choices != choices_)
        change = Change::Abrupt;

    sceneRevision_ = job.scene.revision();
    sections_ = context.settings.sectionPlanes;
    skyRevision_ = skyRevision;
    skyRotation_ = skyRotation;
    skyLevel_ = job.settings.skyLevel;
    lights_.assign(lights.begin(), lights.end());
    unit_ = job.settings.unit;
    choices_ = context.choices;
    return change;
}

float LightMemory::longestMemory(Change change) {
    if (change == Change::Abrupt) {
        memoryAfterChange_ = memoryAtRest;
        return 0;
    }
    if (change != Change::None) {
        memoryAfterChange_ = change == Change::LightsMove ? memoryWhileLightsMove : memoryWhileThingsMove;
        quietSteps_ = 0;
    }
    // It stays short until the old light has faded.
    return std::clamp(quietSteps_++ - 2 * memoryAfterChange_, memoryAfterChange_, memoryAtRest);
}

void LightMemory::advance(PassContext& context, const TraceJob& job, bool hasHistory) {
    const Change change = takeChange(context, job);
    const bool startsAfresh = !hasHistory || (context.finishes && context.step.number == 0);
    const float memory = longestMemory(startsAfresh ? Change::Abrupt : change);
    ++stepsTraced_;

    context.setUniform({"longestMemory", memory});
    context.setUniform({"isFinished", context.step.isRefined && change == Change::None});
    context.setUniform({"toEarlierPlace", toPlaceIn(camera_, context.camera.position, context)});
    context.setUniform({"earlierEye", camera_.position - context.camera.position});
    camera_ = context.camera;
}

} // namespace sheaf
