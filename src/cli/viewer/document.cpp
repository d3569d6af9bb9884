#include "document.hpp"

#include "staging.hpp"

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

Bounds boundsWithoutStrays(const Scene& scene, NodeId root) {
    Subject subject(scene, root);
    subject.leaveOutStrays();
    return subject.bounds();
}

} // namespace

Document::Document(Engine& viewer, const RenderRequest& request)
    : engine(viewer), settings(request.settings), points(request.points), colors(request.colors), request_(request),
      lettering_(request.text, engine.resources()) {
    if (request.nodes.xraysAll) selection.setXray(Selection::Xray::Others);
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
    if (root) scene.remove(root);
    root = scene.add(loaded);
    coding_.reset();
    uncoded_ = Scene();
    view_.forgetHistory();
    play(loaded->data().animations.empty() ? -1 : 0);
    followModel();
    bounds_ = boundsWithoutStrays(scene, {});
    planesAside_.clear();
    settings.grid.origin.y = gridLevel(bounds_);
    frame();
    report("Opened " + toText(modelFile_));
    if (colors.source) recolor();
}

void Document::recolor() {
    const std::shared_ptr<const Model> plain = coding_ ? uncoded_.modelOf(uncoded_.children().front()) : model();
    coding_.reset();
    uncoded_ = Scene();
    if (colors.source) attempt([&] { coding_.emplace(*plain, colors); });
    if (coding_)
        uncoded_.add(plain);
    else
        colors.source.reset();
    scene.replaceModel(root, coding_ ? coding_->model() : plain);
    followModel();
}

void Document::restyleColors() {
    if (coding_) coding_->restyle(colors);
}

void Document::followModel() {
    // A new version of the model has new nodes, and plays under a new handle.
    selection.followScene();
    if (playback && !scene.contains(playback)) {
        const std::vector<PlaybackId> playing = scene.playbacks(root);
        playback = playing.empty() ? PlaybackId() : playing.front();
        if (!playback || animation >= std::ssize(model()->data().animations)) play(-1);
    }
    attempt([&] { sizePoints(scene, points); });
}

bool Document::reload() {
    // Changed shaders are tried with these settings, whose lens is valid only once `settingsToDraw` has focused it.
    const DepthOfField lens = std::exchange(settings.depthOfField, {});
    const ReloadReport result = engine.reloadChanged(coding_ ? uncoded_ : scene, settings);
    settings.depthOfField = lens;
    if (!result.files.empty()) message.clear();
    for (const Error& error : result.errors) report(error.what());
    if (result.errors.empty() && !result.files.empty()) report("Reloaded " + toText(result.files.front().filename()));

    if (result.files.empty() && result.errors.empty()) return false;
    if (coding_)
        recolor();
    else
        followModel();
    return true;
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
    settings.overlay = lettering_.overlay(settings, coding_);
    engine.draw(view_, scene, camera.camera(), destination, settingsToDraw());
    refiner.noteProgress(view_.progress());
    if (refiner.isRefining() && refiner.isDone() && !wasDone) std::cout << "Refined\n" << std::flush;
}

void Document::select(std::vector<NodeId> nodes) {
    if (nodes.size() == 1) report("Selected " + scene.name(nodes.front()));
    if (nodes.size() > 1) report("Selected " + std::to_string(nodes.size()) + " nodes");
    selection.set(std::move(nodes));
}

void Document::selectBox(const glm::ivec2& from, const glm::ivec2& to) {
    select(engine.select(scene, camera.camera(), {from, to, boxRule}, settingsToDraw()));
}

std::optional<Hit> Document::pick(const glm::ivec2& pixel) {
    // Nobody can point at a single pixel, and points and lines are hardly wider.
    const PickOptions nearby{.radius = 5 * settings.pixelRatio, .prefersPointsAndLines = true};
    return engine.pick(scene, camera.camera(), pixel, settingsToDraw(), nearby);
}

void Document::hover(const std::optional<glm::ivec2>& pixel) {
    const std::optional<Hit> hit = pixel && outlinesHovered ? pick(*pixel) : std::nullopt;
    if (selection.hover(hit ? hit->node : NodeId())) refiner.update(true, 0);
}

void Document::click(const glm::ivec2& pixel) {
    const std::optional<Hit> hit = pick(pixel);
    if (!hit) {
        select({});
    } else if (settings.depthOfField.aperture > 0) {
        focus_ = hit->position;
    } else {
        selection.set(*hit);
        report("Selected " + scene.name(hit->node));
    }
}

void Document::toggleSection() {
    std::vector<SectionPlane>& planes = settings.sectionPlanes;
    if (planes.empty() && planesAside_.empty()) planesAside_ = {{.point = bounds_.center()}};
    planes.swap(planesAside_);
}

void Document::frame() {
    Bounds shown;
    for (const NodeId node : selection.nodes()) shown.include(boundsWithoutStrays(scene, node));
    if (shown.empty()) shown = boundsWithoutStrays(scene, {});
    camera = CameraController(shown, {.margin = 0.1});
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
    if (selection.nodes().size() != 1) return nullptr;
    const NodeId selected = selection.nodes().front();
    if (scene.kind(selected) != NodeKind::Geometry) return nullptr;
    const std::uint32_t selectedPart = selection.hit() ? selection.hit()->part : 0;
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
