#include "support/rigs.hpp"

namespace sheaf::test {
namespace {

Scene makeStillLife() {
    Scene scene;
    scene.add({mesh(makePlane({.distance = -0.4f, .size = {8, 8}})), matte({0.4, 0.5, 0.4})});
    const std::initializer_list<std::pair<const char*, double>> features{
        {"metallic", 1}, {"clearcoat", 1}, {"transmission", 1}, {"iridescence", 1}, {"anisotropy", 0.7}};
    double x = -1.8;
    for (const auto& [feature, value] : features) {
        const auto material = std::make_shared<Material>();
        material->set(feature, value).set("roughness", 0.3);
        material->setTexture("baseColorMap", {image(2, {{255, 90, 40, 255}, {90, 160, 255, 255}})});
        scene.add({mesh(makeSphere(0.4f)), material}, {.transform = at(x, 0)});
        x += 0.9;
    }
    scene.play(scene.add(bendingArm(matte(red)), {.transform = at(0, 0.6)}), 0, {.time = 0.5});
    scene.add({square(), unlit({0, 0.3, 0.6, 0.4})}, {.transform = at(1, 0, 1)});
    scene.add(Light{.intensity = 1}, {.transform = Transform::lookingAt({1, 2, 1}, {0, 0, 0})});
    scene.add(Light{.type = LightType::Point, .color = yellow, .intensity = 0.7f}, {.transform = at(-1, 1, 1)});
    return scene;
}

double psnr(const Image& a, const Image& b) {
    double squares = 1e-9;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        squares += std::pow(std::to_integer<int>(a.pixels()[i]) - std::to_integer<int>(b.pixels()[i]), 2);
    return 10 * std::log10(255.0 * 255 * 0.75 * static_cast<double>(a.pixels().size()) / squares);
}

// Hidden from the runs that are held to one tier.
TEST_CASE("Pictures agree across tiers to 40 dB", "[.][tiers]") {
    const Scene scene = makeStillLife();
    const auto draw = [&](GlTier tier, bool guaranteedLimitsOnly, const RenderSettings& settings) {
        const GlOptions options{tier, guaranteedLimitsOnly, [](std::string_view message) { FAIL_CHECK(message); }};
        return Engine::headless({options}).renderImage(scene, Camera::lookingAt({0, 1.5, 4}, {0, 0, 0}), settings);
    };
    const RenderSettings settings{.width = 320, .height = 180, .shadows = {.resolution = 256}, .ambientOcclusion = {1}};
    const Image best = draw(GlTier::Gl45, false, settings);
    CHECK(psnr(best, draw(GlTier::Gl33, true, settings)) > 40);
    CHECK(psnr(best, draw(GlTier::Gl33, false, settings)) > 40);
    CHECK(psnr(best, draw(GlTier::Es30, false, settings)) > 40);
    CHECK(psnr(best, draw(GlTier::Es30, true, settings)) > 40);
    CHECK(psnr(best, draw(GlTier::Gl45, false, {.width = 320, .height = 180, .exposure = 0.9f})) < 40);

    checkError([&] { return draw(GlTier::Es30, true, {.outputs = {ColorOutput::Linear}}); }, ErrorCode::Unsupported,
               {"float"});
    const RenderSettings wires{.width = 320, .height = 180, .wireframe = true, .shadows = {.enabled = false}};
    CHECK(psnr(draw(GlTier::Gl45, false, wires), draw(GlTier::Es30, false, wires)) > 40);
}

TEST_CASE("With a multi-draw extension, a lower tier makes as few draws as OpenGL 4.5", "[.][tiers]") {
    Scene scene;
    const auto material = unlit({green, 1});
    for (int i = 0; i < 20; ++i) scene.add({square(0.05f), material}, {.transform = at(0.1 * i - 0.95, 0)});
    const Image expected = Engine::headless({{GlTier::Gl45}}).renderImage(scene, flatCamera(), plainSettings());

    const GlTier tier = GENERATE(GlTier::Gl33, GlTier::Es30);
    const bool hidesExtensions = GENERATE(false, true);
    Engine engine = Engine::headless({{tier, hidesExtensions}});
    const Capabilities& device = engine.renderer().capabilities();
    if (hidesExtensions) CHECK_FALSE(device.multiDraw);
    if (device.device.starts_with("llvmpipe") && tier == GlTier::Gl33) CHECK(device.multiDraw != hidesExtensions);
    CHECK(countDifferent(engine.renderImage(scene, flatCamera(), plainSettings()), expected) == 0);
    CHECK(engine.renderer().statistics().drawCalls == (device.multiDraw ? 1 : 20));
}

} // namespace
} // namespace sheaf::test
