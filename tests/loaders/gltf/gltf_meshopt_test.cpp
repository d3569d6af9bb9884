#include "loaders/gltf/gltf_builder.hpp"

// The streams were made from the numbers below with npm's meshoptimizer: `encodeVertexBufferLevel` at level 3 and
// version 1, after `encodeFilterColor` for the colours. Between them they have two blocks, and every mode of a channel.
namespace sheaf::test {
namespace {

constexpr int vertexCount = 300;

std::string meshoptStream(const std::string& name) {
    return readFile(std::filesystem::path(SHEAF_TEST_DATA) / "meshopt" / name);
}

struct MeshoptFile : GltfBuilder {
    MeshoptFile() { members = R"(, "extensionsRequired": ["KHR_meshopt_compression"])"; }

    /// Returns the members by which an accessor uses it.
    std::string addCompressed(const std::string& stream, int stride, const std::string& filter = "NONE") {
        const std::string extension = R"({"buffer": 0, "mode": "ATTRIBUTES", "count": 300, "filter": ")" + filter +
                                      R"(", "byteOffset": )" + std::to_string(binary.size()) + R"(, "byteLength": )" +
                                      std::to_string(stream.size()) + R"(, "byteStride": )" + std::to_string(stride) +
                                      "}";
        return R"(, "bufferView": )" +
               addView(stream, R"(, "byteStride": )" + std::to_string(stride) +
                                   R"(, "extensions": {"KHR_meshopt_compression": )" + extension + "}");
    }

    void setPositions(const std::string& stream, int componentType, int stride, const std::string& more = "") {
        const std::string accessor = addAccessor(componentType, "VEC3", vertexCount, addCompressed(stream, stride));
        primitives = R"({"mode": 0, "attributes": {"POSITION": )" + accessor + more + "}}";
    }
};

TEST_CASE_METHOD(MeshoptFile, "KHR_meshopt_compression gives floats and shorts back exactly") {
    std::vector<glm::vec3> floats, shorts;
    for (int i = 0; i < vertexCount; ++i) {
        floats.emplace_back(i * i / 64.0, i * 7919 % 256 / 16.0 - 8, (i >> 4) + (i % 37 == 0 ? 100 : 0));
        shorts.emplace_back(i * 201, 65535 - i * 100, i >> 2);
    }
    setPositions(meshoptStream("floats.bin"), float32, 12);
    CHECK(loadMesh().positions == floats);
    setPositions(meshoptStream("shorts.bin"), uint16, 8);
    CHECK(loadMesh().positions == shorts);
}

TEST_CASE_METHOD(MeshoptFile, "meshopt's colour filter keeps colours within its 7 or 12 bits") {
    const int stride = GENERATE(4, 8);
    const std::string view = addCompressed(meshoptStream("colors-" + std::to_string(stride) + ".bin"), stride, "COLOR");
    const std::string colors =
        addAccessor(stride == 4 ? uint8 : uint16, "VEC4", vertexCount, view + R"(, "normalized": true)");
    setPositions(meshoptStream("floats.bin"), float32, 12, R"(, "COLOR_0": )" + colors);
    const MeshData& mesh = loadMesh();
    for (int i = 0; i < vertexCount; ++i) {
        const glm::vec4 expected(i / 299.0, 1 - i / 299.0, i % 10 / 9.0, i % 3 / 2.0);
        REQUIRE(mesh.colors.at(i) == Near(expected, stride == 4 ? 2.0 / 127 : 2.0 / 4095));
    }
}

TEST_CASE_METHOD(MeshoptFile, "a meshopt stream that is cut, lengthened or of an unknown mode is refused") {
    const std::string whole = meshoptStream("shorts.bin");
    std::vector damaged{whole + '\0', whole.substr(0, whole.size() - 1) + '\3', '\xA2' + whole.substr(1)};
    for (std::size_t kept = 0; kept < whole.size(); kept += 37) damaged.push_back(whole.substr(0, kept));
    for (const std::string& stream : damaged) {
        setPositions(stream, uint16, 8);
        checkRefused(ErrorCode::InvalidData, {"KHR_meshopt_compression has damaged data"});
    }
}

} // namespace
} // namespace sheaf::test
