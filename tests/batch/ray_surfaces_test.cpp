#include "ray_probe.hpp"

namespace sheaf::test {
namespace {

Transform shifted(double x) {
    return Transform::at({x, 0, 0});
}

std::shared_ptr<Material> ownMaterial(const std::string& surface, const std::string& displacement = {}) {
    return std::make_shared<Material>(std::make_shared<Effect>(EffectDescription{
        .name = "own",
        .surface = shader("surface", "void surface(inout Surface s) {" + surface + "}"),
        .displacement =
            displacement.empty() ? nullptr : shader("displace", "void displace(inout Vertex v) {" + displacement + "}"),
        .displacementReach = 5}));
}

TEST_CASE_METHOD(RayProbe, "Rays find the values of built-in materials", "[rays]") {
    const auto paint = std::make_shared<Material>();
    paint->set("baseColor", glm::vec4(0.8, 0.4, 0.2, 0.5)).set("metallic", 0.2).set("roughness", 0.6);
    MeshData colored = square()->data();
    colored.colors.assign(4, {1, 0.5f, 1, 1});
    add({std::make_shared<Mesh>(colored), paint}, {}, {.tint = {0.5f, 1, 1, 1}});
    CHECK(at(0).baseColor == looks({0.4, 0.2, 0.2}, 0.002));
    CHECK(at(0).finish == Near(glm::vec4(0.2, 0.6, 0.04, 0), 0.002));
    CHECK(at(0).alpha == 1);
    const Answer back = ask({{0, 0, -1}, {0, 0, 1}});
    CHECK(back.normal == Near(-blue));
    CHECK(back.isFront == 0);

    paint->set("transmission", 1.0).set("ior", 2.0).set("thickness", 1.0);
    paint->set("attenuationColor", glm::vec3(1, std::exp(-1.f), 1)).set("attenuationDistance", 0.5);
    const Answer glass = at(0);
    CHECK(glass.finish == Near(glm::vec4(0.2, 0.6, 1.0 / 9, 1), 0.002));
    CHECK(glass.absorption == Near(glm::vec3(0, 2, 0), 0.001));
    CHECK(glass.ior == 2);
    CHECK(glass.isVolume == 1);
    CHECK(glass.isSolid == 0);

    add({square(), unlit({0.25, 0.5, 1, 1})}, shifted(2));
    CHECK(at(2).emissive == looks({0.25, 0.5, 1}, 0.002));
    CHECK(at(2).baseColor == black);

    INFO("maps: red and a green cut-out, four times across the square");
    const auto striped = std::make_shared<Material>();
    Texture stripes{image(2, {{255, 0, 0, 255}, {0, 255, 0, 0}})};
    stripes.transform[0].x = 4;
    striped->setTexture("baseColorMap", stripes).setAlphaMode(AlphaMode::Mask);
    add({square(), striped}, shifted(4.5));
    CHECK(at(4 + 13.0 / 16).baseColor == looks(red));
    CHECK(at(4 + 13.0 / 16).alpha == 1);
    CHECK(at(4 + 15.0 / 16).baseColor == looks(green));
    CHECK(at(4 + 15.0 / 16).alpha == 0);
    CHECK(at(4.5).baseColor == looks(yellow / 2.f));
    stripes.sampler.wrapU = Wrap::Mirror;
    striped->setTexture("baseColorMap", stripes);
    CHECK(at(4 + 13.0 / 16).baseColor == looks(green));
    stripes.sampler.wrapU = Wrap::Clamp;
    striped->setTexture("baseColorMap", stripes);
    CHECK(at(4 + 1.0 / 16).baseColor == looks(red));
    CHECK(at(4 + 9.0 / 16).baseColor == looks(green));

    INFO("maps with different UV sets, which get a cell for each triangle");
    MeshData twoSets = square()->data();
    twoSets.uvs[1].assign(4, {0.75f, 0.5f});
    const auto layered = matte();
    layered->setTexture("baseColorMap", {stripes.image}).set("metallic", 1.0);
    layered->setTexture("metallicMap", {.image = image(2, {{255, 0, 0, 255}, {51, 0, 0, 255}}), .uvSet = 1});
    add({std::make_shared<Mesh>(twoSets), layered}, shifted(7));
    CHECK(at(7, 0.2).baseColor == looks(yellow / 2.f, 0.03));
    CHECK(at(6.75, 0.2).baseColor == looks(red, 0.03));
    CHECK(at(6.75, 0.2).finish.x == Approx(0.2).margin(0.01));

    INFO("emitters: the second has twice the area and three times the radiance");
    const auto dim = matte(), bright = matte();
    dim->set("emissive", white);
    bright->set("emissive", white * 3.f);
    add({square(), dim}, shifted(10));
    const InstanceId second = add({square(), bright}, Pose{{20, 0, 0}, {1, 0, 0, 0}, {2, 1, 1}});
    CHECK(at(10).emitterDensity == Approx(1.0 / 7));
    CHECK(at(20).emitterDensity == Approx(3.0 / 7));
    CHECK(at(2).emitterDensity == 0);
    std::vector<Query> picks(70);
    for (std::size_t i = 0; i < picks.size(); ++i) {
        const float turn = static_cast<float>(i) + 0.5f;
        picks[i].random = {turn / 70, glm::fract(turn * 0.7549f), glm::fract(turn * 0.5698f)};
    }
    int onSecond = 0;
    glm::dvec3 sum(0);
    for (const Answer& answer : ask(picks)) {
        const bool isSecond = answer.pointEmissive == white * 3.f;
        onSecond += isSecond;
        sum += scene().origin() + glm::dvec3(answer.point) - glm::dvec3(isSecond ? 20 : 10, 0, 0);
        CHECK(answer.pointDensity == Approx(isSecond ? 3.0 / 7 : 1.0 / 7));
        CHECK(answer.pointNormalZ == Approx(1));
    }
    CHECK(onSecond == 60);
    CHECK(sum / 70.0 == Near(glm::dvec3(0), 0.04));
    manager.removeInstance(second);
    CHECK(at(10).emitterDensity == Approx(1));
}

TEST_CASE_METHOD(RayProbe, "Rays find what users' effects make of each instance", "[rays]") {
    const PartId part = manager.addPart({square(), ownMaterial(R"(
        if (s.position.y > 0.25) discard;
        s.baseColor.rgb = vec3(s.position.x / 4.0, s.time, s.instanceParameters.x);)")});
    manager.addInstance(part, shifted(1));
    const InstanceId second = manager.addInstance(part, shifted(3), {.parameters = glm::vec4(1)});
    CHECK(at(1.2, -0.1).baseColor == looks({0.3, 0, 0}));
    CHECK(at(2.8, 0.1).baseColor == looks({0.7, 0, 1}));
    CHECK(at(1, 0.2).alpha == 1);
    CHECK(at(1, 0.3).alpha == 0);
    CHECK(at(1).isSolid == 0);
    time = 0.5f;
    manager.setTransform(second, shifted(2.2));
    CHECK(at(0.501, -0.499).baseColor == looks({0.125, 0.5, 0}));
    CHECK(at(2).baseColor == looks({0.5, 0.5, 1}));

    add({square(), ownMaterial("s.baseColor.rg = s.uv;", "v.position.z += v.time * v.instanceOrigin.x;")}, shifted(6));
    CHECK(at(6.25, -0.25).distance == Approx(7));
    CHECK(at(6.25, -0.25).baseColor == looks({0.75, 0.25, 1}));
    time = 0.25f;
    CHECK(at(6).distance == Approx(8.5));

    const PlainProgram program{shader("v", "void main() { gl_Position = vec4(0); }"), nullptr,
                               shader("f", "out vec4 color; void main() { color = vec4(1); }")};
    add({square(), std::make_shared<Material>(std::make_shared<Effect>(EffectDescription{"plain", nullptr, program}))},
        shifted(8));
    CHECK(at(8).baseColor == looks(glm::vec3(0.5f)));
    CHECK(at(8).emissive == black);
}

} // namespace
} // namespace sheaf::test
