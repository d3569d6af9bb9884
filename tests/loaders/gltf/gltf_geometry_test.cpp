#include "loaders/build_options.hpp"
#include "loaders/gltf/gltf_builder.hpp"

#include <meshoptimizer.h>

#include <random>

using namespace sheaf;
using namespace sheaf::test;
using Indices = std::vector<std::uint32_t>;
using Points = std::vector<glm::vec3>;

namespace {

const Points triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

/// A primitive of points, which loading leaves as they are.
std::string points(const std::string& positions, const std::string& more = "") {
    return R"({"mode": 0, "attributes": {"POSITION": )" + positions + more + "}}";
}

} // namespace

TEST_CASE_METHOD(GltfBuilder, "glTF buffers come from the GLB chunk, a file or a data URI") {
    const auto positions = [](const std::shared_ptr<Model>& loaded) {
        return loaded->data().geometries.at(0).parts.at(0).mesh->data().positions;
    };
    CHECK(positions(fromText<Model>(glb(), "misnamed.bin")) == triangle);
    CHECK(positions(fromText<Model>(
              "\xEF\xBB\xBF" +
                  json("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"),
              "model.gltf")) == triangle);
    folder.write("my 100% data.bin", binary);
    CHECK(positions(resources.load<Model>(folder.write("a.gltf", json("my%20100%25%20data.bin")))) == triangle);
    CHECK(positions(resources.load<Model>(folder.write("b.gltf", json("my 100% data.bin")))) == triangle);

    folder.write("short.bin", binary.substr(0, 20));
    checkError([&] { return resources.load<Model>(folder.write("c.gltf", json("short.bin"))); }, ErrorCode::InvalidData,
               {"c.gltf", "needs 36 bytes but short.bin has 20"});
    checkError([&] { return resources.load<Model>(folder.write("upload/d.gltf", json("../short.bin"))); },
               ErrorCode::AccessDenied);
    checkError([&] { return fromText<Model>(json("data:;base64,AA*A"), "e.gltf"); }, ErrorCode::InvalidData,
               {"buffers[0].uri", "base64"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF integers are read plain or normalised") {
    const std::string normalized = R"(, "normalized": true)";
    const auto read = [&](const std::string& accessor) {
        primitives = points(accessor);
        return loadMesh().positions.at(0);
    };
    CHECK(read(addArray<std::int8_t>(int8, "VEC3", 1, {-128, -127, 127}, normalized)) == glm::vec3(-1, -1, 1));
    CHECK(read(addArray<std::uint8_t>(uint8, "VEC3", 1, {0, 51, 255}, normalized)) == Near(glm::vec3(0, 0.2, 1)));
    CHECK(read(addArray<std::int16_t>(int16, "VEC3", 1, {-32768, 0, 32767}, normalized)) == glm::vec3(-1, 0, 1));
    CHECK(read(addArray<std::uint16_t>(uint16, "VEC3", 1, {0, 13107, 65535}, normalized)) ==
          Near(glm::vec3(0, 0.2, 1)));
    CHECK(read(addArray<std::int8_t>(int8, "VEC3", 1, {-128, 3, 127})) == glm::vec3(-128, 3, 127));
    CHECK(read(addArray<std::uint32_t>(uint32, "VEC3", 1, {0, 70000, 1})) == glm::vec3(0, 70000, 1));
}

TEST_CASE_METHOD(GltfBuilder, "glTF data survives any stride, offset and sparse replacement") {
    std::mt19937 random(7);
    for (int round = 0; round < 50; ++round) {
        const std::size_t count = 1 + random() % 20, stride = 3 + random() % 4, offset = random() % 3;
        std::vector<float> floats(offset + (count - 1) * stride + 3);
        for (float& value : floats) value = static_cast<float>(random() % 1000);
        const bool dense = round % 4 != 0;
        Points expected(count, glm::vec3(0));
        for (std::size_t i = 0, at = offset; dense && i < count; ++i, at += stride)
            expected[i] = {floats[at], floats[at + 1], floats[at + 2]};
        const auto replaced = static_cast<std::uint16_t>(random() % count);
        expected[replaced] = {-1, -2, -3};

        std::string more = R"(, "sparse": {"count": 1, "indices": {"componentType": 5123, "bufferView": )";
        more.append(addView(bytesOf(std::vector{replaced}))).append(R"(}, "values": {"bufferView": )");
        more.append(addView(bytesOf(Points{expected[replaced]}))).append("}}");
        if (dense) {
            more.append(R"(, "byteOffset": )").append(std::to_string(4 * offset)).append(R"(, "bufferView": )");
            more.append(addView(bytesOf(floats), R"(, "byteStride": )" + std::to_string(4 * stride)));
        }
        primitives = points(addAccessor(float32, "VEC3", count, more));
        REQUIRE(loadMesh().positions == expected);
    }
}

TEST_CASE_METHOD(GltfBuilder, "every glTF primitive mode becomes a plain list") {
    addFloats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    const auto unrolled = [&](const char* mode, Primitive primitive) {
        primitives = std::string(R"({"attributes": {"POSITION": 1, "NORMAL": 1}, "mode": )") + mode + "}";
        const MeshData& mesh = loadMesh();
        CHECK(mesh.primitive == primitive);
        return mesh.indices;
    };
    CHECK(unrolled("0", Primitive::Points) == Indices{0, 1, 2, 3});
    CHECK(unrolled("1", Primitive::Lines) == Indices{0, 1, 2, 3});
    CHECK(unrolled("2", Primitive::Lines) == Indices{0, 1, 1, 2, 2, 3, 3, 0});
    CHECK(unrolled("3", Primitive::Lines) == Indices{0, 1, 1, 2, 2, 3});
    CHECK(unrolled("5", Primitive::Triangles) == Indices{0, 1, 2, 1, 3, 2});
    CHECK(unrolled("6", Primitive::Triangles) == Indices{1, 2, 0, 2, 3, 0});
    CHECK(warnings.empty());
    CHECK(unrolled("4", Primitive::Triangles) == Indices{0, 1, 2});
    CHECK(warnings.size() == 1);
}

TEST_CASE_METHOD(GltfBuilder, "glTF UVs are flipped, and tangents still point along them") {
    addFloats("VEC3", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
    addFloats("VEC2", 3, {0, 1, 1, 1, 0, 0});
    addFloats("VEC2", 3, {0.5, 0.25, 0, 0, 0, 0});
    addFloats("VEC4", 3, {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    primitives = R"({"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "TANGENT": 4,
                                    "COLOR_0": 0}})";
    const MeshData& mesh = loadMesh();
    CHECK(mesh.uvs[0] == std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}});
    CHECK(mesh.uvs[1].at(0) == glm::vec2(0.5, 0.75));
    CHECK(mesh.colors.at(1) == glm::vec4(1, 0, 0, 1));
    // V grows along +Y.
    CHECK(glm::cross(mesh.normals[0], glm::vec3(mesh.tangents.at(0))) * mesh.tangents[0].w == glm::vec3(0, 1, 0));
}

TEST_CASE_METHOD(GltfBuilder, "glTF normals that are zero or too long are repaired") {
    addFloats("VEC3", 3, {0, 0, 0, 0, 3, 4, 0, 0, 1});
    primitives = R"({"attributes": {"POSITION": 0, "NORMAL": 1}})";
    const MeshData& mesh = loadMesh();
    CHECK(mesh.normals.at(0) == glm::vec3(0, 0, 1));
    CHECK(mesh.normals.at(1) == Near(glm::vec3(0, 0.6, 0.8)));
}

TEST_CASE_METHOD(GltfBuilder, "glTF meshes that share vertex accessors are one Mesh") {
    addArray<std::uint8_t>(uint8, "SCALAR", 3, {0, 1, 2});
    addArray<std::uint16_t>(uint16, "SCALAR", 3, {2, 1, 0});
    add("materials", "{}");
    add("meshes", R"({"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1}]})");
    add("meshes", R"({"primitives": [{"attributes": {"NORMAL": 0, "POSITION": 0}, "indices": 1, "material": 0},
                                     {"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 2}]})");
    lists["nodes"] = {R"({"mesh": 0})", R"({"mesh": 1})", R"({"mesh": 0})"};
    const ModelData& data = load();
    REQUIRE(data.geometries.size() == 2);
    CHECK(data.nodes.at(2).geometry == data.nodes[0].geometry);
    const MeshPart &first = data.geometries[0].parts.at(0), &same = data.geometries[1].parts.at(0),
                   &reversed = data.geometries[1].parts.at(1);
    CHECK(same.mesh == first.mesh);
    CHECK(reversed.mesh == first.mesh);
    CHECK(same.material != first.material);
    CHECK(first.mesh->data().indices.size() == 6);
    CHECK(Indices(same.indices().begin(), same.indices().end()) == Indices{0, 1, 2});
    CHECK(Indices(reversed.indices().begin(), reversed.indices().end()) == Indices{2, 1, 0});
}

TEST_CASE_METHOD(GltfBuilder, "EXT_meshopt_compression is decoded and filtered") {
    // The exponential filter: a 24-bit mantissa under an 8-bit power of two.
    const std::vector<std::uint32_t> packed{3, 0x01000003, 0xFF000003};
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(1, 12));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), packed.data(), 1, 12));
    const std::string place = R"("buffer": 0, "byteOffset": 36, "byteLength": )" + std::to_string(encoded.size());
    addView(bytesOf(encoded));
    add("buffers", R"({"byteLength": 12, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    members = R"(, "extensionsRequired": ["EXT_meshopt_compression"])";
    const auto compress = [&](const std::string& how) {
        const std::string view = add("bufferViews", R"({"buffer": 1, "byteLength": 12, "extensions": {
            "EXT_meshopt_compression": {"mode": "ATTRIBUTES", )" +
                                                        place + ", " + how + "}}}");
        primitives = points(addAccessor(float32, "VEC3", 1, R"(, "bufferView": )" + view));
    };
    compress(R"("count": 1, "byteStride": 12, "filter": "EXPONENTIAL")");
    CHECK(loadMesh().positions == Points{{3, 6, 1.5}});
    compress(R"("count": 1, "byteStride": 12, "filter": "QUATERNION")");
    checkRefused(ErrorCode::InvalidData, {"QUATERNION"});
    compress(R"("count": 1, "byteStride": 13)");
    checkRefused(ErrorCode::InvalidData, {"13 bytes"});
    compress(R"("count": 500, "byteStride": 12)");
    checkRefused(ErrorCode::InvalidData, {"damaged"});
    compress(R"("count": 100000000, "byteStride": 12)");
    checkRefused(ErrorCode::LimitExceeded, {"times its own size"});
}

TEST_CASE_METHOD(GltfBuilder, "KHR_draco_mesh_compression is decoded, or refused by name in a build without it") {
    // The triangle, with UVs as bytes that equal its X and Y once normalised and flipped.
    add("buffers",
        R"({"byteLength": 106, "uri": "data:;base64,)"
        R"(RFJBQ08CAgEBAAAAAwEBAQAAAQf/AREBAQAC/wAAAAAAAQAJAwAAAAEDAgIAAQEAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAABAQEAAwOtKlUVA1FlgasAAAAA/wAAAA=="})");
    add("bufferViews", R"({"buffer": 1, "byteLength": 106})");
    addAccessor(float32, "VEC3", 3, "");
    addAccessor(uint8, "VEC2", 3, R"(, "normalized": true)");
    members = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])";
    primitives = R"({"attributes": {"POSITION": 1, "TEXCOORD_0": 2}, "extensions": {
        "KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}}})";
#if SHEAF_WITH_DRACO
    const MeshData& mesh = loadMesh();
    REQUIRE(mesh.indices.size() == 3);
    const auto corner = [&](int i) { return mesh.positions[mesh.indices[i]]; };
    CHECK(glm::cross(corner(1) - corner(0), corner(2) - corner(0)) == glm::vec3(0, 0, 1));
    for (const std::uint32_t index : mesh.indices) CHECK(mesh.uvs[0].at(index) == glm::vec2(mesh.positions[index]));
    lists["bufferViews"][1] = R"({"buffer": 1, "byteLength": 20})";
    checkRefused(ErrorCode::InvalidData, {"KHR_draco_mesh_compression", "damaged"});
#else
    checkRefused(ErrorCode::Unsupported, {"KHR_draco_mesh_compression", "SHEAF_WITH_DRACO"});
#endif
}

TEST_CASE_METHOD(GltfBuilder, "broken glTF geometry is refused with its place") {
    SECTION("an accessor beyond its view") {
        primitives = points(addAccessor(float32, "VEC3", 4, R"(, "bufferView": 0)"));
        checkRefused(ErrorCode::InvalidData, {"accessors[1] needs 48 bytes", "has 36"});
    }
    SECTION("an index beyond the vertices") {
        addArray<std::uint8_t>(uint8, "SCALAR", 3, {0, 1, 3});
        primitives = R"({"attributes": {"POSITION": 0}, "indices": 1})";
        checkRefused(ErrorCode::InvalidData, {"meshes[0].primitives[0]", "vertex 3"});
    }
    SECTION("attributes of different lengths") {
        primitives = points("0", R"(, "NORMAL": )" + addFloats("VEC3", 1, {0, 0, 1}));
        checkRefused(ErrorCode::InvalidData, {"attributes.NORMAL has 1 elements for 3 positions"});
    }
    SECTION("an attribute of the wrong width") {
        primitives = points("0", R"(, "TEXCOORD_0": 0)");
        checkRefused(ErrorCode::InvalidData, {"TEXCOORD_0", "3 components"});
    }
    SECTION("a sparse index beyond the accessor") {
        addView("\x03");
        primitives = points(addAccessor(float32, "VEC3", 3, R"(, "sparse": {"count": 1,
            "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}})"));
        checkRefused(ErrorCode::InvalidData, {"sparse element 3 of 3"});
    }
    SECTION("a few bytes that ask for gigabytes") {
        primitives = points(addAccessor(float32, "VEC3", 400'000'000, ""));
        checkRefused(ErrorCode::LimitExceeded, {"times its own size"});
    }
    SECTION("lowered limits") {
        resources.setLimits({.meshElements = 2});
        checkRefused(ErrorCode::LimitExceeded, {"accessors[0]", "meshElements"});
        resources.setLimits({.decodedBytes = 35});
        checkRefused(ErrorCode::LimitExceeded, {"decodedBytes"});
    }
}

TEST_CASE_METHOD(GltfBuilder, "a GLB file cut short anywhere is refused") {
    const std::string whole = glb();
    for (std::size_t size = 4; size < whole.size(); ++size)
        checkError([&] { return fromText<Model>(whole.substr(0, size), "cut.glb"); }, ErrorCode::InvalidData,
                   {"cut.glb", "incomplete"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF files that cannot be read say why") {
    const auto refused = [&](std::string_view text, ErrorCode code, std::string_view words) {
        checkError([&] { return fromText<Model>(text, "model.gltf"); }, code, {"model.gltf", words});
    };
    refused("{\n\"asset\": {},\n oops}", ErrorCode::InvalidData, "line 3");
    refused("{\n// remark\n}", ErrorCode::InvalidData, "line 2");
    refused("version https://git-lfs.github.com/spec/v1\n", ErrorCode::UnknownFormat, "Git LFS");
    refused("", ErrorCode::InvalidData, "empty");
    refused("{}", ErrorCode::InvalidData, "asset is missing");
    refused(R"({"asset": {"version": "3.0"}})", ErrorCode::Unsupported, "glTF 3.0");
    refused(R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_interactivity"]})", ErrorCode::Unsupported,
            "KHR_interactivity");
    refused("{\"extras\": " + std::string(300, '[') + std::string(300, ']') + "}", ErrorCode::LimitExceeded, "nesting");
}
