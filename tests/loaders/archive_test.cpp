#include "loaders/sample_files.hpp"

using namespace sheaf;
using namespace sheaf::test;
namespace fs = std::filesystem;

namespace {

struct Download : ImportFixture {
    /// An OBJ triangle whose width tells it apart, with the material of a.mtl.
    static std::string objOf(int width) {
        return "mtllib a.mtl\nusemtl a\nv 0 0 0\nv " + std::to_string(width) + " 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    }
    static std::string mtlOf(const std::string& image) { return "newmtl a\nmap_Kd " + image + '\n'; }

    [[nodiscard]] std::string pngOf(int value) {
        const std::vector<std::byte> bytes = resources.saveToMemory(*greyPixel(value), "a.png");
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    /// The value of the model's image, or 0 if it has none.
    [[nodiscard]] int imageValue() const {
        const std::shared_ptr<Image>& image = material().textures()[0].image;
        return image ? static_cast<int>(image->pixels()[0]) : 0;
    }
};

} // namespace

TEST_CASE_METHOD(Download, "An archive with one model opens as it is", "[archive]") {
    const std::string archive = zip({{"Car/", ""},
                                     {"Car/source/Car.OBJ", objOf(2)},
                                     {"Car\\source\\A.mtl", mtlOf("C:\\Art\\paint.psd")},
                                     {"Car/Textures/Paint.png", pngOf(7)},
                                     {"Car/package.xml", "<package/>"},
                                     {"__MACOSX/Car/source/._Car.OBJ", "junk"},
                                     {"license.txt", ""}});
    std::vector<fs::path> read;
    resources.setReadHandler([&](const fs::path& file) { read.push_back(file.filename()); });
    const fs::path name = GENERATE("car.zip", "car.KMZ", "upload", "car.bin");
    load(name, archive, {.strict = true});
    CHECK(bounds().max.x == 2);
    CHECK(imageValue() == 7);
    CHECK(read == std::vector{name});
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);

    CHECK(resources.load<Model>(at(name), {.strict = true}) == model);
    CHECK(fromText<Model>(archive, name)->data().geometries.size() == 1);
    CHECK(resources.canLoad<Model>("a.kmz"));
}

TEST_CASE_METHOD(Download, "A model from an archive can be saved, and is reloaded with it", "[archive]") {
    load("a.zip", zip({{"a.obj", objOf(1)}, {"a.mtl", mtlOf("a.png")}, {"a.png", pngOf(7)}}));
    CHECK(resources.loadChanged().empty());
    resources.save(*model, at("out/a.model"));
    folder.write("a.zip", zip({{"a.obj", objOf(30)}, {"a.mtl", mtlOf("a.png")}, {"a.png", pngOf(8)}}));
    const std::vector<FileChange> changes = resources.loadChanged();
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].fresh);

    std::map<std::string, std::string> saved;
    for (const auto& entry : fs::recursive_directory_iterator(at("out")))
        if (entry.is_regular_file())
            saved[entry.path().lexically_relative(at("out")).generic_string()] = readFile(entry);
    load("saved.zip", zip(saved), {.strict = true});
    CHECK(imageValue() == 7);
}

TEST_CASE_METHOD(Download, "An archive with several models lists them, and the caller chooses", "[archive]") {
    const std::string archive =
        zip({{"high/car.obj", objOf(1)}, {"low/car.obj", objOf(2)}, {"low/bus.obj", objOf(3)}, {"a.mtl", "newmtl a"}});
    checkRefused("a.zip", archive, ErrorCode::InvalidArgument,
                 {"a.zip", "3 models", "entry", "high/car.obj", "low/bus.obj"});
    CHECK(resources.listModels(*resources.load<Archive>(at("a.zip"))) ==
          std::vector<std::string>{"high/car.obj", "low/bus.obj", "low/car.obj"});
    for (const auto& [entry, width] :
         {std::pair("high/car.obj", 1), std::pair("LOW/Car.obj", 2), std::pair("bus.obj", 3)}) {
        load("a.zip", archive, {.strict = true, .entry = entry});
        CHECK(bounds().max.x == width);
    }
    checkError([&] { load("a.zip", archive, {.entry = "car.obj"}); }, ErrorCode::InvalidArgument, {"2 models"});
    checkError([&] { load("a.zip", archive, {.entry = "us.obj"}); }, ErrorCode::NotFound,
               {"\"us.obj\"", "low/bus.obj"});
}

TEST_CASE_METHOD(Download, "An archive in an archive opens, and finds the images of the outer one", "[archive]") {
    const std::string inner = zip({{"a.obj", objOf(1)}, {"b.obj", objOf(2)}, {"a.mtl", mtlOf("a.tga")}});
    const std::string outer = zip({{"source/model.zip", inner}, {"textures/a.tga.png", pngOf(7)}});
    for (const char* entry : {"b.obj", "source/model.zip/b.obj"}) {
        load("a.zip", outer, {.strict = true, .entry = entry});
        CHECK(bounds().max.x == 2);
        CHECK(imageValue() == 7);
    }
    checkRefused("a.zip", zip({{"b.zip", outer}}), ErrorCode::LimitExceeded, {"more than two deep"});
}

TEST_CASE_METHOD(Download, "A model in an archive reads nothing outside it but the search paths", "[archive]") {
    for (const char* name : {"upload/a.png", "upload/textures/a.png", "a.png"}) folder.write(name, pngOf(9));
    const auto naming = [&](const std::string& image) {
        return zip({{"../../a.obj", objOf(1)}, {"/a.mtl", mtlOf(image)}});
    };
    for (const std::string& image :
         std::vector<std::string>{"a.png", "../a.png", "../../a.png", at("upload/a.png").string()}) {
        load("upload/a.zip", naming(image));
        CHECK(imageValue() == 0);
        CHECK(warned("a.zip: a.obj: a texture is left out"));
    }
    resources.addSearchPath(at("upload/textures"));
    load("upload/a.zip", naming("a.png"), {.strict = true});
    CHECK(imageValue() == 9);
}

TEST_CASE_METHOD(Download, "An archive that cannot be opened is refused with the cause", "[archive]") {
    const std::string archive = zip({{"a.obj", objOf(1)}});
    const auto patched = [&](std::size_t offset, const std::string& bytes) {
        return std::string(archive).replace(archive.find("PK\1\2") + offset, bytes.size(), bytes);
    };
    checkRefused("a.zip", zip({{"a.max", ""}}), ErrorCode::UnknownFormat, {"no model", "a.max"});
    checkRefused("a.zip", zip({}), ErrorCode::UnknownFormat, {"empty"});
    checkRefused("a.zip", "<html>", ErrorCode::UnknownFormat, {"web page"});
    checkRefused("a.zip", "Rar!\x1A\x07", ErrorCode::UnknownFormat, {"RAR"});
    checkRefused("a.zip", archive.substr(0, archive.size() - 30), ErrorCode::InvalidData, {"incomplete"});
    checkRefused("a.zip", replaced(archive, "v 1", "v 2"), ErrorCode::InvalidData, {"\"a.obj\" is damaged"});
    checkRefused("a.zip", zip({{"a.obj", "f 1 2 3"}}), ErrorCode::InvalidData, {"a.zip: a.obj: "});
    checkRefused("a.zip", patched(8, "\1"), ErrorCode::Unsupported, {"password"});
    checkRefused("a.zip", patched(10, "\x09"), ErrorCode::Unsupported, {"method 9"});
    checkRefused("a.zip", patched(24, packed(0x7000'0000)), ErrorCode::LimitExceeded, {"expands"});
    resources.setLimits({.fileBytes = 1000});
    checkRefused("a.zip", patched(24, packed(1001)), ErrorCode::LimitExceeded, {"Limits::fileBytes"});
}

TEST_CASE_METHOD(Download, "An archive from memory outlives its bytes", "[archive]") {
    const auto archive = fromText<Archive>(zip({{"folder/", ""}, {"folder/a.txt", "hello"}}), "a.zip");
    REQUIRE(archive->entries().size() == 1);
    CHECK(archive->entries()[0].name == "folder/a.txt");
    CHECK(archive->read(0).text() == "hello");
    checkError([&] { return archive->read(1); }, ErrorCode::InvalidArgument);
}
