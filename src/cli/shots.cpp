#include "shots.hpp"

#include <sheaf/core/error.hpp>

#include <algorithm>

namespace sheaf::cli {
namespace {

constexpr double usualFramesPerSecond = 24;

glm::dvec3 toVector(const std::array<double, 3>& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

} // namespace

NodeId findNode(const Scene& scene, const std::string& name, std::optional<NodeKind> kind) {
    for (const NodeId node : scene.descendants())
        if (scene.name(node) == name && (!kind || scene.kind(node) == kind)) return node;
    throw Error(ErrorCode::NotFound, "the model has no " + std::string(kind ? "camera" : "node") + " \"" + name +
                                         "\"; sheaf info lists them");
}

Shots::Shots(const RenderRequest& request) : request_(request) {
    if (!request.sequence.poses.empty()) poses_ = readPoses(request);
}

int Shots::count() const {
    return std::max({1, request_.sequence.frames, request_.sequence.turntable, static_cast<int>(poses_.size())});
}

bool Shots::isSequence() const {
    return request_.sequence.frames > 0 || request_.sequence.turntable > 0 || !poses_.empty();
}

bool Shots::isTimed() const {
    const SequenceRequest& wanted = request_.sequence;
    return wanted.animation || wanted.time || wanted.framesPerSecond || wanted.frames > 0 ||
           std::ranges::any_of(poses_, [](const CameraPose& pose) { return pose.time.has_value(); });
}

double Shots::time(int shot) const {
    const SequenceRequest& wanted = request_.sequence;
    if (!poses_.empty() && poses_[std::max(shot, 0)].time) return *poses_[std::max(shot, 0)].time;
    const bool advances = wanted.framesPerSecond || (wanted.turntable == 0 && poses_.empty());
    return wanted.time.value_or(0) + (advances ? shot / wanted.framesPerSecond.value_or(usualFramesPerSecond) : 0);
}

Camera Shots::framed(const Bounds& bounds, int shot) const {
    const CameraRequest& wanted = request_.camera;
    Framing framing{.aspect = static_cast<double>(request_.settings.width) / request_.settings.height};
    framing.lens.fovDegrees = wanted.fovDegrees;
    if (wanted.orthographic) framing.lens.projection = Projection::Orthographic;
    if (wanted.orbit) {
        framing.azimuthDegrees = wanted.orbit->front();
        framing.elevationDegrees = wanted.orbit->back();
    }
    if (request_.sequence.turntable > 0) framing.azimuthDegrees += 360.0 * shot / request_.sequence.turntable;
    return Camera::framing(bounds, framing);
}

Camera Shots::camera(int shot, const Scene& scene, const Bounds& bounds) const {
    const CameraRequest& wanted = request_.camera;
    if (!poses_.empty()) return poses_[std::max(shot, 0)].camera;
    if (wanted.name) return scene.camera(findNode(scene, *wanted.name, NodeKind::Camera));
    Camera camera = framed(bounds, shot);
    if (wanted.eye)
        return Camera::lookingAt(toVector(*wanted.eye), wanted.target ? toVector(*wanted.target) : bounds.center(),
                                 camera.lens);

    // A turntable keeps the distance that its widest view needs.
    const glm::dvec3 center = bounds.center(), back = glm::normalize(camera.transform.translation - center);
    for (int other = 0; other < request_.sequence.turntable; other += 1 + request_.sequence.turntable / 360) {
        const Camera widest = framed(bounds, other);
        const double distance = glm::distance(widest.transform.translation, center);
        if (distance > glm::distance(camera.transform.translation, center))
            camera.transform.translation = center + back * distance;
        camera.lens.height = std::max(camera.lens.height, widest.lens.height);
    }
    return camera;
}

} // namespace sheaf::cli
