#include "loaders/sample_files.hpp"

#include <sheaf/scene/scene.hpp>

#include <glm/gtc/constants.hpp>

#include <random>

namespace sheaf::test {
namespace {

/// Loads one `<ph>` in the XY plane, and checks that it is covered once, with every triangle facing the same way.
struct HoleFixture : ImportFixture {
    using Ring = std::vector<glm::dvec2>;

    static Ring rectangle(double x, double y, double width, double height) {
        return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    }

    static double areaOf(const Ring& ring) {
        double twice = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 from = ring[i], to = ring[(i + 1) % ring.size()];
            twice += from.x * to.y - from.y * to.x;
        }
        return twice / 2;
    }

    void checkCovered(const std::vector<Ring>& rings) {
        std::vector<glm::dvec3> positions;
        std::string polygon;
        double area = 0;
        for (const Ring& ring : rings) {
            const bool isHole = !positions.empty();
            area += std::abs(areaOf(ring)) * (isHole ? -1 : 1);
            polygon += isHole ? "<h>" : "<p>";
            for (const glm::dvec2& corner : ring) {
                // The position's index is the second of two.
                polygon += "0 " + std::to_string(positions.size()) + " ";
                positions.emplace_back(corner, 0);
            }
            polygon += isHole ? "</h>" : "</p>";
        }
        const std::string faces = "<polygons count='1'><input semantic='COLOR' source='#p' offset='0'/>"
                                  "<input semantic='VERTEX' source='#v' offset='1'/><ph>" +
                                  polygon + "</ph></polygons>";
        load("a.dae", colladaMesh(positions, faces));
        CHECK(frontAndBackArea() == Near(areaOf(rings[0]) > 0 ? glm::dvec2(area, 0) : glm::dvec2(0, area), 1e-3));
    }
};

TEST_CASE_METHOD(HoleFixture, "A Collada wall keeps its rows of windows open, however they wind") {
    const bool turnsWall = GENERATE(false, true), turnsWindows = GENERATE(false, true);
    std::vector<Ring> rings{rectangle(0, 0, 13, 10)};
    for (int i = 0; i < 12; ++i) rings.push_back(rectangle(1 + 3 * (i % 4), 1 + 3 * (i >> 2), 2, 2));
    for (Ring& ring : rings)
        if (&ring == rings.data() ? turnsWall : turnsWindows) std::ranges::reverse(ring);
    checkCovered(rings);
}

TEST_CASE_METHOD(HoleFixture, "Any Collada polygon with holes is covered exactly") {
    std::mt19937 random(5);
    const auto star = [&](const glm::dvec2& centre, double radius, std::size_t corners) {
        Ring ring;
        for (std::size_t i = 0; i < corners; ++i) {
            const double angle = glm::two_pi<double>() * static_cast<double>(i) / static_cast<double>(corners),
                         reach = radius * (1 + static_cast<double>(random() % 9) / 8);
            // On a grid, so that many corners are in line.
            ring.push_back(centre + glm::round(glm::dvec2(std::cos(angle), std::sin(angle)) * reach));
        }
        return ring;
    };
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        std::vector<Ring> rings{star({0, 0}, 80, 8 + random() % 20)};
        for (int cell = 0; cell < 25; ++cell)
            if (random() % 2 == 0)
                rings.push_back(star(glm::ivec2(cell % 5 - 2, cell / 5 - 2) * 18, 4, 3 + random() % 6));
        checkCovered(rings);
    }
}

TEST_CASE_METHOD(HoleFixture, "A Collada polygon with a thousand holes is covered, and one with ten thousand refused") {
    const auto sieve = [](int side) {
        std::vector<Ring> rings{rectangle(0, 0, 3 * side + 1, 3 * side + 1)};
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column) rings.push_back(rectangle(1 + 3 * column, 1 + 3 * row, 2, 2));
        return rings;
    };
    checkCovered(sieve(32));
    checkError([&] { checkCovered(sieve(100)); }, ErrorCode::LimitExceeded, {"10000 holes", "triangles"});
}

TEST_CASE_METHOD(ImportFixture, "A Collada hole that names a missing vertex is refused") {
    const std::string faces = "<polygons count='1'><input semantic='VERTEX' source='#v' offset='0'/>"
                              "<ph><p>0 1 2</p><h>0 1 77</h></ph></polygons>";
    checkRefused("a.dae", colladaMesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, faces), ErrorCode::InvalidData,
                 {"\"77\"", "3 vertices"});
}

TEST_CASE_METHOD(ImportFixture, "A Collada colour may lack its alpha") {
    const std::string file = sample("dae-z-up/model.dae"), texture = R"(<texture texture="samp" texcoord="st"/>)";
    load("a.dae", replaced(file, texture, "<color>\n 1 0.5 0\n</color>"));
    CHECK(value("diffuse") == Near(glm::vec4(1, halfGrey, 0, 1)));
    load("a.dae", replaced(file, texture, "<color>0.5</color>"));
    CHECK(value("diffuse") == Near(glm::vec4(halfGrey, halfGrey, halfGrey, 1)));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "A Collada image that names no file is left out, and named if it is used") {
    writeImage("quad.png", {{255, 0, 0, 255}});
    std::string file = sample("dae-z-up/model.dae");
    if (GENERATE(false, true))
        file = replaced(replaced(file, "1.4.1", "1.5.0"), "<source>surf</source>", "<instance_image url='#pic'/>");
    const std::string named = "<init_from>quad.png</init_from>";
    const std::string nothing =
        GENERATE("", "<init_from/>", "<init_from> </init_from>", "<init_from><ref/></init_from>");
    load("a.dae", replaced(file, named, nothing));
    CHECK(corners().size() == 6);
    CHECK(warnings.size() == 1);
    CHECK(warned("image \"pic\" names no file"));

    file = replaced(file, named, "<init_from><ref>quad.png</ref></init_from>");
    load("a.dae", replaced(file, "</library_images>", "<image id='spare'>" + nothing + "</image></library_images>"));
    CHECK(material().texture("diffuseMap").image);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "Collada's STEP keys hold their value up to the next key") {
    const auto source = [](const std::string& id, const std::string& array, const std::string& values) {
        return "<source id='" + id + "'><" + array + " id='" + id + "s' count='4'>" + values + "</" + array +
               "><technique_common><accessor source='#" + id +
               "s' count='4'><param name='X' type='float'/></accessor>"
               "</technique_common></source>";
    };
    // Both samplers share their times and values.
    const auto sampler = [](const std::string& id, const std::string& kinds) {
        return "<sampler id='" + id +
               "'><input semantic='INPUT' source='#time'/><input semantic='OUTPUT' source='#value'/>"
               "<input semantic='INTERPOLATION' source='#" +
               kinds + "'/></sampler>";
    };
    const std::string library =
        "<library_animations><animation id='hop'>" + source("time", "float_array", "0 0.7 1.3 90.1") +
        source("value", "float_array", "0 10 20 30") + source("mixed", "Name_array", "STEP LINEAR STEP STEP") +
        source("even", "Name_array", "LINEAR LINEAR LINEAR LINEAR") + sampler("x", "mixed") + sampler("y", "even") +
        "<channel source='#x' target='n/at.X'/><channel source='#y' target='n/at.Y'/></animation></library_animations>";
    const std::string file =
        colladaMesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, colladaTriangles(1), "<translate sid='at'>0 0 0</translate>");
    load("a.dae", replaced(file, "<library_visual_scenes>", library + "<library_visual_scenes>"));

    Scene scene;
    const PlaybackId playback = scene.play(scene.add(model), 0, {.loop = false});
    for (const auto& [time, x] :
         {std::pair(0.35, 0), {0.699, 0}, {0.7, 10}, {1.0, 15}, {1.3, 20}, {90.09, 20}, {90.1, 30}}) {
        CAPTURE(time);
        scene.seek(playback, time);
        CHECK(scene.bounds().min.x == Approx(x).margin(1e-3));
    }
    scene.seek(playback, 0.35);
    CHECK(scene.bounds().min.y == Approx(5));
}

} // namespace
} // namespace sheaf::test
