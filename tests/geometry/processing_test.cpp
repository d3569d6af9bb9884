#include <sheaf/geometry/processing.hpp>

#include "support/test.hpp"

#include <numbers>
#include <random>

using namespace sheaf;
using test::checkError;
using test::Near;

namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Eight shared vertices. Bits 0, 1 and 2 of a vertex's number choose its side along X, Y and Z.
MeshData cube(float halfSize = 1) {
    MeshData mesh{.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                              2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (int i = 0; i < 8; ++i)
        mesh.positions.push_back((glm::vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0f - 1.0f) * halfSize);
    return mesh;
}

/// The same triangles with three vertices each, as STL stores them.
MeshData unwelded(const MeshData& mesh) {
    MeshData soup;
    for (const std::uint32_t index : mesh.indices) {
        soup.indices.push_back(static_cast<std::uint32_t>(soup.positions.size()));
        soup.positions.push_back(mesh.positions[index]);
        if (!mesh.uvs[0].empty()) soup.uvs[0].push_back(mesh.uvs[0][index]);
    }
    return soup;
}

/// An open tube along Y, with U round it, V up it, and a UV seam at +Z.
MeshData tube(std::uint32_t sides) {
    MeshData mesh;
    for (std::uint32_t i = 0; i <= sides; ++i) {
        const float angle = 2 * pi * float(i % sides) / float(sides);
        for (const float y : {0.0f, 1.0f}) {
            mesh.positions.emplace_back(std::sin(angle), y, std::cos(angle));
            mesh.uvs[0].emplace_back(float(i) / float(sides), y);
        }
        if (i == sides) break;
        for (const std::uint32_t corner : {0, 2, 3, 0, 3, 1}) mesh.indices.push_back(2 * i + corner);
    }
    return mesh;
}

glm::vec3 faceNormal(const MeshData& mesh, std::size_t corner) {
    const auto at = [&](std::size_t i) { return glm::dvec3(mesh.positions[mesh.indices[corner / 3 * 3 + i]]); };
    return glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
}

/// Small whole coordinates, so that many triangles are degenerate, repeated or share edges. Every other attribute
/// carries the vertex's first number.
MeshData randomMesh(unsigned seed) {
    std::mt19937 random(seed);
    MeshData mesh{.influences = {{}}, .morphTargets = {{.name = "smile"}}};
    for (std::uint16_t i = 0; i < 30; ++i) {
        mesh.positions.emplace_back(random() % 3, random() % 3, random() % 2);
        mesh.uvs[0].emplace_back(random() % 3, random() % 3);
        mesh.uvs[1].emplace_back(i);
        mesh.colors.emplace_back(i);
        mesh.influences[0].push_back({glm::u16vec4(i), glm::vec4(1, 0, 0, 0)});
        mesh.morphTargets[0].positions.emplace_back(i);
    }
    for (int i = 0; i < 120; ++i) mesh.indices.push_back(static_cast<std::uint32_t>(random() % 30));
    return mesh;
}

} // namespace

TEST_CASE("validate names what is wrong with a mesh") {
    const auto check = [](const auto& damage, std::string_view words) {
        MeshData mesh = cube();
        damage(mesh);
        checkError([&] { validate(mesh); }, ErrorCode::InvalidArgument, {words});
    };
    check([](MeshData& mesh) { mesh.indices[4] = 8; }, "index 4 names vertex 8");
    check([](MeshData& mesh) { mesh.indices.pop_back(); }, "multiple of 3");
    check([](MeshData& mesh) { mesh.uvs[1].resize(3); }, "8 positions but 3 UVs");
    check([](MeshData& mesh) { mesh.morphTargets = {{.normals = {{0, 0, 1}}}}; }, "morph target normals");
    check([](MeshData& mesh) { mesh.positions[5].z = std::nanf(""); }, "vertex 5");
}

TEST_CASE("weld merges equal vertices and no others") {
    MeshData mesh = unwelded(cube());
    for (glm::vec3& position : mesh.positions) position = glm::max(position, 0.0f);
    mesh.positions[0] = glm::vec3(-0.0f);
    mesh.positions.emplace_back(9, 9, 9);
    const std::vector before = mesh.positions;
    std::size_t expected = 8;
    SECTION("by position alone") {}
    SECTION("with one corner of another colour") {
        mesh.colors.assign(37, glm::vec4(1));
        mesh.colors[3].g = 0;
        expected = 9;
    }
    weld(mesh);
    CHECK(mesh.positions.size() == expected);
    for (std::size_t corner = 0; corner < 36; ++corner) CHECK(mesh.positions[mesh.indices[corner]] == before[corner]);
}

TEST_CASE("a cube keeps its edges below a crease angle of 90 degrees, at any size") {
    const float size = GENERATE(1e-20f, 1.0f, 1e25f);
    MeshData mesh = cube(size);
    generateNormals(mesh, GENERATE(0.0f, 40.0f, 89.0f));
    CHECK(mesh.positions.size() == 24);
    for (std::size_t i = 0; i < 36; ++i) CHECK(mesh.normals[mesh.indices[i]] == Near(faceNormal(mesh, i)));

    generateNormals(mesh, GENERATE(91.0f, 180.0f));
    for (std::size_t i = 0; i < 24; ++i) CHECK(mesh.normals[i] == Near(mesh.positions[i] / size / std::sqrt(3.0f)));
}

TEST_CASE("normals and tangents run smoothly across UV seams and unwelded triangles") {
    MeshData mesh = GENERATE(tube(16), unwelded(tube(16)));
    const std::size_t vertices = mesh.positions.size();
    generateNormals(mesh);
    generateTangents(mesh);
    REQUIRE(mesh.positions.size() == vertices);
    for (std::size_t i = 0; i < vertices; ++i) {
        const glm::vec3 p = mesh.positions[i];
        CHECK(mesh.normals[i] == Near(glm::vec3(p.x, 0, p.z)));
        CHECK(mesh.tangents[i] == Near(glm::vec4(p.z, 0, -p.x, 1)));
    }
}

TEST_CASE("the tip of a cone with a huge fan keeps the normals of its faces") {
    constexpr std::uint32_t sides = 200'000; // Square time would take minutes.
    MeshData mesh{.positions = {{0, 3, 0}}};
    for (std::uint32_t i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        mesh.positions.emplace_back(std::sin(angle), 0, std::cos(angle));
        mesh.indices.insert(mesh.indices.end(), {0, 1 + i, 1 + (i + 1) % sides});
    }
    generateNormals(mesh);
    float worst = 1;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        worst = std::min(worst, glm::dot(mesh.normals[mesh.indices[i]], faceNormal(mesh, i)));
    CHECK(worst > 0.999f);
}

TEST_CASE("a mesh that is large enough for several threads is split as a small one is") {
    constexpr std::uint32_t cubes = 20'000;
    const MeshData one = cube();
    MeshData mesh;
    for (std::uint32_t i = 0; i <= cubes; ++i) { // An odd count, so that two threads share a cube.
        for (const glm::vec3& position : one.positions) mesh.positions.push_back(position + glm::vec3(3 * i, 0, 0));
        for (const std::uint32_t index : one.indices) mesh.indices.push_back(8 * i + index);
    }
    generateNormals(mesh);
    CHECK(mesh.positions.size() == 24 * (cubes + 1));
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        wrong +=
            mesh.normals[mesh.indices[i]] != faceNormal(one, i % 36) || faceNormal(mesh, i) != faceNormal(one, i % 36);
    CHECK(wrong == 0);
}

TEST_CASE("tangents are split on a mirror seam, and follow the chosen UV set") {
    MeshData mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}}, .indices = {0, 2, 1, 0, 1, 3}};
    checkError([&] { generateTangents(mesh); }, ErrorCode::InvalidArgument, {"normals"});
    mesh.uvs[1] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}};
    generateNormals(mesh);
    generateTangents(mesh, 1);
    CHECK(mesh.positions.size() == 6);
    for (std::size_t i = 0; i < 6; ++i)
        CHECK(mesh.tangents[mesh.indices[i]] == Near(i < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(-1, 0, 0, -1)));
}

TEST_CASE("tangents are weighted by angle among joined faces, whatever their size in space or in UVs") {
    // Vertex 0 has a right angle whose U runs along X, half of one whose U runs along the diagonal, and one that
    // touches those only there.
    MeshData mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-50, 50, 0}, {-1, 0, 0}, {0, -1, 0}},
                  .normals = {6, {0, 0, 1}},
                  .uvs = {{{{0, 0}, {1, 0}, {0, 1}, {-50, 100}, {0, 1}, {-1, 0}}}},
                  .indices = {0, 1, 2, 0, 2, 3, 0, 4, 5}};
    generateTangents(mesh);
    const glm::vec3 sum = 2.0f * glm::vec3(1, 0, 0) + glm::normalize(glm::vec3(1, 1, 0));
    CHECK(mesh.tangents[mesh.indices[0]] == Near(glm::vec4(glm::normalize(sum), 1)));
    CHECK(mesh.tangents[mesh.indices[6]] == Near(glm::vec4(0, 1, 0, 1)));
}

TEST_CASE("tangents are those that Blender 3.4 gets from MikkTSpace") {
    // A bent fan whose UVs fold over in one face, and have no area in another.
    MeshData mesh{
        .positions =
            {{0, 0, 0}, {1, 0, 0.25}, {1, 1, 0}, {0, 1, 0.5}, {-1, 0.5, 0}, {-1, -1, 0.25}, {0, -1, 0}, {1, -1, -0.5}},
        .normals = {{0.06522, -0.16978, 0.98332},
                    {-0.23854, -0.1808, 0.95415},
                    {0.11231, -0.11231, 0.98731},
                    {0.15277, -0.44196, 0.88393},
                    {-0.06314, -0.12629, 0.98998},
                    {0.16314, 0.08264, 0.98314},
                    {0.34695, 0, 0.93789},
                    {0.13543, -0.33143, 0.93371}},
        .uvs = {{{{0.5, 0.5}, {1, 0.25}, {0.75, 1}, {0.25, 0.75}, {0, 1}, {0.75, 0.125}, {0, 0.25}, {0.5, 0}}}},
        .indices = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 1}};
    const std::vector<glm::vec4> expected{
        {0.94575, 0.32483, -0.00664, 1}, {0.82296, 0.484, 0.29745, 1},     {0.96086, -0.24094, -0.13671, 1},
        {0.94575, 0.32483, -0.00664, 1}, {0.96086, -0.24094, -0.13671, 1}, {0.61144, -0.66041, -0.43588, 1},
        {0.94575, 0.32483, -0.00664, 1}, {0.61144, -0.66041, -0.43588, 1}, {0.94462, 0.31251, 0.10012, 1},
        {0.94575, 0.32483, -0.00664, 1}, {0.94462, 0.31251, 0.10012, 1},   {0.92648, 0.3297, -0.18145, 1},
        {-0.8814, 0.4522, 0.13654, -1},  {-0.89578, 0.43002, 0.1125, -1},  {-0.84288, 0.43855, 0.3118, -1},
        {0.94575, 0.32483, -0.00664, 1}, {0.69719, 0.66888, -0.25791, 1},  {0.70038, 0.6986, 0.14639, 1},
        {0.94575, 0.32483, -0.00664, 1}, {0.70038, 0.6986, 0.14639, 1},    {0.82296, 0.484, 0.29745, 1}};
    generateTangents(mesh);
    for (std::size_t corner = 0; corner < expected.size(); ++corner)
        CHECK(mesh.tangents[mesh.indices[corner]] == Near(expected[corner]));
}

TEST_CASE("any mesh gets unit normals and tangents, and every corner keeps its attributes") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const MeshData before = randomMesh(seed);
        MeshData mesh = before;
        generateNormals(mesh, float(seed % 5) * 45);
        generateTangents(mesh);
        weld(mesh);
        validate(mesh);
        REQUIRE(mesh.indices.size() == before.indices.size());
        bool areUnit = true, areKept = true;
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const std::uint32_t now = mesh.indices[corner], was = before.indices[corner];
            const glm::vec3 normal = mesh.normals[now], tangent = mesh.tangents[now];
            areUnit &= glm::length(glm::cross(normal, tangent)) == Approx(1) && std::abs(mesh.tangents[now].w) == 1;
            areKept &= mesh.positions[now] == before.positions[was] && mesh.uvs[1][now] == before.uvs[1][was] &&
                       mesh.colors[now] == before.colors[was] && mesh.influences[0][now].joints.x == was &&
                       mesh.morphTargets[0].positions[now] == before.morphTargets[0].positions[was];
        }
        CHECK(areUnit);
        CHECK(areKept);
    }
}
