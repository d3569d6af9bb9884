#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>

using namespace sheaf;
namespace fs = std::filesystem;
using test::checkError;
using test::Near;
using test::ResourceFixture;
using test::unitSquare;

namespace {

using LoadFunction = std::function<std::shared_ptr<IResource>(std::string_view text, LoadContext& context)>;

template <class T>
class FunctionLoader : public IResourceLoader {
public:
    FunctionLoader(std::string extension, LoadFunction load)
        : extension_(std::move(extension)), load_(std::move(load)) {}

    [[nodiscard]] std::type_index resourceType() const override { return typeid(T); }
    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
        return extension == extension_;
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        return load_(data.text(), context);
    }

private:
    std::string extension_;
    LoadFunction load_;
};

template <class T>
void addLoader(ResourceManager& resources, const char* extension, const LoadFunction& load) {
    resources.addLoader(std::make_shared<FunctionLoader<T>>(extension, load));
}

/// A resource type from outside the library. A file that starts with '>' names the next one.
struct Note : IResource {
    std::string text;
    std::shared_ptr<Note> next;
};

class NoteLoader : public FunctionLoader<Note> {
public:
    NoteLoader()
        : FunctionLoader(".note", [](std::string_view text, LoadContext& context) {
              auto note = std::make_shared<Note>();
              note->text = text;
              if (text.starts_with('>')) note->next = context.load<Note>({std::string(text.substr(1))});
              return note;
          }) {}

    [[nodiscard]] bool canSave(std::string_view extension) const override { return extension == ".note"; }
    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        const auto& note = static_cast<const Note&>(resource);
        const std::string text = note.next ? ">" + context.saveBeside(note.next, ".note") : note.text;
        const auto bytes = std::as_bytes(std::span(text));
        return {bytes.begin(), bytes.end()};
    }
};

/// Files in memory. Like many pack files, it has no entries for folders.
class Pack : public IFileSource {
public:
    explicit Pack(std::map<fs::path, std::string> files) : files_(std::move(files)) {}

    [[nodiscard]] std::optional<fs::path> canonical(const fs::path& path) const override {
        return files_.contains(path.lexically_normal()) ? std::optional(path.lexically_normal()) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::uint64_t> fileSize(const fs::path& path) const override {
        return files_.at(path).size();
    }
    [[nodiscard]] std::vector<fs::path> list(const fs::path& folder) const override {
        std::vector<fs::path> names;
        for (const auto& [path, text] : files_)
            if (path.parent_path() == folder) names.push_back(path.filename());
        return names;
    }
    [[nodiscard]] FileData read(const fs::path& path) const override {
        return {std::as_bytes(std::span(files_.at(path)))};
    }

private:
    std::map<fs::path, std::string> files_;
};

struct Notes : ResourceFixture {
    Notes() { resources.addLoader(std::make_shared<NoteLoader>()); }
};

/// What `finishModel` makes of `data`.
std::shared_ptr<Model> finish(const ModelData& data, const Convention& declared = {}, const LoadOptions& options = {}) {
    ResourceManager resources;
    addLoader<Model>(resources, ".test",
                     [&](auto, LoadContext& context) { return context.finishModel(data, declared); });
    return resources.loadFromMemory<Model>("", "a.test", options);
}

} // namespace

TEST_CASE_METHOD(Notes, "a user's resource type is loaded, shared while in use, and saved") {
    folder.write("b.NOTE", "hello");
    auto note = resources.load<Note>(folder.write("a.note", ">b.NOTE"));
    CHECK(note->next->text == "hello");
    CHECK(resources.load<Note>(at("sub/../b.NOTE")) == note->next);
    CHECK(resources.load<Note>(at("b.NOTE"), {.creaseDegrees = 1}) != note->next);

    resources.save(*note, at("out/a.note"));
    CHECK(resources.load<Note>(at("out/a.note"))->next->text == "hello");
    resources.save(*note->next, at("a.note"));
    CHECK(resources.load<Note>(at("a.note"))->text == "hello");

    const std::weak_ptr watcher = note->next;
    note.reset();
    CHECK(watcher.expired());
    CHECK(resources.load<Note>(folder.write("b.NOTE", "changed"))->text == "changed");
}

TEST_CASE_METHOD(Notes, "a save that fails halfway leaves the old files, and no others") {
    struct Failing : NoteLoader {
        [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
            if (static_cast<const Note&>(resource).text == "bad") throw Error(ErrorCode::Io, "no room");
            return NoteLoader::save(resource, context);
        }
    };
    resources.addLoader(std::make_shared<Failing>());
    const auto chainTo = [](const char* text) {
        Note first;
        first.next = std::make_shared<Note>();
        first.next->next = std::make_shared<Note>();
        first.next->next->text = text;
        return first;
    };
    const auto countFiles = [&] { return std::distance(fs::recursive_directory_iterator(folder.path()), {}); };
    checkError([&] { resources.save(chainTo("bad"), at("out.note")); }, ErrorCode::Io, {"out.note", "no room"});
    CHECK(countFiles() == 0);

    resources.save(chainTo("old"), at("out.note"));
    const auto before = countFiles();
    checkError([&] { resources.save(chainTo("bad"), at("out.note")); }, ErrorCode::Io, {"out.note", "no room"});
    CHECK(countFiles() == before);
    CHECK(resources.load<Note>(at("out.note"))->next->next->text == "old");
}

TEST_CASE_METHOD(Notes, "threads that enter a cycle of files from both sides each get the error", "[threads]") {
    // Neither asks for the other's file until both are under way.
    std::atomic<int> arrived = 0;
    addLoader<Note>(resources, ".ring", [&](std::string_view text, LoadContext& context) {
        for (++arrived; arrived < 2;) std::this_thread::yield();
        return context.load<Note>({std::string(text)});
    });
    const std::array files{folder.write("a.ring", "b.ring"), folder.write("b.ring", "a.ring")};
    std::array<std::string, 2> errors;
    const auto load = [&](int which) {
        try {
            static_cast<void>(resources.load<Note>(files[which]));
        } catch (const Error& error) {
            errors[which] = error.what();
        }
    };
    std::thread other(load, 1);
    load(0);
    other.join();
    for (const std::string& error : errors) CHECK(error.find("cycle") != std::string::npos);
}

TEST_CASE_METHOD(Notes, "a folder is listed once for many loads, and again when it has changed") {
    struct Counting : Pack {
        using Pack::Pack;
        [[nodiscard]] std::vector<fs::path> list(const fs::path& path) const override {
            ++lists;
            return Pack::list(path);
        }
        [[nodiscard]] std::int64_t folderVersion(const fs::path& /*folder*/) const override { return changes; }

        mutable int lists = 0;
        int changes = 1;
    };
    std::map<fs::path, std::string> files{{"pack/shared.note", "hello"}};
    for (int i = 0; i < 20; ++i) files["pack/" + std::to_string(i) + ".note"] = ">SHARED.note";
    const auto pack = std::make_shared<Counting>(files);
    resources.addFileSource(pack);
    for (int i = 0; i < 20; ++i)
        CHECK(resources.load<Note>("pack/" + std::to_string(i) + ".note")->next->text == "hello");
    CHECK(pack->lists == 1);
    ++pack->changes;
    CHECK(resources.load<Note>("pack/0.note")->next->text == "hello");
    CHECK(pack->lists == 2);

    // On the disk, a file that has only just come is found.
    const fs::path path = folder.write("a.note", ">LATE.note");
    // MinGW cannot date a folder. It is then too fresh for its listing to be kept, and the file is found all the same.
    std::error_code undated;
    fs::last_write_time(folder.path(), fs::last_write_time(folder.path()) - std::chrono::hours(1), undated);
    checkError([&] { return resources.load<Note>(path); }, ErrorCode::NotFound);
    folder.write("late.note", "here");
    CHECK(resources.load<Note>(path)->next->text == "here");
}

TEST_CASE_METHOD(Notes, "threads that load one file get one resource", "[threads]") {
    const fs::path path = folder.write("a.note", "hello");
    std::vector<std::shared_ptr<Note>> notes(64);
    parallelFor(notes.size(), [&](std::size_t i) { notes[i] = resources.load<Note>(path); });
    CHECK(std::ranges::count(notes, notes[0]) == 64);
}

TEST_CASE_METHOD(Notes, "names are looked up among registered resources, and then in the search paths") {
    folder.write("notes/greeting.note", "hello");
    checkError([&] { return resources.load<Note>("greeting.note"); }, ErrorCode::NotFound, {"greeting.note: "});
    resources.addSearchPath(at("notes"));
    CHECK(resources.load<Note>("greeting.note")->text == "hello");

    const auto registered = std::make_shared<Note>();
    resources.add("greeting.note", registered);
    CHECK(resources.load<Note>("greeting.note") == registered);
    CHECK(fromText<Note>(">greeting.note", "a.note")->next == registered);
}

TEST_CASE_METHOD(Notes, "cycles, deep chains and large files are errors") {
    folder.write("a.note", ">b.note");
    folder.write("b.note", ">c.note");
    folder.write("c.note", ">A.NOTE");
    const auto load = [&] { return resources.load<Note>(at("a.note")); };
    checkError(load, ErrorCode::InvalidData, {"a.note", "c.note", "cycle"});
    resources.setLimits({.nesting = 1});
    checkError(load, ErrorCode::LimitExceeded, {"nesting"});
    resources.setLimits({.fileBytes = 6});
    checkError(load, ErrorCode::LimitExceeded, {"7 bytes", "fileBytes"});
}

TEST_CASE_METHOD(Notes, "a file source serves files and what they name, and opens no way to the disk") {
    const std::string secret = folder.write("private/secret.note", "secret").generic_string();
    resources.addFileSource(std::make_shared<Pack>(std::map<fs::path, std::string>{{"a.note", ">sub\\B.note"},
                                                                                   {"sub/b.note", "packed"},
                                                                                   {"sub/up.note", ">../a.note"},
                                                                                   {at("spy.note"), ">" + secret}}));
    CHECK(resources.load<Note>("a.note")->next->text == "packed");
    checkError([&] { return resources.load<Note>("sub/up.note"); }, ErrorCode::AccessDenied);
    checkError([&] { return resources.load<Note>(at("spy.note")); }, ErrorCode::AccessDenied);
}

TEST_CASE_METHOD(ResourceFixture, "a user's mesh format also loads as a model") {
    addLoader<Mesh>(resources, ".square", [](auto, auto&) { return std::make_shared<Mesh>(unitSquare()); });
    const auto model = fromText<Model>("", "tile.square");
    CHECK(model->data().geometries.at(0).parts.at(0).triangleCount() == 2);
}

TEST_CASE_METHOD(ResourceFixture, "a later loader replaces a built-in one, and may decline") {
    resources.save(*test::greyPixel(1), at("real.png"));
    auto mine = test::greyPixel(2);
    addLoader<Image>(resources, ".png", [&](std::string_view text, auto&) { return text == "mine" ? mine : nullptr; });
    CHECK(fromText<Image>("mine", "a.png") == mine);
    CHECK(resources.load<Image>(at("real.png"))->pixels()[0] == std::byte{1});
    addLoader<Image>(resources, ".png", [&](auto, auto&) { return mine; });
    CHECK(resources.load<Material>(folder.write("a.mat", R"({"Textures": [[0, "real.png"]]})"))->textures()[0].image ==
          mine);
}

TEST_CASE_METHOD(ResourceFixture, "whatever a loader throws or returns, the error names the file") {
    addLoader<Mesh>(resources, ".odd", [](std::string_view text, auto&) -> std::shared_ptr<IResource> {
        if (text == "memory") throw std::bad_alloc();
        if (text == "runtime") throw std::runtime_error("out of cheese");
        if (text == "int") throw 1;
        if (text == "type") return test::greyPixel(0);
        return std::make_shared<Mesh>(text == "invalid" ? MeshData{.indices = {0, 1, 2}} : unitSquare());
    });
    const auto check = [&](std::string_view text, ErrorCode code, std::string_view words) {
        checkError([&] { return resources.load<Mesh>(folder.write("a.odd", text)); }, code, {"a.odd: ", words});
    };
    check("memory", ErrorCode::LimitExceeded, "memory");
    check("runtime", ErrorCode::InvalidData, "out of cheese");
    check("int", ErrorCode::InvalidData, "threw");
    check("type", ErrorCode::InvalidData, "another type");
    check("invalid", ErrorCode::InvalidData, "names vertex 0");
    CHECK(resources.load<Mesh>(folder.write("a.odd", "fine"))->data().indices.size() == 6);
    resources.setLimits({.meshElements = 5});
    check("fine", ErrorCode::LimitExceeded, "meshElements");
    checkError([] { return ResourceManager().loadFromMemory<Mesh>("", "a.mesh"); }, ErrorCode::UnknownFormat,
               {"addBuiltinLoaders"});
}

TEST_CASE_METHOD(ResourceFixture, "a user's factory makes the imported materials") {
    struct UnlitFactory : IMaterialFactory {
        [[nodiscard]] std::shared_ptr<Material> create(const MaterialDescription& description) const override {
            return std::make_shared<Material>(Effect::unlit(), "flat " + description.name);
        }
    };
    addLoader<Material>(resources, ".paint",
                        [](auto, LoadContext& context) { return context.createMaterial({.name = "red"}); });
    CHECK(fromText<Material>("", "a.paint")->effect() == Effect::pbr());
    resources.setMaterialFactory(std::make_shared<UnlitFactory>());
    CHECK(fromText<Material>("", "a.paint")->name() == "flat red");
}

TEST_CASE("a model's unit and up axis are applied once, and the file's own win") {
    const ModelData data{
        .nodes = {{.transform = Transform::at({0, 0, 100})}, {.parent = 0, .transform = Transform::at({0, 100, 0})}}};
    const auto tip = [&](const Convention& declared) {
        const auto model = finish(data, declared, {.metersPerUnit = 0.01, .upAxis = UpAxis::Z});
        return (model->data().nodes[0].transform * model->data().nodes[1].transform).translation;
    };
    CHECK(tip({}) == Near(glm::dvec3(0, 1, -1)));
    CHECK(tip({.metersPerUnit = 1}) == Near(glm::dvec3(0, 100, -100)));
    CHECK(tip({.upAxis = UpAxis::Y}) == Near(glm::dvec3(0, 1, 1)));
    CHECK(tip({.upAxis = UpAxis::X}) == Near(glm::dvec3(-1, 0, 1)));
    checkError([&] { return finish(data, {}, {.metersPerUnit = 0}); }, ErrorCode::InvalidArgument, {"metersPerUnit"});
}

TEST_CASE("normals and tangents are generated only where they are missing and needed") {
    MeshData square = unitSquare();
    square.uvs[1] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    const auto material = std::make_shared<Material>();
    const auto finished = [&](const std::shared_ptr<Material>& used) {
        const MeshPart part{std::make_shared<Mesh>(square), used};
        const auto model = finish({.geometries = {{"a", {part, part}}}});
        CHECK(model->data().geometries[0].parts[1].mesh == part.mesh);
        return part.mesh->data();
    };
    CHECK(finished(std::make_shared<Material>(Effect::unlit())).normals.empty());
    CHECK(finished(nullptr).normals.at(0) == glm::vec3(0, 0, 1));
    CHECK(finished(material).tangents.empty());
    material->setTexture("normalMap", {.image = test::greyPixel(0), .uvSet = 1});
    CHECK(finished(material).tangents.at(0) == Near(glm::vec4(0, 1, 0, 1)));
    square.normals.assign(4, {0, 0.6, 0.8});
    CHECK(finished(material).normals == square.normals);
    square = {.positions = square.positions, .indices = {0, 1}, .primitive = Primitive::Lines};
    CHECK(finished(material).normals.empty());
}

TEST_CASE_METHOD(ResourceFixture, "one file's bytes can be saved to memory") {
    const std::vector<std::byte> png = resources.saveToMemory(*test::greyPixel(51), "reply.png");
    CHECK(resources.loadFromMemory<Image>(png, "reply.png")->pixel(0, 0).r == Approx(0.2));
    Material textured;
    textured.setTexture("baseColorMap", {test::greyPixel(1)});
    checkError([&] { return resources.saveToMemory(textured, "a.mat"); }, ErrorCode::Unsupported, {"further files"});
}

TEST_CASE_METHOD(ResourceFixture, "a model's lights can be left out, and a unit that cannot count is reported") {
    const std::string_view lamp = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}})";
    CHECK(resources.loadFromMemory<Model>(lamp, "lamp.gltf")->data().lights.size() == 1);
    const auto dark = resources.loadFromMemory<Model>(lamp, "lamp.gltf", {.metersPerUnit = 0.01, .lights = false});
    CHECK(dark->data().lights.empty());
    CHECK(warnings.back().find("own unit") != std::string::npos);
}

TEST_CASE("a part's range follows a mesh that shrinks") {
    const MeshPart part{.mesh = std::make_shared<Mesh>(unitSquare()), .firstIndex = 3, .indexCount = 3};
    CHECK(part.triangleCount() == 1);
    checkError([&] { part.mesh->setData({.indices = {0}}); }, ErrorCode::InvalidArgument);
    CHECK(part.bounds().max == glm::dvec3(1, 1, 0));
    part.mesh->setData({.positions = {{0, 0, 0}}, .indices = {0, 0, 0, 0}, .primitive = Primitive::Lines});
    CHECK(part.indices().empty());
    part.mesh->setData({});
    CHECK(part.indices().empty());
    CHECK(part.bounds().empty());
}
