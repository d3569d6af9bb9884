#include "jobs.hpp"

#include <fstream>
#include <random>

namespace {
using namespace sheaf;
namespace fs = std::filesystem;

/// A manager, and a folder that goes with it.
struct Workshop {
    Workshop() {
        fs::create_directories(folder);
        addBuiltinLoaders(resources);
        resources.setWarningHandler({});
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() {
        std::error_code ignored;
        fs::remove_all(folder.parent_path(), ignored);
    }

    [[nodiscard]] fs::path numbered(int number, const char* ending) const {
        return folder / (std::to_string(number) + ending);
    }
    void writeModels(int count, const char* texture) const {
        std::ofstream(folder / "paint.mtl") << "newmtl paint\nmap_Kd " << texture << '\n';
        for (int i = 0; i < count; ++i)
            std::ofstream(numbered(i, ".obj"))
                << "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        // As a folder that was not written a moment ago.
        for (const fs::path& path : {folder, folder.parent_path()})
            fs::last_write_time(path, fs::last_write_time(path) - std::chrono::minutes(1));
    }

    fs::path folder = fs::temp_directory_path() / ("sheaf-scale-" + std::to_string(std::random_device()())) / "models";
    ResourceManager resources;
};

void loadFolder(int count, Stopwatch& watch, const char* texture) {
    Workshop workshop;
    workshop.resources.save(*newImage(1), workshop.folder / "paint.png");
    workshop.writeModels(count, texture);
    watch.repeat(count,
                 [&](int i) { static_cast<void>(workshop.resources.load<Model>(workshop.numbered(i, ".obj"))); });
}

void loadEachInBackground(int count, Stopwatch& watch) {
    Workshop workshop;
    workshop.resources.save(*newImage(1), workshop.folder / "paint.png");
    workshop.writeModels(count, "paint.png");
    std::vector<Loading<Model>> loads;
    loads.reserve(count);
    watch.start();
    for (int i = 0; i < count; ++i)
        loads.push_back(workshop.resources.loadInBackground<Model>(workshop.numbered(i, ".obj")));
    for (const Loading<Model>& load : loads) static_cast<void>(load.get());
    watch.stop();
}

void reloadAll(int count, Stopwatch& watch) {
    Workshop workshop;
    workshop.writeModels(count, "");
    std::vector<std::shared_ptr<Model>> models(count);
    for (int i = 0; i < count; ++i) models[i] = workshop.resources.load<Model>(workshop.numbered(i, ".obj"));
    workshop.writeModels(count, " ");
    watch.repeat(1, [&](int) { static_cast<void>(workshop.resources.loadChanged()); });
}

void saveAndLoadParts(int count, Stopwatch& watch) {
    Workshop workshop;
    ModelData data{.nodes = {{.geometry = 0}}, .geometries = {{}}};
    for (int i = 0; i < count; ++i) {
        const auto image = newImage(1);
        workshop.resources.add(std::to_string(i), image);
        const auto material = std::make_shared<Material>();
        material->setTexture("baseColorMap", {image});
        data.geometries[0].parts.push_back({newBox(), material});
    }
    const Model model(std::move(data));
    watch.repeat(2, [&](int) {
        workshop.resources.save(model, workshop.folder / "a.model", {.overwrite = true});
        static_cast<void>(workshop.resources.load<Model>(workshop.folder / "a.model"));
    });
}

} // namespace

std::vector<Job> fileJobs() {
    return {{"load of a folder with wrong-case textures", 200,
             [](int n, Stopwatch& watch) { loadFolder(n, watch, "PAINT.png"); }},
            {"load of a folder with missing textures", 200,
             [](int n, Stopwatch& watch) { loadFolder(n, watch, "lost.png"); }},
            {"loadInBackground of each file", 200, loadEachInBackground},
            {"loadChanged after every file has changed", 500, reloadAll},
            {"save and load of parts with registered images", 500, saveAndLoadParts}};
}
