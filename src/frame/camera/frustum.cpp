#include <sheaf/frame/frustum.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// In metres, where the camera stands among the objects.
constexpr double furthestAutomaticNear = 0.05;

} // namespace

Frustum Frustum::of(const View& view, const RenderSettings& settings) {
    const Lens& lens = view.lens;
    const Window window = view.windowFor(static_cast<double>(settings.width) / settings.height);
    const auto unlessZero = [](double plane) { return plane > 0 ? std::optional(plane) : std::nullopt; };
    return {view.transform.translation,
            view.orientation(),
            lens.projection == Projection::Perspective,
            window.low,
            window.high,
            unlessZero(lens.nearPlane),
            unlessZero(lens.farPlane)};
}

Viewpoint Frustum::viewpoint(const glm::dvec3& origin) const {
    Viewpoint result{.origin = origin, .orientation = orientation};
    auto plane = result.planes.begin();
    const auto add = [&](const glm::dvec3& normal, double offset) {
        const glm::dvec3 turned = glm::dmat3(orientation) * normal;
        *plane++ = glm::dvec4(turned, offset - glm::dot(turned, position - origin)) / glm::length(normal);
    };
    for (int axis = 0; axis < 2; ++axis) {
        for (const auto& [sign, edge] : {std::pair(1.0, low[axis]), std::pair(-1.0, high[axis])}) {
            glm::dvec3 normal(0, 0, isPerspective ? sign * edge : 0);
            normal[axis] = sign;
            add(normal, isPerspective ? 0 : -sign * edge);
        }
    }
    if (nearPlane || isPerspective) add({0, 0, -1}, -nearPlane.value_or(0));
    if (farPlane) add({0, 0, 1}, *farPlane);
    return result;
}

Viewpoint Frustum::viewpoint(const View& camera, const RenderSettings& settings) const {
    const Frustum own = of(camera, settings);
    Viewpoint result = viewpoint(own.position);
    result.layers = camera.layers;
    result.waitsForShaders = settings.waitForShaders.value_or(true);
    result.camera = {own.low, own.high, own.isPerspective,
                     static_cast<float>(own.nearPlane.value_or(furthestAutomaticNear)),
                     settings.detailError / static_cast<float>(settings.height * settings.supersampling)};
    result.camera.pointSpacing = settings.pointClouds.spacing;
    result.camera.pointPixel = settings.pixelRatio / static_cast<float>(settings.height);
    result.cullsHidden =
        *this == own && settings.occlusionCulling && settings.sectionPlanes.empty() && !settings.wireframe;
    return result;
}

void Frustum::fitDepth(double nearest, double farthest) {
    if (!std::isfinite(farthest) || farthest <= 0) farthest = 1;
    if (!farPlane) farPlane = std::max(farthest, nearPlane.value_or(0)) * 1.01;
    // Where the camera stands among the objects, the near plane goes as close as the depth buffer's precision allows.
    const double closest = std::min(*farPlane * 1e-9, furthestAutomaticNear);
    if (!nearPlane) nearPlane = std::clamp(nearest * 0.99, isPerspective ? closest : 0, *farPlane * 0.99);
}

glm::dmat4 Frustum::viewMatrix() const {
    const glm::dmat3 toEye = glm::transpose(glm::dmat3(orientation));
    glm::dmat4 matrix(toEye);
    matrix[3] = {-(toEye * position), 1};
    return matrix;
}

glm::dmat4 Frustum::projection(bool zeroToOneDepth) const {
    const glm::dvec2 scale = 2.0 / (high - low), shift = (high + low) / (high - low);
    const double n = *nearPlane, f = *farPlane;
    glm::dmat4 matrix(0);
    matrix[0][0] = scale.x;
    matrix[1][1] = scale.y;
    matrix[2] = isPerspective ? glm::dvec4(shift, n / (f - n), -1) : glm::dvec4(0, 0, 1 / (f - n), 0);
    matrix[3] = isPerspective ? glm::dvec4(0, 0, n * f / (f - n), 0) : glm::dvec4(-shift, f / (f - n), 1);
    for (int column = 2; !zeroToOneDepth && column < 4; ++column)
        matrix[column].z = 2 * matrix[column].z - matrix[column].w;
    return matrix;
}

double Frustum::storedDepth(double depth) const {
    return *nearPlane / depth * (*farPlane - depth) / (*farPlane - *nearPlane);
}

glm::dvec4 Frustum::depthTerms() const {
    const double n = *nearPlane, f = *farPlane;
    return isPerspective ? glm::dvec4(0, n * f / (f - n), 1, n / (f - n)) : glm::dvec4(n - f, f, 0, 1);
}

} // namespace sheaf
