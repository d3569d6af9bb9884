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

bool Shots::isFramed() const {
    return poses_.empty() && !request_.camera.name && !request_.camera.target;
}

Framing Shots::framing(int shot) const {
    const CameraRequest& wanted = request_.camera;
    Framing framing{.aspect = static_cast<double>(request_.settings.width) / request_.settings.height,
                    .margin = wanted.margin};
    framing.lens.fovDegrees = wanted.fovDegrees;
    if (wanted.orthographic) framing.lens.projection = Projection::Orthographic;
    if (wanted.orbit) {
        framing.azimuthDegrees = wanted.orbit->front();
        framing.elevationDegrees = wanted.orbit->back();
    }
    if (request_.sequence.turntable > 0) framing.azimuthDegrees += 360.0 * shot / request_.sequence.turntable;
    return framing;
}

std::vector<Framing> Shots::sides() const {
    constexpr int mostSides = 48;
    const int turns = std::max(request_.sequence.turntable, 1);
    std::vector<Framing> all;
    for (int shot = 0; shot < turns; shot += 1 + turns / mostSides) all.push_back(framing(shot));
    return all;
}

void Shots::include(const Subject& pose, Extent& extent) const {
    extent.bounds.include(pose.bounds());
    if (!isFramed()) return;
    for (const Framing& side : sides()) std::ranges::copy(pose.outline(side), std::back_inserter(extent.outline));
}

Camera Shots::camera(int shot, const Scene& scene, const Extent& extent) const {
    const CameraRequest& wanted = request_.camera;
    if (!poses_.empty()) return poses_[std::max(shot, 0)].camera;
    if (wanted.name) return scene.camera(findNode(scene, *wanted.name, NodeKind::Camera));
    const glm::dvec3 center = extent.bounds.center();
    if (wanted.eye)
        return Camera::lookingAt(toVector(*wanted.eye), wanted.target ? toVector(*wanted.target) : center,
                                 Camera::framing(extent.bounds, framing(shot)).lens);
    if (request_.sequence.turntable == 0) return Camera::around(extent.outline, framing(shot));

    // A turntable turns about one point, and keeps the distance that its widest view needs.
    const auto from = [&](Framing side) {
        side.center = center;
        return Camera::around(extent.outline, side);
    };
    Camera camera = from(framing(shot));
    double distance = 0;
    camera.lens.height = 0;
    for (const Framing& side : sides()) {
        const Camera other = from(side);
        distance = std::max(distance, glm::distance(other.transform.translation, center));
        camera.lens.height = std::max(camera.lens.height, other.lens.height);
    }
    camera.transform.translation = center + framing(shot).axes()[2] * distance;
    return camera;
}

} // namespace sheaf::cli
