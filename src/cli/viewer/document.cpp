#include "document.hpp"

#include <sheaf/scene/subject.hpp>

#include <algorithm>
#include <iostream>

namespace sheaf::cli {
namespace {
namespace fs = std::filesystem;

fs::path unusedName(const std::string& stem, const std::string& extension) {
    for (int number = 1;; ++number) {
        fs::path name = stem;
        name += '-' + std::to_string(number) + extension;
        if (!fs::exists(name)) return name;
    }
}

} // namespace

Document::Document(Engine& viewer, const RenderRequest& request)
    : engine(viewer), settings(request.settings), request_(request) {
    settings.timePasses = true;
    request.loading.setUp(engine.resources());
    for (const std::string& file : request.passes)
        settings.passes.push_back({engine.resources().load<Shader>(toPath(file))});
    if (!request.environment.empty())
        settings.environment.map = engine.resources().load<Image>(toPath(request.environment));
    for (const std::string& file : request.models) open(toPath(file));
}

void Document::report(const std::string& text) {
    if (std::exchange(message, text) != text) std::cout << printable(text) << '\n' << std::flush;
}

void Document::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        report(error.what());
    }
}

void Document::open(const fs::path& file) {
    ResourceManager& resources = engine.resources();
    if (!resources.canLoad<Model>(file) && !resources.canLoad<Mesh>(file)) {
        loadingEnvironment = resources.loadInBackground<Image>(file);
    } else {
        loadingModel = resources.loadInBackground<Model>(file, request_.loading.options);
        modelFile_ = file;
    }
}

void Document::show(const std::shared_ptr<Model>& loaded) {
    select({});
    if (root) scene.remove(root);
    root = scene.add(loaded);
    view_.forgetHistory();
    play(loaded->data().animations.empty() ? -1 : 0);
    frame();
    report("Opened " + toText(modelFile_));
}

bool Document::reload() {
    // Changed shaders are tried with these settings, whose lens is valid only once `settingsToDraw` has focused it.
    const DepthOfField lens = std::exchange(settings.depthOfField, {});
    const ReloadReport result = engine.reloadChanged(scene, settings);
    settings.depthOfField = lens;
    if (!result.files.empty()) message.clear();
    for (const Error& error : result.errors) report(error.what());
    if (result.errors.empty() && !result.files.empty()) report("Reloaded " + toText(result.files.front().filename()));

    // A new version of the model has new nodes, and plays under a new handle.
    if (!scene.contains(selected)) selected = {};
    if (playback && !scene.contains(playback)) {
        const std::vector<PlaybackId> playing = scene.playbacks(root);
        playback = playing.empty() ? PlaybackId() : playing.front();
        if (!playback || animation >= std::ssize(model()->data().animations)) play(-1);
    }
    return !result.files.empty() || !result.errors.empty();
}

bool Document::update(double seconds) {
    bool hasChanged = loadingModel || loadingEnvironment || (playback && !scene.playback(playback).paused);
    if (loadingModel && loadingModel->isReady())
        attempt([&] { show(std::exchange(loadingModel, std::nullopt)->get()); });
    if (loadingEnvironment && loadingEnvironment->isReady()) {
        attempt([&] {
            settings.environment.map = std::exchange(loadingEnvironment, std::nullopt)->get();
            settings.environment.sky.reset();
            settings.background.kind = Background::Kind::Sky;
            report("Changed the environment");
        });
    }
    sinceReload_ += seconds;
    if (reloadsLive && sinceReload_ > 0.25) {
        sinceReload_ = 0;
        hasChanged = reload() || hasChanged;
    }
    if (playback && !scene.playback(playback).paused) scene.advance(seconds);
    // The time that shaders see stops at rest, or no picture could be finished.
    if (!refiner.isResting()) settings.time += static_cast<float>(seconds);
    return hasChanged;
}

RenderSettings Document::settingsToDraw() const {
    RenderSettings chosen = settings;
    const Camera eye = camera.camera();
    const glm::dvec3 toFocus = focus_.value_or(camera.target()) - eye.transform.translation;
    const double ahead = -glm::dot(toFocus, glm::dvec3(eye.orientation()[2]));
    double& distance = chosen.depthOfField.focusDistance;
    if (focus_ || distance == 0) distance = ahead > 0 ? ahead : camera.distance();
    return refiner.settingsFor(chosen);
}

void Document::draw(const Destination& destination) {
    const bool wasDone = refiner.isDone();
    // A frame that fails is not tried again until something changes.
    refiner.noteProgress(1);
    engine.draw(view_, scene, camera.camera(), destination, settingsToDraw());
    refiner.noteProgress(view_.progress());
    if (refiner.isRefining() && refiner.isDone() && !wasDone) std::cout << "Refined\n" << std::flush;
}

void Document::select(NodeId node, std::uint32_t part) {
    if (selected) scene.setOutlined(selected, false);
    if (node) scene.setOutlined(node, true);
    selected = node;
    selectedPart = part;
    if (node) report("Selected " + scene.name(node));
}

void Document::click(const glm::ivec2& pixel) {
    const Hit hit = engine.pick(scene, camera.camera(), pixel, settingsToDraw()).value_or(Hit());
    if (hit.node && settings.depthOfField.aperture > 0)
        focus_ = hit.position;
    else
        select(hit.node, hit.part);
}

void Document::frame() {
    Subject subject(scene, scene.bounds(selected).empty() ? NodeId() : selected);
    subject.leaveOutStrays();
    camera = CameraController(subject.bounds(), {.margin = 0.1});
    focus_.reset();
}

void Document::play(int number) {
    if (scene.contains(playback)) scene.stop(playback);
    animation = number;
    playback = number < 0 ? PlaybackId() : scene.play(root, number);
}

void Document::togglePause() {
    if (!playback) return;
    Playback values = scene.playback(playback);
    values.paused = !values.paused;
    scene.setPlayback(playback, values);
}

void Document::setVariant(const std::string& variant) {
    scene.setVariant(root, variant);
}

std::shared_ptr<Material> Document::selectedMaterial() const {
    if (!selected || scene.kind(selected) != NodeKind::Geometry) return nullptr;
    const std::vector<MeshPart>& parts = std::get<0>(scene.object(scene.objectOf(selected)))->parts;
    if (selectedPart >= parts.size()) return nullptr;
    const auto variant = parts[selectedPart].variants.find(scene.style(root).variant);
    return variant != parts[selectedPart].variants.end() ? variant->second : parts[selectedPart].material;
}

void Document::saveScreenshot() {
    const fs::path file = unusedName("screenshot", ".png");
    // What has been refined is not drawn all over again.
    const bool isRefined = refiner.isRefining() && refiner.progress() > 0;
    engine.resources().save(
        isRefined ? view_.readImage() : engine.renderImage(scene, camera.camera(), settingsToDraw()), file);
    report("Saved " + toText(file));
}

void Document::saveMaterial() {
    const fs::path file = unusedName("material", ".mat");
    engine.resources().save(*selectedMaterial(), file);
    report("Saved " + toText(file));
}

} // namespace sheaf::cli
