#include "loaders/sample_files.hpp"

namespace sheaf::test {
namespace {

constexpr glm::dvec3 site(500000.13, 5400000.27, 312.5);

std::vector<glm::dvec3> smallTriangleAt(const glm::dvec3& place) {
    return {place, place + glm::dvec3(0.2, 0, 0), place + glm::dvec3(0, 0.2, 0)};
}

/// Point `index` of a DXF record, with blanks for line ends.
std::string dxfPoint(int index, const glm::dvec3& point) {
    std::string groups;
    for (int axis = 0; axis < 3; ++axis)
        groups += std::to_string(10 * axis + 10 + index) + " " + decimal(point[axis]) + " ";
    return groups;
}

std::string dxfFace(const std::vector<glm::dvec3>& corners) {
    return "0 3DFACE 8 roof " + dxfPoint(0, corners[0]) + dxfPoint(1, corners[1]) + dxfPoint(2, corners[2]) +
           dxfPoint(3, corners[2]);
}

struct MapFixture : ImportFixture {
    void loadDxf(const std::string& entities, const std::string& blocks = "") {
        const std::string file =
            "0 SECTION 2 BLOCKS " + blocks + "0 ENDSEC 0 SECTION 2 ENTITIES " + entities + "0 ENDSEC 0 EOF ";
        load("a.dxf", replaced(file, " ", "\r\n"));
    }

    /// To a tenth of a millimetre. `zIsUp` is for files that are turned to Y up.
    void checkCorners(const std::vector<glm::dvec3>& expected, bool zIsUp = false) {
        const std::vector<Corner> all = corners();
        REQUIRE(all.size() == expected.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            const glm::dvec3 point = expected[i];
            CHECK(all[i].position == Near(zIsUp ? glm::dvec3(point.x, point.z, -point.y) : point));
        }
        CHECK(warnings.empty());
    }

    std::vector<glm::dvec3> triangle = smallTriangleAt(site);
};

TEST_CASE_METHOD(MapFixture, "Collada and OFF keep a small triangle in map coordinates") {
    load("a.dae", colladaMesh(triangle, colladaTriangles(1)));
    checkCorners(triangle);
    load("a.dae",
         colladaMesh(smallTriangleAt({}), colladaTriangles(1), "<translate>" + decimals({site}) + "</translate>"));
    checkCorners(triangle);
    const std::string matrix = "<matrix>1 0 0 500000.13 0 1 0 5400000.27 0 0 1 312.5 0 0 0 1</matrix>";
    load("a.dae", replaced(colladaMesh(smallTriangleAt({}), colladaTriangles(1), matrix), "<node id='n'>", "<node>"));
    checkCorners(triangle);
    load("a.off", "OFF\n3 1 0\n" + decimals(triangle) + "3 0 1 2\n");
    checkCorners(triangle);
}

TEST_CASE_METHOD(MapFixture, "DXF keeps faces and meshes in map coordinates, also beside one at the origin") {
    loadDxf(dxfFace(triangle));
    checkCorners(triangle, true);

    std::string polyface = "0 POLYLINE 8 roof 66 1 70 64 71 3 72 1 " + dxfPoint(0, {});
    for (const glm::dvec3& corner : triangle) polyface += "0 VERTEX 8 roof " + dxfPoint(0, corner) + "70 192 ";
    polyface += "0 VERTEX 8 roof " + dxfPoint(0, {}) + "70 128 71 1 72 2 73 3 0 SEQEND ";
    const std::vector<glm::dvec3> legend = smallTriangleAt({1, 2, 3});
    loadDxf(polyface + dxfFace(legend));
    triangle.insert(triangle.begin(), legend.begin(), legend.end());
    checkCorners(triangle, true);
}

TEST_CASE_METHOD(MapFixture, "A DXF block is put in its place, near or far") {
    const glm::dvec3 place = GENERATE(glm::dvec3(5, 6, 7), glm::dvec3(site));
    const std::string tile =
        "0 BLOCK 2 tile " + dxfPoint(0, {1, 1, 0}) + dxfFace(smallTriangleAt({1, 1, 0})) + "0 ENDBLK ";
    const std::string house = "0 BLOCK 2 house 0 INSERT 2 tile " + dxfPoint(0, {0, 0, 3}) + "0 ENDBLK ";
    loadDxf("0 INSERT 2 house 41 2 50 90 " + dxfPoint(0, place), tile + house);
    const glm::dvec3 corner = place + glm::dvec3(0, 0, 3);
    checkCorners({corner, corner + glm::dvec3(0, 0.4, 0), corner + glm::dvec3(-0.2, 0, 0)}, true);

    checkError([&] { loadDxf("0 INSERT 2 ring ", "0 BLOCK 2 ring 0 INSERT 2 ring 0 ENDBLK "); },
               ErrorCode::LimitExceeded, {"cycle"});
}

TEST_CASE_METHOD(MapFixture, "What floats would collapse, and cannot be kept, is refused with the cause") {
    const std::string corners = replaced(replaced(decimals(triangle), " ", ";"), "\n", ";,");
    checkRefused("a.x", "xof 0303txt 0032\nMesh { 3; " + corners + " 1; 3;0,1,2;; }", ErrorCode::Unsupported,
                 {"a.x", "map coordinates", "steps of 0.5"});

    // One mesh has one origin.
    for (const glm::dvec3& corner : smallTriangleAt({})) triangle.push_back(corner);
    checkRefused("a.dae", colladaMesh(triangle, colladaTriangles(2)), ErrorCode::Unsupported, {"1 of the 2 faces"});
}

} // namespace
} // namespace sheaf::test
