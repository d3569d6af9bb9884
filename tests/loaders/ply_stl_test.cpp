#include "loaders/import_fixture.hpp"

#include <limits>

namespace sheaf::test {
namespace {

const std::string xyz = "property float x\nproperty float y\nproperty float z\n";
const std::string oneFace = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string squareRows = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

std::string ply(const std::string& elements, const std::string& body, const std::string& format = "ascii") {
    return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n" + body;
}

std::string squarePly(const std::string& elements, const std::string& rows) {
    return ply("element vertex 4\n" + xyz + elements, squareRows + rows);
}

/// With doubles, short indices, and an element and a list that mean nothing to Sheaf.
template <std::endian Order>
std::string binarySquarePly() {
    const auto i16 = [](int value) { return static_cast<std::int16_t>(value); };
    return ply(
        "element camera 1\nproperty list uchar float view\nelement vertex 4\nproperty double x\nproperty float64 y\n"
        "element face 1\nproperty list ushort short vertex_index\nproperty float quality\n",
        packed<Order>('\n', 0.0, 0.0, 0.0, 0.0, 0.0) + packed<Order>(0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0) +
            packed<Order>(i16(4), i16(0), i16(1), i16(2), i16(3), 0.5f),
        Order == std::endian::big ? "binary_big_endian" : "binary_little_endian");
}

/// A triangle with sides of 1 for each of `spares`, side by side, with NaN normals.
std::string binaryStl(std::string label, std::uint32_t count, std::initializer_list<std::uint16_t> spares) {
    label.resize(80, ' ');
    label += packed(count);
    const float nan = std::numeric_limits<float>::quiet_NaN();
    float x = 0;
    for (const std::uint16_t spare : spares) {
        label += packed(nan, nan, nan, x, 0.0f, 0.0f, x + 1, 0.0f, 0.0f, x, 1.0f, 0.0f, spare);
        ++x;
    }
    return label;
}

const std::string textStl = "solid my part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\n"
                            "endloop\nendfacet\nendsolid my part\n";

TEST_CASE_METHOD(ImportFixture, "Every spelling of a PLY square gives the same square") {
    const std::string plain = squarePly(oneFace, "4 0 1 2 3\n");
    const std::string text = GENERATE_COPY(
        as<std::string>(), plain, "\xEF\xBB\xBF" + plain, asUtf16(plain), replaced(plain, "\n", " \r\n\r\n"),
        replaced(plain, "\n", "\r"), replaced(plain, "element face", "Made by a scanner\nelement face"),
        squarePly(oneFace, "4 0 1\n2 3 99"), ply(oneFace + "element vertex 4\n" + xyz, "4 0 1 2 3\n" + squareRows),
        squarePly(oneFace + "element nothing 99999999999\nelement lost 5\nproperty int n\n", "4 0 1 2 3"),
        squarePly("element tristrips 1\nproperty list int int vertex_indices\n", "5 0 1 3 2 -1"),
        squarePly("element tristrips 1\nproperty list int int vertex_indices\n", "7 0 1 2 -1 0 2 3"),
        binarySquarePly<std::endian::little>(), binarySquarePly<std::endian::big>(),
        replaced(binarySquarePly<std::endian::big>(), "end_header\n", "end_header\r\n"));
    CAPTURE(text);
    load("model.ply", text);
    CHECK(frontAndBackArea() == Near(glm::dvec2(1, 0)));
    for (const Corner& corner : corners()) CHECK(corner.normal == Near(glm::vec3(0, 0, 1)));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "A broken PLY is refused with the cause") {
    using enum ErrorCode;
    checkRefused("a.ply", squarePly(oneFace, "3 0 1 4\n"), InvalidData, {"a.ply", "face 1", "vertex 4", "0 to 3"});
    checkRefused("a.ply", squarePly(oneFace, "2000000000 0 1 2\n"), InvalidData, {"face 1", "incomplete"});
    checkRefused("a.ply", squarePly(oneFace, "3 0 one 2\n"), InvalidData, {"line 14", "one"});
    checkRefused("a.ply", ply("element vertex 400000000\n" + xyz, squareRows), InvalidData,
                 {"400000000", "incomplete"});
    checkRefused("a.ply", ply("element vertex 1\nproperty half x\n", "0"), InvalidData, {"line 4", "half"});
    checkRefused("a.ply", ply("element vertex 1\nproperty float a\n", "0"), InvalidData, {"x and y"});
    const std::string whole = binarySquarePly<std::endian::little>();
    for (std::size_t size = 3; size < whole.size(); size += 7)
        checkRefused("a.ply", whole.substr(0, size), InvalidData, {"a.ply"});
}

TEST_CASE_METHOD(ImportFixture, "PLY colours are read in every range") {
    const auto [type, row] = GENERATE(table<std::string, std::string>({{"uchar", "255 128 0 0"},
                                                                       {"float", "1 0.50196 0 1"},
                                                                       {"float", "255 128 0 255"},
                                                                       {"ushort", "65535 32896 0 65535"},
                                                                       {"int", "255 128 0 255"},
                                                                       {"char", "-1 -128 0 -1"}}));
    CAPTURE(type, row);
    load("cloud.ply",
         ply("element vertex 2\n" + xyz +
                 replaced("property T red\nproperty T green\nproperty T blue\nproperty T alpha\n", "T", type),
             "0 0 0 " + row + "\nnan nan nan " + row));
    REQUIRE(corners(Primitive::Points).size() == 1);
    CHECK(corners(Primitive::Points)[0].color == Near(glm::vec4(1, 0.21586, 0, 1)));
    CHECK(value("baseColor") == glm::vec4(1));
    CHECK(material().alphaMode() == AlphaMode::Opaque);
    CHECK(warned("1 of 2"));
}

TEST_CASE_METHOD(ImportFixture, "PLY faces carry colours, UVs and textures across shared vertices") {
    const std::string twoFaces = replaced(oneFace, "1", "2");
    load("colors.ply", squarePly(twoFaces + "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                                            "element edge 1\nproperty int vertex1\nproperty int vertex2\n",
                                 "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n1 3\n"));
    CHECK(corners()[0].color == glm::vec4(1, 0, 0, 1));
    CHECK(corners()[3].color == glm::vec4(0, 0, 1, 1));
    CHECK(corners(Primitive::Lines).size() == 2);

    writeImage("a b.png", {{255, 0, 0, 255}});
    writeImage("c.png", {{0, 0, 255, 255}});
    load("scan.ply", squarePly("comment TextureFile a b.png\ncomment TextureFile c.png\n" + twoFaces +
                                   "property list uchar float texcoord\nproperty int texnumber\n",
                               "3 0 1 2 6 0.25 0 1 0 1 1 1\n3 0 2 3 6 0.75 0 1 1 0 1 0\n"));
    REQUIRE(parts.size() == 2);
    CHECK(material(0).texture("baseColorMap").image->pixel(0, 0).r == 1);
    CHECK(corners()[0].uv == glm::vec2(0.75, 0));
    CHECK(material(1).texture("baseColorMap").image->pixel(0, 0).b == 1);
    CHECK(corners()[3].uv == glm::vec2(0.25, 0));
}

TEST_CASE_METHOD(ImportFixture, "PLY and STL in map coordinates keep their precision") {
    const std::string rows = "V 500000 4000000 0\nV 500000.001 4000000 0\nV 500000 4000000.002 0\n";
    const auto [name, text] = GENERATE_COPY(table<std::string, std::string>(
        {{"site.ply", ply("element vertex 3\n" + xyz + oneFace, replaced(rows, "V", "") + "3 0 1 2")},
         {"site.stl", "solid\nfacet\n" + replaced(rows, "V", "vertex") + "endfacet\nendsolid"}}));
    load(name, text);
    CHECK(bounds().min == Near(glm::dvec3(500000, 4000000, 0), 1e-8));
    CHECK(bounds().size() == Near(glm::dvec3(0.001, 0.002, 0), 1e-8));
}

TEST_CASE_METHOD(ImportFixture, "Every spelling of an STL gives the same area and normals") {
    const std::string text = GENERATE(
        as<std::string>(), textStl, "\xEF\xBB\xBF  " + replaced(textStl, "\n", "\r\n"), asUtf16(textStl),
        replaced(textStl, "\n", " "), replaced(replaced(textStl, "vertex", "VERTEX"), "solid", "SOLID"),
        replaced(textStl, "normal 0", "normal -1.#IND00"),
        replaced(textStl, "vertex 2 0 0", "vertex 1,0 0 0\nvertex 1.0e+000 1 0"), "solid none\nendsolid\n" + textStl,
        binaryStl("", 2, {0, 0}), binaryStl("solid part\nfacet", 2, {0, 0}), binaryStl("solid", 0, {0, 0}),
        binaryStl("", 2, {0x2020, 0x2020}) + "end", binaryStl("", 2, {0, 0}) + std::string(50, '\0'));
    CAPTURE(text);
    load("part.stl", text);
    CHECK(frontAndBackArea() == Near(glm::dvec2(1, 0)));
    for (const Corner& corner : corners()) CHECK(corner.normal == Near(glm::vec3(0, 0, 1)));
    CHECK(corners().size() <= 6);
    CHECK(value("baseColor") == Near(glm::vec4(0.6, 0.6, 0.6, 1)));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ImportFixture, "STL solids are nodes, and facets are flat unless smoothing is asked for") {
    load("misnamed.obj", textStl + replaced(textStl, "my part", "lid"));
    REQUIRE(model->data().nodes.size() == 2);
    CHECK(model->data().nodes[0].name == "my part");
    CHECK(model->data().nodes[1].name == "lid");

    const std::string fold =
        replaced(textStl, "endsolid", "facet vertex 0 0 0 vertex 0 1 0 vertex -2 0 0.5 endfacet endsolid");
    load("fold.stl", fold);
    CHECK(corners()[0].normal == glm::vec3(0, 0, 1));
    load("fold.stl", fold, {.smoothStl = true});
    CHECK(corners()[0].normal.x > 0.1f);
    CHECK(parts[0].mesh->data().positions.size() == 4);
}

TEST_CASE_METHOD(ImportFixture, "STL colours follow both conventions") {
    const glm::vec4 red(1, 0, 0, 1), green(0, 1, 0, 1), blue(0, 0, 1, 1);
    load("viscam.stl", binaryStl("", 2, {0xFC00, 0x801F}));
    CHECK(corners()[0].color == red);
    CHECK(corners()[3].color == blue);

    const std::string magics("COLOR=\0\xFF\0\xFF", 10);
    load("magics.stl", binaryStl(magics, 2, {0x001F, 0x8000}));
    CHECK(corners()[0].color == red);
    CHECK(corners()[3].color == green);
    load("one colour.stl", binaryStl(magics, 2, {0, 0}));
    CHECK(value("baseColor") == green);
}

TEST_CASE_METHOD(ImportFixture, "An STL that is cut short is refused or reported") {
    using enum ErrorCode;
    checkRefused("a.stl", binaryStl("solid", 2, {0, 0}).substr(0, 150), InvalidData,
                 {"a.stl", "2 facets", "incomplete"});
    checkRefused("a.stl", textStl.substr(0, textStl.find("vertex 0 1")), InvalidData, {"incomplete"});
    checkRefused("a.stl", replaced(textStl, "2 0 0", "2 0"), InvalidData, {"line 5"});
    checkRefused("a.stl", "solid a\nendsolid a\n", InvalidData, {"no facets"});
    checkRefused("a.stl", "<html>" + std::string(128, 'x'), UnknownFormat, {"a.stl"});
    load("a.stl", binaryStl("", 4'000'000'000, {0, 0}));
    CHECK(corners().size() == 6);
    CHECK(warned("4000000000"));
    load("a.stl", textStl + replaced(textStl, "2 0 0", "nan 0 0"));
    CHECK(corners().size() == 3);
    CHECK(warned("finite"));
}

} // namespace
} // namespace sheaf::test
