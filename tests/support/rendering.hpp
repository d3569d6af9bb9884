#pragma once

#include "support/test.hpp"

#include <sheaf/engine/engine.hpp>

namespace sheaf::test {

/// A device on the tier that `SHEAF_GL` names, whose driver's complaints fail the test.
[[nodiscard]] std::unique_ptr<IRenderer> makeRenderer();
[[nodiscard]] Engine makeEngine();
/// By the device, or as `SHEAF_SOFTWARE_PATHS` says.
[[nodiscard]] bool takesSoftwarePaths(const IRenderer& device);

/// A small picture whose values can be worked out: on black, with no environment, tone mapping, anti-aliasing or levels
/// of detail.
[[nodiscard]] RenderSettings plainSettings(int size = 64);
/// Looks down -Z from z = 10 without perspective, and sees from -1 to 1.
[[nodiscard]] Camera flatCamera();

/// A square that faces +Z.
[[nodiscard]] std::shared_ptr<Mesh> square(float side = 1);
[[nodiscard]] std::shared_ptr<Material> unlit(const glm::vec4& color);
/// Scatters light evenly, with no highlight.
[[nodiscard]] std::shared_ptr<Material> matte(const glm::vec3& color = glm::vec3(1));
/// 8-bit RGBA, top row first.
[[nodiscard]] std::shared_ptr<Image> image(int width, std::initializer_list<glm::u8vec4> pixels);
[[nodiscard]] std::shared_ptr<Shader> shader(const std::string& name, const std::string& text);

/// The linear colour at a place that runs from -1 to 1 across the picture, with Y up.
[[nodiscard]] glm::vec3 colorAt(const Image& picture, double x = 0, double y = 0);
/// For `colorAt(...) == looks(...)`: within what 8-bit sRGB can tell apart.
[[nodiscard]] inline Near<glm::vec3> looks(const glm::vec3& color, double within = 0.012) {
    return Near(color, within);
}
/// How many pixels differ by more than `steps` of 255 in any channel.
[[nodiscard]] int countDifferent(const Image& a, const Image& b, int steps = 0);

constexpr glm::vec3 black(0), white(1), red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), yellow(1, 1, 0);

} // namespace sheaf::test
