#include "loaders/import_fixture.hpp"

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

struct MtlFixture : ImportFixture {
    MtlFixture() {
        writeImage("solid.png", {{200, 100, 50, 255}});
        writeImage("leaf.png", {{0, 200, 0, 255}, {0, 0, 0, 0}});
        writeImage("glass.png", {{0, 200, 0, 128}});
        writeImage("unused alpha.png", {{0, 200, 0, 0}});
        writeImage("grey.png", {{0, 0, 0, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}});
        writeImage("normal.png", {{128, 128, 255, 255}, {180, 128, 240, 255}});
    }
    void loadMaterial(const std::string& statements, const std::string& banner = {}) {
        folder.write("look.mtl", banner + "\nnewmtl skin\n" + statements + "\n");
        load("model.obj", "mtllib look.mtl\n" + square + "vt 0 0\nusemtl skin\nf 1/1 2/1 3/1 4/1\n");
    }
};

TEST_CASE_METHOD(ImportFixture, "Every spelling of an OBJ square gives the same square") {
    const std::string plain = square + "f 1 2 3 4\n";
    const std::string text = GENERATE_COPY(
        as<std::string>(), plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"),
        replaced(plain, " ", " \t "), replaced(plain, "\n", " # note\n\n  "), "\xEF\xBB\xBF" + plain, asUtf16(plain),
        plain + std::string(3, '\0'), square + "f -4 -3 -2 -1", square + "f 1 2 \\\n 3 \\ \r\n4",
        "f 1 2 3 4\n" + square, square + "f 1// 2// 3// 4//", square + "f 1/0/0 2/0/0 3/0/0 4/0/0",
        square + "f 1/1/1 2/2/2 3/3/3 4/4/4", square + "vn -1.#IND00 nan 1.#QNAN\nvt nan\nf 1/1/1 2/1/1 3/1/1 4/1/1",
        square + "vn 0 0 0\nf 1//1 2//1 3//1 4//1", square + "vn 0 0 7\nf 4//1 3//1 2//1 1//1",
        square + "v 1 2 3.1+e2\nvp 1\nusemtl\ng\nf\nf 1 2 3 4",
        "v 0,0 0 0\nv +1 0. -0\nv 1,0 10E-1 0 1\nv .0 1e+0 0\nf +1 2 3 4");
    CAPTURE(text);
    load("model.obj", text);
    CHECK(frontAndBackArea() == Near(glm::dvec2(1, 0)));
    CHECK(bounds().max == Near(glm::dvec3(1, 1, 0)));
    for (const Corner& corner : corners()) {
        CHECK(corner.normal == Near(glm::vec3(0, 0, 1)));
        CHECK(corner.uv == glm::vec2(0));
    }
    CHECK(material().doubleSided());
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "A broken OBJ is refused with its line") {
    checkRefused("a.obj", square + "f 1 2 5\n", ErrorCode::InvalidData, {"a.obj", "line 5", "vertex 5", "has 4"});
    checkRefused("a.obj", square + "f 1 2 4294967299\n", ErrorCode::InvalidData, {"line 5", "4294967299"});
    checkRefused("a.obj", square + "f 1 2 -5\n", ErrorCode::InvalidData, {"line 5", "-5"});
    checkRefused("a.obj", square + "f 0 1 2\n", ErrorCode::InvalidData, {"line 5", "from 1"});
    checkRefused("a.obj", square + "vt 0 0\nf 1/1 2/2 3/1\n", ErrorCode::InvalidData,
                 {"line 6", "texture coordinate 2"});
    checkRefused("a.obj", square + "f 1 2", ErrorCode::InvalidData, {"incomplete"});
    checkRefused("a.obj", square + "v 1 x 0\nf 1 2 5\n", ErrorCode::InvalidData, {"line 5", "1 x 0"});
    checkRefused("a.obj", square + "surf 0 1 0 1 1 2 3 4\n", ErrorCode::Unsupported, {"free-form"});
    checkRefused("a.obj", "", ErrorCode::InvalidData, {"is empty"});
    checkRefused("a.obj", "\x89PNG\r\n", ErrorCode::UnknownFormat, {"it is an image"});
    checkRefused("a.obj", "<html>Not found</html>", ErrorCode::UnknownFormat, {"a.obj"});
    resources.setLimits({.meshElements = 5});
    checkRefused("a.obj", square + "f 1 2 3 4\n", ErrorCode::LimitExceeded, {"meshElements"});
}

TEST_CASE_METHOD(ImportFixture, "A winding corridor of 60,000 corners is covered exactly") {
    // A square spiral one unit wide, which has ears only at its two ends.
    constexpr int legs = 30'000;
    const std::array<glm::ivec2, 4> diagonals{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    std::vector<glm::dvec2> outline(2 * std::size_t{legs});
    for (int leg = 0; leg < legs; ++leg) {
        const glm::ivec2 diagonal = diagonals[leg % 4];
        outline[leg] = diagonal * (4 + 2 * (leg / 4)) + (leg % 4 == 3 ? glm::ivec2(0, -2) : glm::ivec2(0));
        outline[outline.size() - 1 - leg] = outline[leg] - glm::dvec2(diagonal);
    }
    std::string text, face = "f";
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 a = outline[i], b = outline[(i + 1) % outline.size()];
        area += (a.x * b.y - a.y * b.x) / 2;
        text += "v " + std::to_string(static_cast<int>(a.x)) + " " + std::to_string(static_cast<int>(a.y)) + " 0\n";
        face += " " + std::to_string(i + 1);
    }
    load("spiral.obj", text + face);
    CHECK(frontAndBackArea() == glm::dvec2(area, 0));
}

TEST_CASE_METHOD(ImportFixture, "Concave polygons are covered exactly") {
    std::mt19937 random(7);
    for (int round = 0; round < 200; ++round) {
        const int count = 4 + static_cast<int>(random() % 40);
        std::vector<glm::dvec2> outline;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * i / count;
            outline.push_back(glm::round(glm::dvec2(std::cos(angle), std::sin(angle)) *
                                         (100.0 + 100 * static_cast<double>(random() % 9))));
        }
        if (round % 2 == 1) std::ranges::reverse(outline);
        std::string text, face = "f";
        double area = 0;
        for (int i = 0; i < count; ++i) {
            const glm::dvec2 a = outline[i], b = outline[(i + 1) % count];
            area += (a.x * b.y - a.y * b.x) / 2;
            text += "v " + std::to_string(a.x) + " " + std::to_string(a.y) + " 0\n";
            face += " " + std::to_string(i + 1);
        }
        load("star.obj", text + face);
        CAPTURE(round);
        REQUIRE(corners().size() == 3 * static_cast<std::size_t>(count - 2));
        REQUIRE(frontAndBackArea() == Near(glm::dvec2(std::max(area, 0.0), std::max(-area, 0.0))));
    }

    load("dart.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4");
    CHECK(frontAndBackArea() == Near(glm::dvec2(4, 0)));
    load("frame.obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5");
    CHECK(frontAndBackArea() == Near(glm::dvec2(8, 0)));
}

TEST_CASE_METHOD(ImportFixture, "OBJ smoothing groups decide normals, across UV seams too") {
    // Two faces that meet at a right angle along Y, or at 11 degrees.
    const std::string sharp = "v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 -1\nvt 0 0\nvt 1 1\n";
    const std::string gentle = replaced(sharp, "v 0 0 -1", "v 1 0 -0.2");
    const auto edgeNormal = [&](const std::string& vertices, const std::string& first, const std::string& second) {
        load("fold.obj", vertices + first + "\nf 1/1 2/1 3/1\n" + second + "\nf 2/2 1/2 4/2\n");
        return corners().front().normal;
    };
    const Near flat(glm::vec3(0, 0, 1));
    CHECK(edgeNormal(sharp, "s 1", "") == Near(glm::normalize(glm::vec3(1, 0, 1))));
    CHECK(corners()[3].normal == Near(glm::normalize(glm::vec3(1, 0, 1))));
    CHECK(edgeNormal(gentle, "s 1", "s 2") == flat);
    CHECK(edgeNormal(gentle, "s off", "") == flat);
    CHECK(edgeNormal(sharp, "", "") == flat);
    CHECK(edgeNormal(gentle, "", "").x > 0.02f);
}

TEST_CASE_METHOD(ImportFixture, "OBJ groups become nodes, with a part for each material and primitive") {
    folder.write("a.mtl", "newmtl red\nKd 1 0 0\n");
    folder.write("b c.mtl", "newmtl gr\xFCn\nKd 0 1 0\n");
    load("model.obj", "mtllib a.mtl b c.mtl\n" + square +
                          "o T\xFCr\nusemtl red\nf 1 2 3\nusemtl gr\xFCn\nf 1 3 4\nusemtl red\nf 1 2 4\n"
                          "o empty\no marks\nl 1 2 3\np 4\n");
    REQUIRE(model->data().nodes.size() == 2);
    CHECK(model->data().nodes[0].name == "Tür");
    REQUIRE(parts.size() == 4);
    CHECK(parts[0].mesh == parts[1].mesh);
    CHECK(parts[0].triangleCount() == 2);
    CHECK(material(1).name() == "grün");
    CHECK(value("diffuse", 1) == glm::vec4(0, 1, 0, 1));
    CHECK(corners(Primitive::Lines).size() == 4);
    CHECK(corners(Primitive::Points).size() == 1);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "OBJ vertices alone are a point cloud, with colours in either range") {
    load("cloud.obj", GENERATE("v 0 0 0 1 0.5 0\nv nan 0 0\nv 1 0 0\n", "v 0 0 0 255 127.5 0\nv nan 0 0\nv 1 0 0\n"));
    const auto points = corners(Primitive::Points);
    REQUIRE(points.size() == 2);
    CHECK(points[0].color == Near(glm::vec4(1, halfGrey, 0, 1)));
    CHECK(points[1].color == glm::vec4(1));
    CHECK(warned("line 2"));
}

TEST_CASE_METHOD(ImportFixture, "ZBrush's painted colours are read, and unknown statements are reported") {
    load("sculpt.obj", square + "#MRGB ffff0000ff00ff00\n#MRGB ff0000ff00ffffff\nf 1 2 3\nface 1 3 4\n");
    CHECK(corners()[0].color == glm::vec4(1, 0, 0, 1));
    CHECK(corners()[2].color == glm::vec4(0, 0, 1, 1));
    CHECK(warned("line 8: \"face\""));
}

TEST_CASE_METHOD(ImportFixture, "OBJ map coordinates keep their precision, and options give units") {
    const std::string text = "v 0 0 0\nv 500000 4000000 9\nv 500000.001 4000000 9\nv 500000 4000000.002 9\nf 2 3 4\n";
    load("site.obj", text);
    CHECK(bounds().min == Near(glm::dvec3(500000, 4000000, 9), 1e-8));
    CHECK(bounds().size() == Near(glm::dvec3(0.001, 0.002, 0), 1e-8));
    load("part.obj", square + "f 1 2 3 4", {.metersPerUnit = 0.001, .upAxis = UpAxis::Z});
    CHECK(bounds().min == Near(glm::dvec3(0, 0, -0.001), 1e-9));
}

TEST_CASE_METHOD(ImportFixture, "A missing MTL is reported, unless one has the model's name") {
    const std::string text = "mtllib old name.mtl\n" + square + "usemtl red\nf 1 2 3\n";
    load("model.obj", text);
    CHECK(warnings.size() == 1);
    CHECK(warned("old name.mtl"));
    CHECK_THROWS_AS(load("model.obj", text, {.strict = true}), Error);

    folder.write("model.mtl", "newmtl red\nKd 1 0 0\n");
    load("model.obj", text, {.strict = true});
    CHECK(value("diffuse") == glm::vec4(1, 0, 0, 1));
    load("model.obj", replaced(text, "red", "blue"));
    CHECK(warned("\"blue\""));
}

TEST_CASE_METHOD(MtlFixture, "MTL colours are sRGB, and Blender's linear") {
    loadMaterial("Kd 0.5 1 0\nKs 0.5\nNs 80\nKe 4 2 0");
    CHECK(material().effect() == Effect::classic());
    CHECK(value("diffuse") == Near(glm::vec4(halfGrey, 1, 0, 1)));
    CHECK(value("specular") == Near(glm::vec4(halfGrey, halfGrey, halfGrey, 0)));
    CHECK(value("specularPower").x == 80);
    CHECK(value("emissive") == Near(glm::vec4(4, 4 * halfGrey, 0, 0)));
    loadMaterial("Kd 0.5 1 0", "# Blender 4.2.0 MTL File: 'None'");
    CHECK(value("diffuse") == glm::vec4(0.5, 1, 0, 1));
    loadMaterial("Ks 1 1 1\nNs 80\nillum 1");
    CHECK(value("specular") == glm::vec4(0));
    loadMaterial("Kd 1 0 0\nPr 0.25\nPm 1\nPc 0.5");
    CHECK(value("roughness").x == 0.25f);
    CHECK(value("metallic").x == 1);
    CHECK(value("clearcoat").x == 0.5f);
}

TEST_CASE_METHOD(MtlFixture, "MTL transparency comes from d, Tr and the images") {
    using enum AlphaMode;
    const auto [statements, mode, alpha] =
        GENERATE(table<std::string, AlphaMode, float>({{"d 0.25", Blend, 0.25f},
                                                       {"Tr 0.25", Blend, 0.75f},
                                                       {"Tr 0.9\nd 1", Opaque, 1.0f},
                                                       {"Tr 1", Opaque, 1.0f},
                                                       {"d 0", Opaque, 1.0f},
                                                       {"map_Kd solid.png", Opaque, 1.0f},
                                                       {"map_Kd leaf.png", Mask, 1.0f},
                                                       {"map_Kd glass.png", Blend, 1.0f},
                                                       {"map_Kd unused alpha.png", Opaque, 1.0f},
                                                       {"map_d grey.png", Mask, 1.0f},
                                                       {"map_Kd solid.png\nmap_d solid.png", Opaque, 1.0f}}));
    CAPTURE(statements);
    loadMaterial(statements);
    CHECK(material().alphaMode() == mode);
    CHECK(value("diffuse").a == alpha);
    // An alpha channel would be read in place of the grey.
    if (const auto& image = material().texture("opacityMap").image) CHECK(image->format().channels == 1);
}

TEST_CASE_METHOD(MtlFixture, "MTL maps take their options, and their pixels tell bumps from normals") {
    loadMaterial("MAP_KD -blendu on -s 2 3 -o -0.5 0.25 0 -mm 0 1 -clamp on \"unused alpha.png\" # note");
    const Texture& texture = material().texture("diffuseMap");
    REQUIRE(texture.image);
    CHECK(texture.transform * glm::vec3(1) == Near(glm::vec2(1.5, 3.25)));
    CHECK(texture.sampler.wrapV == Wrap::Clamp);

    loadMaterial("map_Bump normal.png -bm 0.5");
    CHECK(material().texture("normalMap").image);
    CHECK(value("normalScale").x == 0.5f);
    loadMaterial("bump -bm 2 grey.png");
    CHECK(material().texture("bumpMap").image);
    CHECK_FALSE(material().texture("normalMap").image);
    CHECK(value("bumpScale").x == 2);
    CHECK(warnings.empty());

    loadMaterial("Ke 1 1 1\nmap_Ke absent.png");
    CHECK(value("emissive") == glm::vec4(0));
    CHECK(warned("absent.png"));
}

} // namespace
} // namespace sheaf::test
