#include <sheaf/resource/model.hpp>

#include "core/text.hpp"
#include "resource/animation_validation.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace sheaf {
namespace {

bool areFiniteAndNotNegative(std::initializer_list<double> values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value) && value >= 0; });
}

void checkNode(const ModelData& data, std::size_t index) {
    const ModelNode& node = data.nodes[index];
    const auto refuse = [&](const auto&... cause) {
        fail(ErrorCode::InvalidArgument, "node ", index, " (\"", node.name, "\") ", cause...);
    };
    const auto checkIndex = [&](ModelIndex item, std::size_t count, const char* kind) {
        if (item && *item >= count) refuse("names ", kind, ' ', *item, " but the model has ", count);
    };
    if (node.parent && *node.parent >= index) refuse("has parent ", *node.parent, ", which is not an earlier node");
    checkIndex(node.geometry, data.geometries.size(), "geometry");
    checkIndex(node.light, data.lights.size(), "light");
    checkIndex(node.camera, data.cameras.size(), "camera");
    if (!node.transform.isFinite()) refuse("has a transform that is not finite");
}

void checkGeometry(const GeometryObject& geometry, std::size_t index) try {
    for (const MeshPart& part : geometry.parts) {
        part.validate();
        if (!(part.drawDistance >= 0))
            fail(ErrorCode::InvalidArgument, "a part has a draw distance of ", part.drawDistance);
    }
} catch (const Error& error) {
    fail(error.code(), "geometry ", index, " (\"", geometry.name, "\"): ", error.what());
}

void checkLight(const Light& light, std::size_t index) {
    if (!std::isfinite(light.color.r + light.color.g + light.color.b + light.intensity) ||
        !areFiniteAndNotNegative({light.range, light.innerConeDegrees, light.outerConeDegrees, light.radius,
                                  light.angularDiameterDegrees, light.size.x, light.size.y}))
        fail(ErrorCode::InvalidArgument, "light ", index,
             " has a number that is not finite, or a negative range, size or angle");
    if (light.type == LightType::Rectangle && (light.size.x == 0 || light.size.y == 0))
        fail(ErrorCode::InvalidArgument, "light ", index, " is a rectangle, and needs a width and a height above 0");
}

void checkCamera(const Lens& lens, std::size_t index) {
    if (!areFiniteAndNotNegative({lens.fovDegrees, lens.height, lens.nearPlane, lens.farPlane}))
        fail(ErrorCode::InvalidArgument, "camera ", index, " has a number that is negative or not finite");
}

} // namespace

Model::Model(ModelData data) : data_(std::move(data)) {
    for (std::size_t i = 0; i < data_.nodes.size(); ++i) checkNode(data_, i);
    for (std::size_t i = 0; i < data_.geometries.size(); ++i) checkGeometry(data_.geometries[i], i);
    for (std::size_t i = 0; i < data_.lights.size(); ++i) checkLight(data_.lights[i], i);
    for (std::size_t i = 0; i < data_.cameras.size(); ++i) checkCamera(data_.cameras[i], i);
    validateAnimation(data_);
}

} // namespace sheaf
