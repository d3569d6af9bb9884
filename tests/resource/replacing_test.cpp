#include "support/forked.hpp"
#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <random>
#include <set>
#include <thread>

namespace sheaf::test {
namespace {
namespace fs = std::filesystem;

/// A model all of whose meshes stand at the height of its `version`.
Model modelOfVersion(int version, int parts = 3) {
    ModelData data{.nodes = {{.geometry = 0}}, .geometries = {{}}};
    for (int part = 0; part < parts; ++part) {
        MeshData square = unitSquare();
        for (glm::vec3& position : square.positions) position.z = static_cast<float>(version);
        data.geometries[0].parts.push_back({std::make_shared<Mesh>(std::move(square))});
    }
    return Model(std::move(data));
}

struct Replacing : ResourceFixture {
    void save(int version, const fs::path& name, int parts = 3) {
        resources.save(modelOfVersion(version, parts), at(name), {.overwrite = true});
    }
    /// Those of the meshes that a model's file leads to.
    std::set<int> versionsIn(const fs::path& name) {
        std::set<int> versions;
        const auto model = resources.load<Model>(at(name), {.strict = true});
        for (const MeshPart& part : model->data().geometries.at(0).parts)
            versions.insert(static_cast<int>(part.mesh->data().positions[0].z));
        return versions;
    }
    [[nodiscard]] std::ptrdiff_t countFiles() const {
        return std::count_if(fs::recursive_directory_iterator(folder.path()), {},
                             [](const auto& entry) { return entry.is_regular_file(); });
    }
};

TEST_CASE_METHOD(Replacing,
                 "After a kill at any moment a model is wholly old or wholly new, and the next save tidies up") {
    constexpr int parts = 200;
    save(0, "car.model", parts);
    std::mt19937 random(3);
    for (int round = 0; round < 25; ++round) {
        const pid_t saver = startChild([&] {
            for (int version = 1; version < 10'000; ++version) save(version, "car.model", parts);
            return false;
        });
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 40'000));
        kill(saver, SIGKILL);
        CHECK_FALSE(succeeds(saver));
        CHECK(versionsIn("car.model").size() == 1);
        // The model, a save that was on its way, and that save's main file.
        CHECK(countFiles() <= 2 * (parts + 1));
    }
    save(7, "car.model");
    CHECK(versionsIn("car.model") == std::set{7});
    CHECK(countFiles() == 4);
}

TEST_CASE_METHOD(Replacing, "Processes that save one model at once leave one of their versions, whole") {
    const auto saveOften = [&](int version) {
        for (int round = 0; round < 20; ++round) save(version, "car.model", 20);
        return true;
    };
    const std::array savers{startChild([&] { return saveOften(1); }), startChild([&] { return saveOften(2); })};
    for (const pid_t saver : savers) CHECK(succeeds(saver));
    CHECK(versionsIn("car.model").size() == 1);
    CHECK(countFiles() == 21);
}

TEST_CASE_METHOD(Replacing, "Models with similar names share no files") {
    const std::string longName(230, 'x');
    const std::vector<std::string> names{"car",  "my car", "my_car", "my\"car",      "my22car",     "car-1",
                                         "c:ar", "c\\ar",  "T\xFCr", longName + "a", longName + "b"};
    for (int round = 0; round < 2; ++round)
        for (int i = 0; i < std::ssize(names); ++i) save(i, names[i] + ".model");
    for (int i = 0; i < std::ssize(names); ++i) CHECK(versionsIn(names[i] + ".model") == std::set{i});
    CHECK(countFiles() == 4 * std::ssize(names));
}

TEST_CASE_METHOD(Replacing, "A save spares the files that a copy of the model needs, and those that someone added") {
    save(1, "car.model");
    const std::string copy = GENERATE("backup.model", "car.model.bak");
    fs::copy_file(at("car.model"), at(copy));
    folder.write("car.model.files/1/notes.txt", "mine");
    save(2, "car.model");
    fs::rename(at(copy), at("backup.model"));
    CHECK(versionsIn("backup.model") == std::set{1});
    CHECK(versionsIn("car.model") == std::set{2});

    fs::remove(at("backup.model"));
    save(3, "car.model");
    CHECK(readFile(at("car.model.files/1/notes.txt")) == "mine");
    CHECK(countFiles() == 5);
}

TEST_CASE_METHOD(Replacing, "A material does not lean on a model's files, which the model's next save removes") {
    ModelData data = modelOfVersion(1).data();
    data.geometries[0].parts[0].material = std::make_shared<Material>();
    data.geometries[0].parts[0].material->setTexture("baseColorMap", {greyPixel(51)});
    resources.save(Model(data), at("car.model"));
    const auto loaded = resources.load<Model>(at("car.model"));
    resources.save(*loaded->data().geometries[0].parts[0].material, at("paint.mat"));

    save(2, "car.model");
    const auto paint = resources.load<Material>(at("paint.mat"), {.strict = true});
    CHECK(paint->texture("baseColorMap").image->pixel(0, 0).r == Approx(0.2));
    // Live reload brings the new model, and does not complain of the old one's files.
    const std::vector<FileChange> changes = resources.loadChanged();
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].fresh);
}

TEST_CASE_METHOD(Replacing, "A model whose files are gone does not take others of the same names") {
    save(1, "car.model", 1);
    fs::rename(at("car.model.files/1/car-1.mesh"), at("car-1.mesh"));
    checkError([&] { return versionsIn("car.model"); }, ErrorCode::NotFound, {"car-1.mesh"});
}

TEST_CASE_METHOD(Replacing, "A material that is saved again keeps the name of a texture that was missing") {
    const auto path = folder.write("paint.mat", R"({"Textures": [["baseColorMap", "later.png", {"UvSet": 1}]]})");
    resources.save(*resources.load<Material>(path), path);
    resources.save(*greyPixel(51), at("later.png"));
    const Texture texture = resources.load<Material>(path)->texture("baseColorMap");
    CHECK(texture.image);
    CHECK(texture.uvSet == 1);
}

TEST_CASE_METHOD(Replacing, "A model that is saved through a link has its files beside the real one") {
    save(1, "real/car.model");
    fs::create_symlink(at("real/car.model"), at("link.model"));
    save(2, "link.model");
    CHECK(versionsIn("link.model") == std::set{2});
    CHECK(versionsIn("real/car.model") == std::set{2});
}

} // namespace
} // namespace sheaf::test
