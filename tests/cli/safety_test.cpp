#include "cli/command.hpp"

namespace sheaf::test {
namespace {
namespace fs = std::filesystem;

struct Safety : Command {
    /// Checks that the command fails, names the file, and leaves it as it was.
    void checkSpares(const std::string& name, const std::string& arguments) {
        CAPTURE(arguments);
        const std::string before = readFile(at(name));
        CHECK(run(arguments) == 1);
        CHECK(complainsOf(name));
        CHECK((readFile(at(name)) == before));
    }

    const std::string draw = "render flag.obj --size 8x8 ";
};

TEST_CASE_METHOD(Safety, "No command writes over a file that it reads") {
    folder.write("flag.mtl", "newmtl red\nmap_Kd flag.png\n");
    resources.save(*greyPixel(9), at("flag.png"));
    checkSpares("flag.png", draw + "-o flag.png");
#ifndef _WIN32
    fs::create_symlink("flag.png", at("link.png"));
    checkSpares("link.png", draw + "-o link.png");
#endif
    folder.write("flag.png", "a texture that does not load");
    checkSpares("flag.png", draw + "-o ./flag.png");

    resources.save(*greyPixel(9), at("sky.hdr"));
    checkSpares("sky.hdr", draw + "--env sky.hdr -o sky.hdr");
    checkSpares("flag.mtl", draw + "-o out.png --report flag.mtl");
    REQUIRE(run(draw + "-o pose-0000.png --outputs depth") == 0);
    checkSpares("pose-0000.json", draw + "-o pose.png --outputs depth --poses pose-0000.json");
    REQUIRE(run("convert flag.obj flag.model") == 0);
    checkSpares("flag.model", "convert flag.model flag.model --overwrite");
}

TEST_CASE_METHOD(Safety, "A file that the user did not name is replaced only if Sheaf wrote it") {
    std::string numpys =
        std::string("\x93NUMPY\1\0\x76\0", 10) + "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 1), }";
    numpys.resize(127, ' ');
    const std::string photo = readFile(fs::path(SHEAF_TEST_DATA) / "cases/obj-baseline/quad.png");
    using Case = std::array<std::string, 3>;
    const auto [name, contents, arguments] = GENERATE_COPY(
        Case{"car.json", R"({"price": 1})", "-o car.png --outputs color,depth"},
        Case{"car.depth.npy", numpys + "\n1234", "-o car.png --outputs color,depth"},
        Case{"car-0001.png", photo, "-o car.png --turntable 2"}, Case{"out/flag.obj.png", photo, "-o out/"});
    folder.write(name, contents);
    checkSpares(name, draw + arguments);
    CHECK_FALSE(exists(at("car.png")));
    CHECK_FALSE(exists(at("car-0000.png")));

    fs::remove(at(name));
    CHECK(run(draw + arguments) == 0);
    const std::string first = readFile(at(name));
    CHECK(run("render flag.obj --size 9x9 " + arguments) == 0);
    CHECK((readFile(at(name)) != first));

    folder.write("named.png", photo);
    CHECK(run(draw + "-o named.png") == 0);
}

TEST_CASE_METHOD(Safety, "--skip-existing draws again where a file is empty or cut short") {
    const std::string command = draw + "-o out/ --outputs color,depth --skip-existing";
    REQUIRE(run(command) == 0);
    const fs::path file = at(GENERATE("out/flag.obj.png", "out/flag.obj.depth.npy", "out/flag.obj.json"));
    const std::string whole = readFile(file);
    for (const std::size_t size : {std::size_t{0}, whole.size() - 9}) {
        fs::resize_file(file, size);
        CHECK(run(command) == 0);
        CHECK((readFile(file) == whole));
    }
    CHECK(run(command) == 0);
    CHECK(output.find("skipped") != std::string::npos);
}

TEST_CASE_METHOD(Safety, "--timeout holds for a single model") {
    writeEndlessModel("hangs.model");
    CHECK(run("render hangs.model -o out.png --size 2000x2000 --aa none --timeout 1") == 1);
    CHECK(complainsOf("hangs.model: it took more than 1 s"));
    CHECK(output.empty());
}

TEST_CASE_METHOD(Safety, "An output that cannot be written is reported before the model is even read") {
    CHECK(run("render absent.obj -o film.jpeg2000 --turntable 100") == 1);
    CHECK(complainsOf("film.jpeg2000"));
    CHECK(run("convert absent.obj copy.glb") == 1);
    CHECK(complainsOf("copy.glb"));
}

#ifdef __linux__
TEST_CASE_METHOD(Safety, "Output that is lost is a failure") {
    for (const std::string arguments : {"info flag.obj", "info flag.obj --json", "devices", "--help"}) {
        CAPTURE(arguments);
        CHECK(run(arguments + " >/dev/full") == 1);
        CHECK(complainsOf("standard output"));
    }
}
#endif

} // namespace
} // namespace sheaf::test
