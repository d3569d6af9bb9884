#pragma once

#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {

/// How two pictures differ within a rectangle from their top left, in steps of 255, with their colours premultiplied.
struct Difference {
    Difference(const Image& a, const Image& b, const Rectangle& area = {0, 0, 64, 64}) {
        const auto valueAt = [](const Image& picture, int x, int y) {
            const glm::vec4 value = picture.pixel(x, y);
            return 255.f * glm::vec4(glm::vec3(value) * value.a, value.a);
        };
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                const glm::vec4 steps = glm::abs(valueAt(a, x, y) - valueAt(b, x, y));
                const double largest = std::max({steps.r, steps.g, steps.b, steps.a});
                worst = std::max(worst, largest);
                mean += largest / (area.width * area.height);
            }
        }
    }

    double mean = 0, worst = 0;
};

inline Transform turned(float angle, double x = 0, double y = 0) {
    return Pose{{x, y, 0}, glm::angleAxis(angle, glm::vec3(0, 0, 1))};
}

/// Random greys, of which `holes` in 100 are clear.
inline std::shared_ptr<Image> speckles(int side, unsigned holes = 0) {
    std::mt19937 random(5);
    std::vector<glm::u8vec4> pixels(static_cast<std::size_t>(side) * side);
    for (glm::u8vec4& pixel : pixels) {
        const auto grey = 90 + random() % 130;
        pixel = {grey, grey, grey, random() % 100 < holes ? 0 : 255};
    }
    return std::make_shared<Image>(ImageFormat{side, side}, std::as_bytes(std::span(pixels)));
}

/// Runs of frames with temporal anti-aliasing, and the supersampled pictures that they should be like.
struct Film : Studio {
    /// In metres.
    static constexpr float pixel = 2.f / 64;

    Film() {
        settings.antiAliasing = AntiAliasing::Temporal;
        settings.toneMapping = ToneMapping::Neutral;
    }

    NodeId addPlane(const glm::vec2& size, const std::shared_ptr<Material>& material, const Transform& place = {}) {
        return scene.add({mesh(makePlane({.normal = {0, 0, 1}, .size = size})), material}, {.transform = place});
    }
    /// It has detail everywhere, in which a stale history could hide.
    void addWall(const std::shared_ptr<Material>& material = unlit({white, 1})) {
        material->setTexture("baseColorMap", {speckles(48)});
        addPlane({4, 4}, material, at(0, 0, -1));
    }

    void play(int frames) {
        for (int i = 0; i < frames; ++i) {
            // In a game, something always moves.
            if (!rests) scene.setPosition(bystander, {9, 0.001 * ++frameCount, 0});
            engine.render(view, scene, camera, settings);
        }
    }
    Image after(int frames) {
        play(frames);
        return view.readImage();
    }
    /// Rests for a while, and then calls `move` before each frame.
    Image afterMoving(int frames, const std::function<void(int)>& move) {
        for (int frame = 0; frame <= frames; ++frame) {
            move(frame);
            play(frame == 0 ? 12 : 1);
        }
        return view.readImage();
    }
    /// With one sample at the centre of each pixel, or with many.
    Image sampled(int supersampling) {
        RenderSettings plain = settings;
        plain.antiAliasing = AntiAliasing::None;
        plain.supersampling = supersampling;
        return engine.renderImage(scene, camera, plain);
    }
    Image ideal() { return sampled(6); }

    RenderView view;
    NodeId bystander = scene.add({square(), unlit({white, 1})}, {.transform = at(9, 0)});
    int frameCount = 0;
    bool rests = false;
};

} // namespace sheaf::test
