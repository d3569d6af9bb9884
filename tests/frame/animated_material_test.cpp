#include "support/stage.hpp"

namespace sheaf::test {
namespace {

Curve ramp(std::vector<float> values) {
    return {.times = {0, 1}, .values = std::move(values)};
}

/// Two copies of a model of one white, unlit square, left and right.
struct TwoSigns : Studio {
    void addWith(std::vector<Animation> animations) {
        model = std::make_shared<Model>(ModelData{
            .nodes = {{.geometry = 0}},
            .geometries = {{"sign", {{.mesh = square(1), .material = paint, .variants = {{"night", night}}}}}},
            .variants = {"night"},
            .animations = std::move(animations)});
        left = scene.add(model, {.transform = at(-0.5, 0)});
        right = scene.add(model, {.transform = at(0.5, 0)});
        draw();
    }
    void checkColors(const glm::vec3& leftColor, const glm::vec3& rightColor) {
        const Image picture = draw();
        CHECK(colorAt(picture, -0.75, 0.25) == looks(leftColor));
        CHECK(colorAt(picture, 0.25, 0.25) == looks(rightColor));
    }
    static Animation tinting(const std::shared_ptr<Material>& material) {
        return {.end = 1,
                .materialChannels = {
                    {material, MaterialTarget::Parameter, "baseColor", {}, ramp({1, 0, 0, 1, 0, 0, 1, 1})}}};
    }

    std::shared_ptr<Material> paint = unlit({1, 1, 1, 1}), night = unlit({0, 1, 0, 1});
    std::shared_ptr<Model> model;
    NodeId left, right;
};

TEST_CASE_METHOD(TwoSigns, "Each copy of a model animates its own material, and the model's never changes") {
    addWith({tinting(paint)});
    const PlaybackId first = scene.play(left);
    checkColors(red, white);
    scene.advance(0.5);
    scene.play(right, 0, {.weight = 0.5});
    checkColors({0.5, 0, 0.5}, {1, 0.5, 0.5});
    CHECK(paint->get("baseColor") == ParameterValue(glm::vec4(1)));
    scene.stop(first);
    checkColors(white, {1, 0.5, 0.5});

    // With no animation of that name, the playing one ends.
    scene.replaceModel(right, std::make_shared<Model>(
                                  ModelData{.nodes = model->data().nodes, .geometries = model->data().geometries}));
    checkColors(white, white);
}

TEST_CASE_METHOD(TwoSigns, "An animated material follows changes to the original, and gives way to a style") {
    addWith({tinting(paint), tinting(night)});
    scene.play(left, 0, {.time = 0.5, .paused = true});
    scene.play(right, 1);
    checkColors({0.5, 0, 0.5}, white);
    paint->setTexture("baseColorMap", {image(1, {{0, 255, 255, 255}})});
    checkColors({0, 0, 0.5}, {0, 1, 1});
    scene.setMaterial(left, unlit({1, 1, 0, 1}));
    scene.setVariant(right, "night");
    checkColors(yellow, red);
}

TEST_CASE_METHOD(TwoSigns, "A map's offset and scale, and the alpha cutoff, are driven by separate animations") {
    // Red and green over blue and yellow. At rest only the top left quarter is shown.
    const UvPlacement rest{.scale = {0.5, 0.5}};
    const auto quadrants = image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 200}, {255, 255, 0, 200}});
    paint->setTexture("baseColorMap", {quadrants, {.magnify = Filter::Nearest}, 0, rest.transform()});
    paint->setAlphaMode(AlphaMode::Mask);
    addWith({{.end = 1,
              .materialChannels = {{paint, MaterialTarget::MapOffset, "baseColorMap", rest, ramp({0, 0, 0.5, 0})}}},
             {.end = 1,
              .materialChannels = {{paint, MaterialTarget::MapScale, "baseColorMap", rest, ramp({0, 0, 0.5, 3})}}},
             {.end = 1,
              .materialChannels = {{paint, MaterialTarget::AlphaCutoff, "", {}, ramp({0, 0.9f})},
                                   {paint, MaterialTarget::Parameter, "unknown", {}, ramp({0, 1})}}}});
    const PlaybackId shifted = scene.play(left, 0, {.time = 1});
    checkColors(green, red);
    scene.play(left, 1, {.time = 1});
    checkColors(yellow, red);
    scene.stop(shifted);
    checkColors(blue, red);
    scene.play(left, 2, {.time = 1});
    checkColors(black, red);
}

TEST_CASE_METHOD(TwoSigns, "An animation hides and shows a node") {
    addWith({{.end = 1, .channels = {{0, ChannelTarget::Visibility, 0, ramp({0, 1})}}}});
    scene.play(left);
    checkColors(black, white);
    scene.advance(0.75);
    checkColors(white, white);
}

} // namespace
} // namespace sheaf::test
