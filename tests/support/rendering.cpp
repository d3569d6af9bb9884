#include "support/rendering.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/geometry/primitives.hpp>

#include <cstdlib>

namespace sheaf::test {

std::unique_ptr<IRenderer> makeRenderer() {
    return createHeadlessRenderer({.onDriverError = [](std::string_view message) { FAIL_CHECK(message); }});
}

Engine makeEngine() {
    return Engine(makeRenderer());
}

bool takesSoftwarePaths(const IRenderer& device) {
    const char* forced = std::getenv("SHEAF_SOFTWARE_PATHS");
    return forced ? forced == std::string_view("1") : device.capabilities().software;
}

RenderSettings plainSettings(int size) {
    return {.width = size,
            .height = size,
            .environment = {.intensity = 0},
            .background = Background::solid(black),
            .toneMapping = ToneMapping::None,
            .antiAliasing = AntiAliasing::None,
            .shadows = {.resolution = 512},
            .detailError = 0};
}

Camera flatCamera() {
    return Camera::lookingAt({0, 0, 10}, {0, 0, 0}, {.projection = Projection::Orthographic, .height = 2});
}

std::shared_ptr<Mesh> square(float side) {
    return std::make_shared<Mesh>(makePlane({.normal = {0, 0, 1}, .size = glm::vec2(side)}));
}

std::shared_ptr<Material> unlit(const glm::vec4& color) {
    auto material = std::make_shared<Material>(Effect::unlit());
    material->set("baseColor", color);
    if (color.a < 1) material->setAlphaMode(AlphaMode::Blend);
    return material;
}

std::shared_ptr<Material> matte(const glm::vec3& color) {
    auto material = std::make_shared<Material>();
    material->set("baseColor", glm::vec4(color, 1)).set("specular", 0);
    return material;
}

std::shared_ptr<Image> image(int width, std::initializer_list<glm::u8vec4> pixels) {
    return std::make_shared<Image>(ImageFormat{width, static_cast<int>(pixels.size()) / width},
                                   std::as_bytes(std::span(pixels)));
}

std::shared_ptr<Shader> shader(const std::string& name, const std::string& text) {
    return std::make_shared<Shader>(Shader::File{name, text});
}

glm::vec3 colorAt(const Image& picture, double x, double y) {
    return srgbToLinear(glm::vec3(picture.pixel(static_cast<int>((1 + x) / 2 * picture.width()),
                                                static_cast<int>((1 - y) / 2 * picture.height()))));
}

int countDifferent(const Image& a, const Image& b, int steps) {
    REQUIRE(a.format() == b.format());
    int count = 0;
    for (std::size_t pixel = 0; pixel < a.pixels().size(); pixel += 4) {
        bool differs = false;
        for (std::size_t i = pixel; i < pixel + 4; ++i)
            differs =
                differs || std::abs(std::to_integer<int>(a.pixels()[i]) - std::to_integer<int>(b.pixels()[i])) > steps;
        count += differs;
    }
    return count;
}

} // namespace sheaf::test
