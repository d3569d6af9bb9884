#include "cli/command.hpp"

#include <nlohmann/json.hpp>

#include <cstring>
#include <future>
#include <sstream>

namespace sheaf::test {
namespace {

/// A triangle that slides 4 m along X in two seconds.
constexpr const char* slider = R"(Metric (key = "up") {string {"y"}}
    GeometryNode {Name {string {"sail"}} ObjectRef {ref {$g}} Translation %x (kind = "x") {float {0}}
        Animation {Track (target = %x) {Time {Key {float {0, 2}}} Value {Key {float {0, 4}}}}}}
    GeometryObject $g {Mesh {VertexArray (attrib = "position") {float[3] {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}}}})";

struct Batch : Command {
    nlohmann::json json(const std::string& name) { return nlohmann::json::parse(readFile(at(name))); }

    /// The status of each model in the report.
    std::map<std::string, std::string> statuses() {
        std::map<std::string, std::string> all;
        std::istringstream lines(output);
        for (std::string line; std::getline(lines, line);) {
            const auto outcome = nlohmann::json::parse(line);
            all[outcome["model"]] = outcome["status"];
        }
        return all;
    }

    template <class T>
    std::vector<T> npy(const std::string& name, const std::string& header) {
        const std::string file = readFile(at(name));
        CHECK(file.starts_with(std::string("\x93NUMPY\1\0\x76\0", 10) + header));
        std::vector<T> values((file.size() - 128) / sizeof(T));
        std::memcpy(values.data(), &file[128], file.size() - 128);
        return values;
    }
};

TEST_CASE_METHOD(Batch, "render writes data as .npy, with cameras and boxes as JSON that it can read again") {
    render(
        "flag.obj --eye 0,0,2 --target 0,0,0 --fov 90 --outputs color,depth,labels,normals --label cloth=4000000000");
    const auto depth = npy<float>("out.depth.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (48, 64)}");
    CHECK(depth.at(24 * 64 + 32) == Approx(2));
    CHECK(depth.at(0) == 0);
    CHECK(npy<std::uint32_t>("out.labels.npy", "{'descr': '<u4'").at(24 * 64 + 32) == 4'000'000'000);
    CHECK(npy<float>("out.normals.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (48, 64, 3)}").size() ==
          48 * 64 * 3);
    CHECK_FALSE(exists(at("out.ids.npy")));

    const auto described = json("out.json");
    CHECK(described["intrinsics"]["fx"] == Approx(24));
    CHECK(described["intrinsics"]["cx"] == Approx(31.5));
    REQUIRE(described["objects"].size() == 1);
    CHECK(described["objects"][0]["name"] == "cloth");
    CHECK(described["objects"][0]["box2d"] == nlohmann::json{{"min", {20, 12}}, {"max", {43, 35}}});
    CHECK(described["objects"][0]["box3d"]["max"] == nlohmann::json{1, 1, 0});

    REQUIRE(run("render flag.obj -o again.png --size 64x48 --poses out.json") == 0);
    CHECK(countDifferent(picture("out.png"), picture("again-0000.png")) == 0);
    folder.write("bad.json", R"([{"eye": [0, 0, 1], "target": [0, 0, 0]}, {"eye": [0, 0, 1]}])");
    CHECK(run("render flag.obj -o bad.png --poses bad.json") == 1);
    CHECK(complainsOf("bad.json: pose 1"));
}

TEST_CASE_METHOD(Batch, "render draws a moment, a sequence with its motion, and a turntable") {
    folder.write("slider.ogex", slider);
    const std::string common = " --size 64x48 --outputs motion --eye 0,0,8 --target 0,0,0 --fov 90";
    REQUIRE(run("render slider.ogex -o one.png --time 0.5" + common) == 0);
    CHECK(json("one.json")["objects"][0]["box3d"]["min"][0] == Approx(0));

    REQUIRE(run("render slider.ogex -o film/f.png --time 0.5 --frames 3 --fps 2 --shard 0/2" + common) == 0);
    CHECK_FALSE(exists(at("film/f-0001.json")));
    CHECK(json("film/f-0002.json")["objects"][0]["box3d"]["min"][0] == Approx(2));
    CHECK(npy<float>("film/f-0002.motion.npy", "{").at(2 * (24 * 64 + 41)) == Approx(3));
    CHECK(run("render slider.ogex -o one.png --animation dance") == 1);

    REQUIRE(run("render flag.obj -o turn.png --size 32x32 --turntable 4 --orbit 0,0 --outputs depth") == 0);
    const auto pose = [&](const char* number) {
        return json(std::string("turn-000") + number + ".json")["worldToCamera"];
    };
    CHECK(pose("1")[2][0] == Approx(-1));
    CHECK(pose("1")[2][3] == Approx(pose("0")[2][3].get<double>()));
}

TEST_CASE_METHOD(Batch, "In a batch, a file that is broken or hangs costs only itself, and a rerun skips the rest") {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    folder.write("in/a/same.obj", triangle);
    folder.write("in/b/broken.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("in/c/same.obj", triangle);
    folder.write("in/notes.txt", "not a model");
    writeEndlessModel("in/b/hangs.model");

    // The model before the one that hangs is drawn by this run, so it is not reported as skipped.
    CHECK(run("render in -o out --size 2000x2000 --aa none --timeout 5 --skip-existing") == 1);
    using Statuses = std::map<std::string, std::string>;
    CHECK(statuses() == Statuses{{"in/a/same.obj", "done"},
                                 {"in/b/broken.obj", "failed"},
                                 {"in/b/data/square.mesh", "done"},
                                 {"in/b/hangs.model", "failed"},
                                 {"in/c/same.obj", "done"}});
    CHECK(complainsOf("hangs.model: it took more than 5 s"));
    CHECK(exists(at("out/a/same.obj.png")));
    CHECK(exists(at("out/c/same.obj.png")));
    CHECK_FALSE(exists(at("out/b/hangs.model.png")));

    remove(at("in/b/hangs.model"));
    folder.write("in/b/broken.obj", triangle);
    CHECK(run("render in -o out --size 8x8 --skip-existing --shard 1/2") == 0);
    CHECK(statuses() == Statuses{{"in/b/broken.obj", "done"}, {"in/c/same.obj", "skipped"}});
}

TEST_CASE_METHOD(Batch, "A batch goes on after a crash, which costs only the model that it struck") {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    folder.write("first.obj", triangle);
    folder.write("last.obj", triangle);
    writeEndlessModel("struck.model");
    auto status = std::async(std::launch::async, [&] {
        return run("render first.obj struck.model last.obj -o out --size 2000x2000 --aa none --timeout 60");
    });
    const auto isRunningAfter = [&](int milliseconds) {
        return status.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::timeout;
    };
    while (!exists(at("out/first.obj.png")) && isRunningAfter(20)) continue;
    REQUIRE(isRunningAfter(500));
    CHECK(crashWorker());

    CHECK(status.get() == 1);
    using Statuses = std::map<std::string, std::string>;
    CHECK(statuses() == Statuses{{"first.obj", "done"}, {"struck.model", "failed"}, {"last.obj", "done"}});
    CHECK(complainsOf("struck.model: the process crashed"));
}

TEST_CASE_METHOD(Batch, "Names in any script pass through arguments, files and reports") {
    const std::filesystem::path home = u8"Größe 模型";
    folder.write(home / u8"σημαία.obj", "mtllib цвет.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write(home / u8"цвет.mtl", "newmtl a\nKd 0 1 0\n");
    REQUIRE(run("render 'Größe 模型' -o '出力 🙂' --size 32x32 --shading unlit --background '#000000'") == 0);
    CHECK(statuses() == std::map<std::string, std::string>{{"Größe 模型/σημαία.obj", "done"}});
    const Image drawn = *resources.load<Image>(folder.path() / u8"出力 🙂/σημαία.obj.png");
    CHECK(colorAt(drawn, -0.2, -0.2).g > 4 * colorAt(drawn, -0.2, -0.2).r);

    REQUIRE(run("convert 'Größe 模型/σημαία.obj' 'копия.model'") == 0);
    CHECK(run("info 'копия.model'") == 0);
    CHECK(run("info 'нет.obj'") == 1);
    CHECK(complainsOf("нет.obj"));
}

} // namespace
} // namespace sheaf::test
