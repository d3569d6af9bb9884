#include "loaders/import_fixture.hpp"

namespace sheaf::test {
namespace {

struct UdimFixture : ImportFixture {
    /// Three triangles at x = 0, 1 and 2, on the tiles 1001, 1012 and 1001.
    void loadTiled(const std::string& image) {
        folder.write("a.mtl", "newmtl skin\nmap_Kd " + image + '\n');
        load("a.obj", "mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 2 0 0\nv 3 0 0\nv 3 1 0\n"
                      "vt 0 0\nvt 1 0\nvt 1 1\nvt 2 1\nvt 2 2\nf 1/1 2/2 5/3\nf 2/3 3/4 5/5\nf 3/1 4/2 5/3\n");
    }
};

TEST_CASE_METHOD(UdimFixture, "A texture in tiles gives each triangle the image of its own tile") {
    const auto [name, first, second] = GENERATE(
        table<const char*, const char*, const char*>({{"skin.<UDIM>.png", "skin.1001.png", "skin.1012.png"},
                                                      {"skin_<udim>.png", "skin_1001.png", "skin_1012.png"},
                                                      {"skin.<UVTILE>.png", "skin.u1_v1.png", "skin.u2_v2.png"},
                                                      {"skin.1001.png", "skin.1001.png", "skin.1012.png"}}));
    writeImage(first, {{255, 0, 0, 255}});
    writeImage(second, {{0, 0, 255, 255}});
    loadTiled(name);
    REQUIRE(parts.size() == 2);
    CHECK(warnings.empty());
    CHECK(parts[0].triangleCount() == 2);
    CHECK(material(0).texture("diffuseMap").image->pixel(0, 0) == glm::vec4(1, 0, 0, 1));
    const Texture& texture = material(1).texture("diffuseMap");
    CHECK(parts[1].bounds().min.x == 1);
    CHECK(texture.image->pixel(0, 0) == glm::vec4(0, 0, 1, 1));
    CHECK(texture.transform * glm::vec3(1.25, 1.5, 1) == glm::vec2(0.25, 0.5));
    CHECK(texture.sampler.wrapU == Wrap::Clamp);
}

TEST_CASE_METHOD(UdimFixture, "A missing tile is named, and a lone image that ends in 1001 repeats") {
    writeImage("skin.1001.png", {{255, 0, 0, 255}});
    loadTiled("skin.<UDIM>.png");
    CHECK(warned("skin.1012.png"));
    loadTiled("skin.1001.png");
    CHECK(warnings.empty());
    REQUIRE(parts.size() == 1);
    CHECK(material().texture("diffuseMap").sampler.wrapU == Wrap::Repeat);
}

} // namespace
} // namespace sheaf::test
