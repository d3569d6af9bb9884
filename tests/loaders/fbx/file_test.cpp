#include "loaders/fbx/fbx_fixture.hpp"

#include <numeric>

namespace sheaf::test {
namespace {

/// A record of a binary file, whose numbers are in the byte order `Order`.
template <std::endian Order>
struct BinaryRecord {
    std::string name;
    std::vector<std::string> values;
    std::vector<BinaryRecord> children;

    static std::string text(std::string_view bytes) {
        return 'S' + packed<Order>(static_cast<std::uint32_t>(bytes.size())).append(bytes);
    }
    static std::string identity(std::int64_t number) { return 'L' + packed<Order>(number); }
    /// Deflated as one stored block, if asked.
    template <class... Numbers>
    static std::string array(char type, bool deflated, Numbers... numbers) {
        std::string data = packed<Order>(numbers...);
        if (deflated) {
            std::uint32_t sum = 1, sumOfSums = 0;
            for (const unsigned char byte : data) sumOfSums += sum += byte;
            const auto size = static_cast<std::uint16_t>(data.size());
            data = "\x78\x01\x01" + packed(size, static_cast<std::uint16_t>(~size)) + data +
                   packed<std::endian::big>((sumOfSums % 65521) << 16 | sum % 65521);
        }
        return type +
               packed<Order>(std::uint32_t{sizeof...(numbers)}, std::uint32_t{deflated},
                             static_cast<std::uint32_t>(data.size())) +
               data;
    }

    template <class Offset>
    void appendTo(std::string& file) const {
        const std::size_t start = file.size();
        const std::string bytes = std::accumulate(values.begin(), values.end(), std::string());
        file += packed<Order>(Offset{0}, static_cast<Offset>(values.size()), static_cast<Offset>(bytes.size()),
                              static_cast<std::uint8_t>(name.size())) +
                name + bytes;
        for (const BinaryRecord& child : children) child.appendTo<Offset>(file);
        if (!children.empty()) file.append(3 * sizeof(Offset) + 1, '\0');
        file.replace(start, sizeof(Offset), packed<Order>(static_cast<Offset>(file.size())));
    }
};

/// One triangle of 3 by 4 cm.
template <std::endian Order, class Offset>
std::string binaryTriangle(bool deflated) {
    using namespace std::string_view_literals;
    using Record = BinaryRecord<Order>;
    const Record mesh{"Geometry",
                      {Record::identity(1), Record::text("\0\1Geometry"sv), Record::text("Mesh")},
                      {{"Vertices", {Record::array('d', deflated, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 4.0, 0.0)}},
                       {"PolygonVertexIndex", {Record::array('i', deflated, 0, 1, -3)}}}};
    const Record node{"Model", {Record::identity(2), Record::text("a::b\0\1Model"sv), Record::text("Mesh")}};
    const Record connection{"C", {Record::text("OO"), Record::identity(1), Record::identity(2)}};
    std::string file("Kaydara FBX Binary  \0\x1A"sv);
    file += packed<Order>(Order == std::endian::big, sizeof(Offset) == 8 ? 7700 : 7400);
    for (const Record& section : {Record{"Objects", {}, {mesh, node}}, Record{"Connections", {}, {connection}}})
        section.template appendTo<Offset>(file);
    return file.append(3 * sizeof(Offset) + 1, '\0');
}

TEST_CASE_METHOD(FbxFixture, "Binary FBX is read in each of its forms, and refused wherever it is cut") {
    const bool deflated = GENERATE(false, true);
    const std::string file = GENERATE_COPY(binaryTriangle<std::endian::little, std::uint32_t>(deflated),
                                           binaryTriangle<std::endian::little, std::uint64_t>(deflated),
                                           binaryTriangle<std::endian::big, std::uint32_t>(deflated));
    loadFbx(file);
    CHECK(drawn("a::b").max == Near(glm::dvec3(0.03, 0.04, 0), 1e-7));
    for (std::size_t kept = 20; kept < file.size(); kept += 7)
        checkRefused("cut.fbx", file.substr(0, kept), ErrorCode::InvalidData, {"cut.fbx", "incomplete"});
}

TEST_CASE_METHOD(FbxFixture, "A damaged array in binary FBX is named, before it takes memory") {
    const std::string file = binaryTriangle<std::endian::little, std::uint32_t>(true);
    checkRefused("a.fbx", replaced(file, packed(3.0), packed(5.0)), ErrorCode::InvalidData,
                 {"a::b", "Vertices", "damaged"});
    checkRefused("a.fbx", replaced(file, 'd' + packed(9), 'd' + packed(2'000'000'000)), ErrorCode::InvalidData,
                 {"Vertices"});
}

TEST_CASE_METHOD(FbxFixture, "Text FBX is read as people's programs save it, and refused wherever it is cut") {
    addMesh(addNode("&quot;T\xFCr&quot; {1}; a:b"), "; A comment: {\n" + square());
    const std::string clean = text();
    for (const std::string& file :
         {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          replaced(clean, "a: 0,0,0,", "a: +0,0e0\n,0.,\n"), clean.substr(clean.find('\n') + 1)}) {
        loadFbx(file);
        CHECK(drawn("\"T\xC3\xBCr\" {1}; a:b").max == Near(glm::dvec3(1, 1, 0)));
    }
    for (std::size_t kept = 8; kept < clean.rfind('}'); ++kept)
        checkRefused("cut.fbx", clean.substr(0, kept), ErrorCode::InvalidData, {"cut.fbx", "incomplete"});
}

TEST_CASE_METHOD(FbxFixture, "What is wrong with an FBX file is named") {
    const auto node = addNode("door");
    addMesh(node);
    checkRefused("a.fbx", "", ErrorCode::InvalidData, {"a.fbx", "empty"});
    checkRefused("a.fbx", replaced(text(), "2,-4", "2,-9"), ErrorCode::InvalidData, {"door", "point 8 of 4"});
    checkRefused("a.fbx", replaced(text(), "a: 0,0,0", "a: 0,x,0"), ErrorCode::InvalidData, {"door", "Vertices"});
    checkRefused("a.fbx", text() + "}", ErrorCode::InvalidData, {"line", "closes nothing"});
    checkRefused("a.fbx", replaced(text(), "7400", "5800"), ErrorCode::Unsupported, {"FBX 5"});
    checkRefused("a.fbx", text() + replaced(std::string(999, '{'), "{", "A: {"), ErrorCode::LimitExceeded, {"nesting"});

    addNode("surface", {}, 0, "NurbsSurface");
    loadFbx();
    CHECK(warned("NURBS"));
    resources.setLimits({.nodes = 1});
    checkRefused("b.fbx", text(), ErrorCode::LimitExceeded, {"Limits::nodes"});
    resources.setLimits({});
    connect(node, addNode("child", {}, node));
    checkRefused("b.fbx", text(), ErrorCode::InvalidData, {"ancestors"});
}

TEST_CASE_METHOD(FbxFixture, "FBX 6 keeps meshes, shapes, textures and takes in places of its own") {
    writeImage("red.png", {{255, 0, 0, 255}});
    loadFbx(R"fbx(; FBX 6.1.0 project file
        FBXHeaderExtension:  { FBXVersion: 6100 }
        Objects:  {
            Model: "Model::Producer Top", "Camera" { }
            Model: "Model::a", "Mesh" {
                Properties60:  { Property: "lift", "Number", "AN",50 }
                Vertices: 0,0,0,1,0,0
                ,1,1,0,0,1,0
                PolygonVertexIndex: 0,1,-3,0,2,-4
                LayerElementTexture: 0 { MappingInformationType: "ByPolygon" TextureId: -1,0 }
                Shape: "lift" { Indexes: 2 Vertices: 0,0,8 }
            }
            Texture: "Texture::red", "" { FileName: "red.png" }
            GlobalSettings:  { Properties60:  { Property: "UnitScaleFactor", "double", "",100 } }
        }
        Connections:  {
            Connect: "OO", "Model::a", "Model::Scene"
            Connect: "OO", "Texture::red", "Model::a"
        }
        Takes:  { Take: "jump" {
            LocalTime: 0,138558474000
            Model: "Model::a" {
                Channel: "Transform" { Channel: "T" {
                    Channel: "X" { Key: 0,0,C,s,46186158000,4,U,s,8,0,n,92372316000,8,L }
                    Channel: "Y" { Default: 3 }
                } }
                Channel: "lift (Shape)" { Key: 0,0,L,92372316000,100,L }
            }
        } })fbx");
    CHECK(model->data().cameras.empty());
    CHECK(drawn().max == Near(glm::dvec3(1, 1, 4)));
    REQUIRE(parts.size() == 2);
    CHECK(!material(0).texture("baseColorMap").image);
    CHECK(material(1).texture("baseColorMap").image);
    const PlaybackId jump = scene.play(root, "jump");
    scene.seek(jump, 0.5);
    CHECK(drawn().max == Near(glm::dvec3(1, 4, 2)));
    scene.seek(jump, 1.5);
    CHECK(drawn().max == Near(glm::dvec3(8, 4, 6), 0.01));
}

} // namespace
} // namespace sheaf::test
