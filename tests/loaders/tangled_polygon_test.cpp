#include "loaders/fbx/fbx_fixture.hpp"

#include <numbers>

namespace sheaf::test {
namespace {

/// Files with one polygon of 1,200 corners: a circle, or a figure of eight.
struct OnePolygon : FbxFixture {
    static constexpr int cornerCount = 1200;

    /// Each corner's line, with its numbers between `before` and `after`.
    [[nodiscard]] std::string points(const std::string& before, char separator, const std::string& after) const {
        std::string text;
        for (int i = 0; i < cornerCount; ++i) {
            const double angle = 2 * std::numbers::pi * i / cornerCount;
            // The second loop of a figure of eight winds the other way.
            const double height = isTangled ? std::sin(angle) * (0.2 + std::cos(angle)) : std::sin(angle);
            text += before + std::to_string(std::lround(1e5 * std::cos(angle))) + separator;
            text += std::to_string(std::lround(1e5 * height)) + separator + '0' + after;
        }
        return text;
    }
    static std::string numbers(int first, int count, char separator) {
        std::string text;
        for (int i = first; i < first + count; ++i) text += std::to_string(i) + separator;
        return text;
    }

    bool isTangled = false;
};

TEST_CASE_METHOD(OnePolygon, "Every format warns of a polygon that cannot be cut up cleanly") {
    isTangled = GENERATE(false, true);
    const std::string ending = " has 1200 corners, and was not cut up cleanly";

    load("a.obj", "o eight\n" + points("v ", ' ', "\n") + "f " + numbers(1, cornerCount, ' '));
    CHECK(warned("mesh \"eight\"" + ending) == isTangled);

    load("a.stl", "solid eight\nfacet normal 0 0 1\nouter loop\n" + points("vertex ", ' ', "\n") +
                      "endloop\nendfacet\nendsolid\n");
    CHECK(warned("mesh \"eight\"" + ending) == isTangled);

    load("a.ply", "ply\nformat ascii 1.0\nelement vertex 1200\nproperty float x\nproperty float y\nproperty float z\n"
                  "element face 1\nproperty list int int vertex_indices\nend_header\n" +
                      points("", ' ', "\n") + "1200 " + numbers(0, cornerCount, ' '));
    CHECK(warned("a polygon" + ending) == isTangled);

    addMesh(addNode("eight"), array("Vertices", points(",", ',', "").substr(1)) +
                                  array("PolygonVertexIndex", numbers(0, cornerCount - 1, ',') + "-1200"));
    loadFbx();
    CHECK(warned(ending) == isTangled);
}

} // namespace
} // namespace sheaf::test
