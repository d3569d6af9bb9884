#include "support/test.hpp"

#include <sheaf/geometry/primitives.hpp>
#include <sheaf/geometry/simplification.hpp>

#include <algorithm>
#include <numbers>
#include <span>

namespace sheaf::test {
namespace {

/// Flat, from 0 to 1 in X and Y, with 32 by 32 squares.
MeshData makeGrid() {
    MeshData grid;
    for (std::uint32_t y = 0; y <= 32; ++y) {
        for (std::uint32_t x = 0; x <= 32; ++x) {
            grid.positions.push_back(glm::vec3(x, y, 0) / 32.f);
            if (const std::uint32_t i = 33 * y + x; x > 0 && y > 0)
                grid.indices.insert(grid.indices.end(), {i - 34, i - 33, i, i - 34, i, i - 1});
        }
    }
    return grid;
}

TEST_CASE("A sphere's levels halve, keep its volume, and stay within their errors") {
    const std::vector<SimplifiedMesh> levels = simplify(makeSphere(1, 160));
    REQUIRE(levels.size() >= 4);
    std::size_t before = makeSphere(1, 160).indices.size();
    for (const auto& [mesh, error] : std::span(levels).first(4)) {
        CHECK(mesh.indices.size() <= before * 4 / 5);
        before = mesh.indices.size();
        double volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](int which) { return mesh.positions[mesh.indices[i + which]]; };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        }
        CHECK(volume == Approx(4 * std::numbers::pi / 3).epsilon(0.015));
        for (const glm::vec3& position : mesh.positions) REQUIRE(std::abs(glm::length(position) - 1) <= 4 * error);
    }
    CHECK(std::ranges::is_sorted(levels, {}, &SimplifiedMesh::error));
}

TEST_CASE("A flat mesh keeps its border, and has an error only from what is painted on it") {
    MeshData grid = makeGrid();
    const SimplifiedMesh bare = simplify(grid).back();
    CHECK(bare.error < 1e-5);
    CHECK(bare.mesh.indices.size() < grid.indices.size() / 8);
    CHECK(std::ranges::count_if(bare.mesh.positions, [](const glm::vec3& point) { return point.y == 1; }) == 33);

    const int painted = GENERATE(0, 1, 2);
    for (const glm::vec3& point : grid.positions) {
        const float wave = std::sin(25 * point.x) * std::sin(25 * point.y);
        if (painted == 0) grid.colors.emplace_back(wave, 0, 0, 1);
        if (painted == 1) grid.uvs[0].emplace_back(point.x + 0.1 * wave, point.y);
        if (painted == 2) grid.normals.push_back(glm::normalize(glm::vec3(wave, 0, 1)));
    }
    CHECK(simplify(grid).back().error > 0.005);
}

} // namespace
} // namespace sheaf::test
