#include "loaders/fbx/fbx_fixture.hpp"

namespace sheaf::test {
namespace {

struct FbxMeshFixture : FbxFixture {
    /// Side by side, from the origin to (2, 1, 0).
    static std::string twoSquares() {
        return array("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0,2,0,0,2,1,0") +
               array("PolygonVertexIndex", "0,1,2,-4,1,4,5,-3");
    }
    void addCluster(std::int64_t skin, std::int64_t bone, const std::string& points, const std::string& weights,
                    const std::string& shift = "0,0,0") {
        const std::string body = array("Indexes", points) + array("Weights", weights) +
                                 array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0," + shift + ",1");
        connect(bone, connect(add("Deformer", "", "Cluster", body), skin));
    }
};

TEST_CASE_METHOD(FbxMeshFixture, "FBX layers are read by point, corner, polygon or once, directly or through indices") {
    addMesh(addNode("a"),
            twoSquares() + layer("Normal", "AllSame", array("Normals", "0,0,2")) +
                layer("UV", "ByPolygonVertex", array("UV", "0,0,0.5,0.25") + array("UVIndex", "0,1,1,0,1,-1,-1,1")) +
                layer("Color", GENERATE("ByVertice", "ByControlPoint"),
                      array("Colors", "1,0,0,1,0.5,0.5,0.5,1") + array("ColorIndex", "0,0,0,0,1,1")));
    loadFbx();
    CHECK(parts.at(0).mesh->data().positions.size() == 6);
    for (const Corner& corner : corners()) {
        CHECK(corner.normal == glm::vec3(0, 0, 1));
        CHECK(corner.uv == (corner.position.x == 1 ? glm::vec2(0.5, 0.25) : glm::vec2(0)));
        CHECK(corner.color == Near(corner.position.x == 2 ? glm::vec4(glm::vec3(halfGrey), 1) : glm::vec4(1, 0, 0, 1)));
    }
}

TEST_CASE_METHOD(FbxMeshFixture, "Each instance of an FBX mesh gives its polygons materials of its own") {
    const auto first = addNode("first"), second = addNode("second");
    connect(addMesh(first, twoSquares() + layer("Material", "ByPolygon", array("Materials", "1,0"))), second);
    connect(add("Material", "red", "", ""), first);
    connect(connect(add("Material", "blue", "", ""), first), second);
    loadFbx();
    REQUIRE(parts.size() == 4);
    CHECK(material(0).name() == "red");
    CHECK(parts[0].bounds().min.x == 1);
    for (const std::size_t part : {1, 2, 3}) {
        CHECK(material(part).name() == "blue");
        CHECK(parts[part].mesh == parts[0].mesh);
    }
}

TEST_CASE_METHOD(FbxMeshFixture, "FBX polygons may be concave, lines, or in map coordinates") {
    addMesh(addNode("a"), array("Vertices", "4000000,0,0,4000000.2,0,0,4000000.2,0.2,0,4000000.1,0.1,0,4000000,0.2,0") +
                              array("PolygonVertexIndex", "0,1,2,3,-5,2,-5") +
                              layer("Color", "AllSame", array("Colors", "0,0,0,1")));
    loadFbx();
    CHECK(frontAndBackArea() == Near(glm::dvec2(0.03, 0), 1e-6));
    CHECK(corners(Primitive::Lines).size() == 2);
    CHECK(parts[0].mesh->data().colors.empty()); // A set that was never painted.
}

TEST_CASE_METHOD(FbxMeshFixture, "Points with no polygons are drawn only where they are the whole model") {
    addMesh(addNode("cloud"), array("Vertices", "0,0,0,1,0,0"));
    loadFbx();
    CHECK(corners(Primitive::Points).size() == 2);
    addMesh(addNode("solid"));
    loadFbx();
    CHECK(corners(Primitive::Points).empty());
}

TEST_CASE_METHOD(FbxMeshFixture, "FBX skins find their bones by identity, and leave unweighted points with the mesh") {
    for (const char* height : {"2", "5"}) {
        const auto node =
            addNode(std::string("skin") + height, {{"Lcl Translation", "-3,0,0"}, {"GeometricTranslation", "0,0,1"}});
        const auto skin = connect(add("Deformer", "", "Skin", ""), addMesh(node));
        addCluster(skin, addNode("bone", {{"Lcl Translation", std::string("0,") + height + ",0"}}), "2,3,99",
                   "0.5,0.5,1", "0,-1,0");
    }
    loadFbx();
    CHECK(drawn("skin2").min == Near(glm::dvec3(-3, 0, 1)));
    CHECK(drawn("skin2").max == Near(glm::dvec3(1, 2, 1)));
    CHECK(drawn("skin5").max == Near(glm::dvec3(1, 5, 1)));
}

TEST_CASE_METHOD(FbxMeshFixture, "More than four FBX bones may move a point") {
    const auto skin = connect(add("Deformer", "", "Skin", ""), addMesh(addNode("a")));
    for (int bone = 1; bone <= 9; ++bone)
        addCluster(skin, addNode("bone", {{"Lcl Translation", "0,0," + std::to_string(bone)}}), "0,1,2,3", "1,1,1,1");
    loadFbx();
    CHECK(drawn().max == Near(glm::dvec3(1, 1, 5)));
}

TEST_CASE_METHOD(FbxMeshFixture, "An FBX blend shape stands at its saved weight, and passes through its in-betweens") {
    const auto [percent, x, z] = GENERATE(table<const char*, double, double>(
        {{"0", 0, 0}, {"10", 0.5, 0}, {"20", 1, 0}, {"60", 0.5, 2}, {"100", 0, 4}, {"140", -0.5, 6}, {"-20", -1, 0}}));
    const auto blendShape = connect(add("Deformer", "", "BlendShape", ""), addMesh(addNode("a")));
    const std::string body = properties({{"DeformPercent", percent}}) + array("FullWeights", "20,100");
    const auto channel = connect(add("Deformer", "smile", "BlendShapeChannel", body), blendShape);
    for (const std::string offset : {"1,0,0", "0,0,4"}) {
        std::string offsets = offset;
        for (int point = 1; point < 4; ++point) offsets.append(",").append(offset);
        connect(add("Geometry", "partly", "Shape", array("Indexes", "0,1,2,3") + array("Vertices", offsets)), channel);
    }
    loadFbx();
    CHECK(drawn().min == Near(glm::dvec3(x, 0, z)));
    CHECK(parts[0].mesh->data().morphTargets.at(1).name == "smile");
}

} // namespace
} // namespace sheaf::test
