#pragma once

#include "cli/shell.hpp"
#include "support/rendering.hpp"
#include "support/resource_fixture.hpp"

namespace sheaf::test {

/// Runs the `sheaf` command in a folder that holds `flag.obj`: a red square from -1 to 1 that faces +Z.
struct Command : ResourceFixture {
    Command() {
        folder.write("flag.mtl", "newmtl red\nKd 1 0 0\n");
        folder.write("flag.obj", "mtllib flag.mtl\no cloth\nusemtl red\n"
                                 "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    }

    /// Returns the exit status.
    int run(const std::string& arguments) {
        const int status = runInShell(folder.path(), SHEAF_COMMAND, ">out.txt 2>errors.txt " + arguments);
        output = readFile(at("out.txt"));
        errors = readFile(at("errors.txt"));
        return status;
    }
    Image render(const std::string& arguments) {
        const int status = run("render -o out.png --size 64x48 " + arguments);
        CAPTURE(arguments, errors);
        REQUIRE(status == 0);
        return picture("out.png");
    }
    /// A model that takes hours to draw at 2000x2000, with its mesh in `data` beside it.
    void writeEndlessModel(const std::filesystem::path& name) {
        const std::filesystem::path home = name.parent_path();
        folder.write(home / "spin.glsl", R"(void surface(inout Surface s) { float x = s.position.x;
        for (int a = 0; a < 60000; ++a) x = sin(x + 1.0) + cos(x * 3.0) + pow(abs(x), 0.3); s.baseColor.r = x; })");
        folder.write(home / "spin.effect", R"({"Surface": "spin.glsl"})");
        folder.write(home / "spin.mat", R"({"Effect": "spin.effect"})");
        resources.save(*square(), at(home / "data/square.mesh"));
        folder.write(name, R"({"Version": 1, "Nodes": [{"Geometry": 0}],
        "Geometries": [{"Parts": [{"Mesh": "data/square.mesh", "Material": "spin.mat"}]}]})");
    }
    Image picture(const std::string& name) { return *resources.load<Image>(at(name)); }
    [[nodiscard]] bool complainsOf(std::string_view words) const {
        UNSCOPED_INFO(errors);
        return errors.find(words) != std::string::npos;
    }

    std::string output, errors;
};

} // namespace sheaf::test
