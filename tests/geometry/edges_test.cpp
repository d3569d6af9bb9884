#include "geometry/edges.hpp"
#include "geometry/welded_triangles.hpp"
#include "support/test.hpp"

#include <sheaf/geometry/primitives.hpp>

#include <algorithm>
#include <random>

namespace sheaf::test {
namespace {

struct EdgeCounts {
    explicit EdgeCounts(const MeshData& mesh) {
        const MeshData shape = weldedTriangles(mesh, mesh.indices);
        const MeshEdges found = findEdges(shape);
        all = found.edges.size();
        windAlike = found.windAlike;
        for (const MeshEdge& edge : found.edges) {
            const auto [left, right] = normalsAt(edge, shape);
            if (edge.isBorder())
                ++borders;
            else if (glm::dot(left, right) < 0.8f)
                ++creases;
        }
    }

    std::size_t all = 0, borders = 0, creases = 0;
    bool windAlike = false;
};

TEST_CASE("Vertices that are split for normals and UVs make no borders") {
    const EdgeCounts box(makeBox()), cylinder(makeCylinder(1, 1, 24)), plane(makePlane());
    CHECK(std::tuple(box.all, box.borders, box.creases, box.windAlike) == std::tuple(18U, 0U, 12U, true));
    CHECK(std::tuple(cylinder.borders, cylinder.creases) == std::tuple(0U, 48U));
    CHECK(std::tuple(plane.all, plane.borders, plane.creases) == std::tuple(5U, 4U, 0U));
    CHECK(EdgeCounts(MeshData{}).all == 0);
}

TEST_CASE("A closed mesh has three edges for two triangles, in any order and with seams that rounding has opened") {
    std::mt19937 random(GENERATE(1, 2, 3, 4, 5));
    const float radius = std::pow(10.f, std::uniform_real_distribution(-3.f, 3.f)(random));
    const MeshData sphere = makeSphere(radius, 12 + static_cast<int>(random() % 20));
    std::vector<std::size_t> firstCorners;
    for (std::size_t i = 0; i < sphere.indices.size(); i += 3) firstCorners.push_back(i);
    std::ranges::shuffle(firstCorners, random);

    const auto noise = [&] { return radius * std::uniform_real_distribution(-1e-6f, 1e-6f)(random); };
    MeshData soup;
    for (const std::size_t first : firstCorners) {
        for (const std::uint32_t index : std::span(sphere.indices).subspan(first, 3)) {
            soup.indices.push_back(static_cast<std::uint32_t>(soup.positions.size()));
            soup.positions.push_back(sphere.positions[index] + glm::vec3(noise(), noise(), noise()));
        }
    }
    const EdgeCounts counts(soup);
    CHECK(std::tuple(counts.all, counts.borders, counts.creases) == std::tuple(sphere.indices.size() / 2, 0U, 0U));
}

TEST_CASE("Doubled triangles and slivers make no false edges, and a fin makes a true one") {
    MeshData mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {1, 1, 0}, {1, -1, 0}, {1, 0, 0}, {1, 0, 1}}};
    mesh.indices = {0, 1, 2, 1, 0, 3, /* their backs */ 1, 0, 2, 0, 1, 3};
    const EdgeCounts doubled(mesh);
    CHECK(std::tuple(doubled.all, doubled.borders, doubled.windAlike) == std::tuple(5U, 4U, false));

    mesh.indices = {0, 1, 2, /* a sliver */ 1, 0, 4, 4, 0, 3, 1, 4, 3, /* a collapsed one */ 0, 0, 2};
    const EdgeCounts junction(mesh);
    CHECK(std::tuple(junction.all, junction.borders, junction.creases) == std::tuple(7U, 4U, 0U));

    mesh.indices = {0, 1, 2, 1, 0, 3, 0, 1, 5};
    CHECK(EdgeCounts(mesh).borders == 7);
}

} // namespace
} // namespace sheaf::test
