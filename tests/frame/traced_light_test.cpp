#include "support/rigs.hpp"
#include "support/traced_stage.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(TracedStudio, "A sealed box is black inside") {
    settings.quality = GENERATE(Quality::High, Quality::Best);
    settings.refinement.samples = 8;
    surroundWith(20);
    addRoom(matte());
    addBox({-1, -2, -1}, {0, -1, 0}, metal(white, 0.3));
    // Shadow maps need walls with a thickness.
    if (settings.quality == Quality::Best) addSun({1, -2, -1});
    CHECK(ColorRange(draw()).most == black);

    settings.quality = Quality::Fast;
    CHECK(ColorRange(draw()).least == white);
}

TEST_CASE_METHOD(TracedStudio, "White things vanish in even light, however they shade each other") {
    settings.quality = GENERATE(Quality::High, Quality::Best);
    settings.tracing.bounces = 16;
    settings.background = Background::sky();
    surroundWith(0.5f);
    addBox({-2, -1, -2}, {2, -0.5f, 2}, matte());
    addBox({-0.9f, -0.5f, -1}, {-0.2f, 0.5f, 0}, matte());
    addBox({0.2f, -0.5f, -1}, {0.9f, 0.5f, 0}, metal(white, 0.3));
    camera = Camera::lookingAt({0.5, 1, 3}, {0, 0, 0});
    const ColorRange range(draw());
    CHECK(range.mean == looks(glm::vec3(0.5f), 0.005));
    // A pixel in a crevice has few neighbours to share its noise with.
    CHECK(range.least == looks(glm::vec3(0.5f), 0.1));
    CHECK(range.most == looks(glm::vec3(0.5f), 0.1));
}

TEST_CASE_METHOD(TracedStudio, "Light bounces in a glowing room as a geometric series") {
    addRoom(glowing(glm::vec3(0.2f), {0.5f, 0.75f, 0}));
    settings.refinement.samples = 16;
    settings.tracing.bounces = 32;
    CHECK(ColorRange(draw()).mean == looks({0.4f, 0.8f, 0.2f}, 0.02));
    settings.tracing.bounces = 0;
    CHECK(ColorRange(draw()).mean == looks({0.3f, 0.35f, 0.2f}));
}

TEST_CASE_METHOD(TracedStudio, "A sunlit red wall tints the floor, at any scale and place") {
    settings.quality = GENERATE(Quality::High, Quality::Best);
    const double scale = GENERATE(0.01, 1000.0);
    const glm::dvec3 place = glm::dvec3(4e5, 300, -5e6) * (scale > 1 ? 1.0 : 0.0);
    settings.tracing.bounces = 1;
    // The sun only grazes the floor, and the wall fills half of what that sees.
    const auto side = static_cast<float>(400 * scale);
    addSheet(place, {0, 0, 1}, side, matte());
    addSheet(place - glm::dvec3(1.1 * scale, 0, 0), {1, 0, 0}, side, matte(red));
    addSun({-1, 0, 0.02f});
    scene.setFlags(scene.children().front(), {.castShadow = false});
    camera = Camera::lookingAt(place + glm::dvec3(0, 0, 10 * scale), place,
                               {.projection = Projection::Orthographic, .height = 2 * scale});
    CHECK(ColorRange(draw()).mean == looks(red * 0.5f, 0.015));
}

TEST_CASE_METHOD(TracedStudio, "A small glowing square lights a floor by the inverse square") {
    addSheet({0, 0, 0}, {0, 0, 1}, 2, matte());
    // Its back is to the camera, and it has 1 candela.
    addSheet({0, 0, 1}, {0, 0, -1}, 0.02f, glowing(glm::vec3(2500)));
    const Image picture = draw();
    CHECK(colorAt(picture) == looks(white / 3.1416f, 0.015));
    CHECK(colorAt(picture, 0.96) == looks(white / 3.1416f / 3.69f));
}

/// A mirror that fills the picture, and behind the camera whatever a test puts at z = 12.
struct MirrorStudio : TracedStudio {
    MirrorStudio() {
        settings.refinement.samples = 16;
        addSheet({0, 0, 0}, {0, 0, 1}, 2, metal());
    }
};

TEST_CASE_METHOD(MirrorStudio, "A mirror shows the box behind the camera") {
    settings.quality = GENERATE(Quality::High, Quality::Best);
    addBox({0, 0, 12}, {1, 1, 13}, matte(green));
    addSun({0, -1, 1});
    const Image picture = draw();
    CHECK(colorAt(picture, 0.5, 0.5) == looks(green * 0.7071f, 0.03));
    CHECK(colorAt(picture, -0.5, 0.5) == looks(black, 0.003));
    CHECK(colorAt(picture, 0.5, -0.5) == looks(black, 0.003));

    settings.tracing.reflections = false;
    CHECK(colorAt(draw(), 0.5, 0.5).g < 0.05f);
}

TEST_CASE_METHOD(MirrorStudio, "A mirror shows a reflection in another") {
    addSheet({0, 0, 12}, {1, 0, -1}, 4, metal(yellow));
    addSheet({5, 0, 12}, {-1, 0, 0}, 4, unlit({0, 0.5f, 1, 1}));
    CHECK(colorAt(draw()) == looks(green * 0.5f));
}

TEST_CASE_METHOD(MirrorStudio, "A mirror shows users' effects, cut-outs, skins and sections") {
    SECTION("an effect that goes by the position, and discards") {
        const auto effect =
            std::make_shared<Effect>(EffectDescription{.name = "halves", .surface = shader("halves.glsl", R"(
            void surface(inout Surface s) {
                if (s.position.x < 0.0) discard;
                s.baseColor.rgb = vec3(0.0);
                s.specular = 0.0;
                s.emissive = vec3(0.0, step(0.0, s.position.y), 0.0);
            })")});
        addSheet({0, 0, 12}, {0, 0, -1}, 2, std::make_shared<Material>(effect));
    }
    SECTION("a cut-out") {
        const auto material = unlit({green, 1});
        constexpr glm::u8vec4 solid(255), hole(255, 255, 255, 0);
        material->setAlphaMode(AlphaMode::Mask).setDoubleSided(true);
        material->setTexture("baseColorMap", {image(2, {hole, solid, hole, hole}), {.magnify = Filter::Nearest}});
        addSheet({0, 0, 12}, {0, 0, 1}, 2, material);
    }
    SECTION("a skin") {
        const auto material = unlit({green, 1});
        material->setDoubleSided(true);
        const NodeId arm =
            scene.add(bendingArm(material), {.transform = Pose{.position = {0.5, 0, 12}, .scale = glm::vec3(2)}});
        scene.play(arm, "bend", {.time = 1});
    }
    SECTION("a section") {
        addSheet({0, 1, 12}, {0, 0, -1}, 2, unlit({green, 1}));
        settings.sectionPlanes = {{.point = {0, 0, 12}, .normal = {-1, 0, 0.1f}}};
    }
    const Image picture = draw();
    CHECK(colorAt(picture, 0.5, 0.5) == looks(green, 0.05));
    CHECK(colorAt(picture, -0.5, 0.5) == looks(black));
    CHECK(colorAt(picture, 0.5, -0.5) == looks(black));
}

/// It has the index of air, so it reflects and bends nothing.
std::shared_ptr<Material> filter(const glm::vec3& color) {
    auto material = std::make_shared<Material>();
    material->set("baseColor", glm::vec4(color, 1)).set("roughness", 0).set("transmission", 1).set("ior", 1);
    return material;
}

TEST_CASE_METHOD(TracedStudio, "Glass shows the glass behind it, and both tint their shadows") {
    settings.refinement.samples = 4;
    addSheet({0, 0, 0}, {0, 0, 1}, 2, matte());
    addSheet({-0.5, 0.5, 0.9}, {0, 0, 1}, 0.8f, filter({1, 0.5f, 0.5f}));
    addSheet({-0.6, 0.5, 1}, {0, 0, 1}, 0.8f, filter({1, 1, 0.5f}));
    addSun({1, 0, -1});
    const Image picture = draw();
    const glm::vec3 tint(1, 0.5f, 0.25f), sunlit(0.7071f);
    CHECK(colorAt(picture, 0.4, -0.5) == looks(sunlit));
    CHECK(colorAt(picture, 0.4, 0.5) == looks(sunlit * tint));
    CHECK(colorAt(picture, -0.55, 0.5) == looks(sunlit * tint));
}

TEST_CASE_METHOD(TracedStudio, "A glass ball turns what is behind it over, and absorbs by the length of the way") {
    settings.refinement.samples = 16;
    const auto glass = filter(white);
    glass->set("ior", 1.5).set("thickness", 1).set("attenuationColor", glm::vec3(0.5f)).set("attenuationDistance", 2);
    scene.add({mesh(makeSphere(1)), glass});
    addSheet({-20, 0, -10}, {0, 0, 1}, 40, unlit({red, 1}));
    addSheet({20, 0, -10}, {0, 0, 1}, 40, unlit({green, 1}));
    const Image picture = draw();
    // Each side reflects 4%, and the way through is two metres.
    CHECK(colorAt(picture, 0.2) == looks(red * 0.46f, 0.04));
    CHECK(colorAt(picture, -0.2) == looks(green * 0.46f, 0.04));
}

TEST_CASE_METHOD(TracedStudio, "Traced shadows serve any number of lights, and soften with their size") {
    settings.tracing.indirectLight = false;
    settings.tracing.reflections = false;
    settings.tracing.refraction = false;
    addSheet({0, 0, 0}, {0, 0, 1}, 2, matte());
    // A blind, whose edge is above the middle of the picture. The camera sees through its back.
    addSheet({-5, 0, 2}, {0, 0, -1}, 10, matte());
    SECTION("twelve lamps, of which three are on the open side") {
        for (int i = 0; i < 12; ++i)
            scene.add(Light{LightType::Point, white, 1e4f}, {.transform = at(i < 3 ? 40 : -40, 0, 100)});
        // Each has 0.8 lux there, as the cube of the cosine says.
        CHECK(colorAt(draw()) == looks(white * (3 * 0.8f / 3.1416f), 0.05));
    }
    SECTION("a wide sun") {
        scene.add(Light{.intensity = 3.1416f, .angularDiameterDegrees = 30});
        const Image picture = draw();
        CHECK(colorAt(picture, -0.7) == black);
        CHECK((colorAt(picture, -0.04) + colorAt(picture, 0.04)) / 2.f == looks(white * 0.5f, 0.04));
        CHECK(colorAt(picture, 0.29) == looks(white * 0.83f, 0.05));
        CHECK(colorAt(picture, 0.7) == looks(white));
    }
}

TEST_CASE_METHOD(TracedStudio, "A blended surface gets its own light") {
    settings.refinement.samples = 8;
    surroundWith(1);
    addRoom(matte());
    const auto veil = matte();
    veil->set("baseColor", glm::vec4(1, 1, 1, 0.5f)).setAlphaMode(AlphaMode::Blend);
    addSheet({0, 0, 0}, {0, 0, 1}, 3, veil);
    CHECK(ColorRange(draw()).most == black);
}

} // namespace
} // namespace sheaf::test
