#include <sheaf/batch/mesh_render_manager.hpp>

#include "batch/history_state.hpp"
#include "batch/list_state.hpp"
#include "batch/manager_access.hpp"
#include "batch/rays/ray_scenes.hpp"
#include "batch/sections/cap_table.hpp"
#include "batch/software/software_paths.hpp"
#include "batch/submission/edge_drawer.hpp"
#include "batch/submission/list_drawer.hpp"
#include "batch/visibility/culler.hpp"
#include "batch/visibility/part_kinds.hpp"

#include <ranges>

namespace sheaf {
namespace {

/// What a manager and its siblings have in common.
struct Family {
    Family(IRenderer& renderer, BatchOptions options)
        : uploadBudget(options.uploadBudget > 0 ? UploadBudget{options.uploadBudget} : UploadBudget()),
          driver(chooseDriverPaths(renderer, options.softwarePaths)),
          stores(renderer, driver->textureChoices(), options.anisotropy > 0 ? options.anisotropy : driver->anisotropy(),
                 std::move(options.onWarning)) {}

    /// For each frame.
    UploadBudget uploadBudget;
    std::unique_ptr<DriverPaths> driver;
    SharedStores stores;
};

} // namespace

struct SHEAF_HIDDEN MeshRenderManager::State {
    explicit State(std::shared_ptr<Family> shared) : family(std::move(shared)) {}

    /// For anything that changes the manager, so that lists culled before are known to be out of date.
    InstanceStore& edit() {
        ++edits;
        return instances;
    }
    [[nodiscard]] std::uint64_t listRevision() const { return edits + stores.clock.now(); }
    void checkIsCurrent(const DrawList::State& list) const {
        if (list.source != number || list.sourceRevision != listRevision())
            fail(ErrorCode::InvalidArgument, "this draw list is out of date; cull it again after changing the manager");
    }
    [[nodiscard]] std::size_t capCount() const { return caps ? caps->partCount() : 0; }
    /// Brought up to date. Nothing is tracked before the first call.
    ChangeTracker& currentChanges() {
        if (!changes) changes.emplace(instances, parts);
        changes->update();
        return *changes;
    }

    std::shared_ptr<Family> family;
    SharedStores& stores = family->stores;
    PartTable parts{stores};
    DeformationTable deformations{stores.renderer};
    InstanceStore instances{parts, deformations};
    Culler culler{instances, parts, stores.batches};
    ListDrawer drawer{stores, *family->driver, instances, deformations, parts};
    EdgeDrawer edgeDrawer{stores, parts, instances, deformations};
    std::optional<ChangeTracker> changes;
    std::unique_ptr<RayScenes> rayScenes;
    /// Null while no frame has section planes.
    std::unique_ptr<CapTable> caps;
    /// What they were last brought up to date for: a request, `edits` and the parts' revision.
    std::optional<std::tuple<CapRequest, std::uint64_t, std::uint64_t>> capsAreFor;
    /// How many of the tracker's revisions only followed the caps, which differ from view to view.
    std::uint64_t revisionsOfCaps = 0;
    std::vector<InstanceId> submitted;
    /// What is left of this frame's.
    UploadBudget budget = family->uploadBudget;
    bool isWarmingUp = false;
    /// Whether the last picture was drawn with levels of detail.
    bool usesLevels = false;
    /// As the last cull had it.
    bool waitsForShaders = true;
    /// Whether `settle` was called in this frame, so that rays must see everything.
    bool wasSettled = false;
    std::uint64_t edits = 0, settleCount = 0;
    /// No other manager has it, which keeps their lists and fingerprints apart.
    std::uint64_t number = firstGeneration();
};

MeshRenderManager::MeshRenderManager(IRenderer& renderer, BatchOptions options)
    : state_(std::make_unique<State>(std::make_shared<Family>(renderer, std::move(options)))) {}
MeshRenderManager::MeshRenderManager(std::unique_ptr<State> state) : state_(std::move(state)) {}
MeshRenderManager::MeshRenderManager(MeshRenderManager&&) noexcept = default;
MeshRenderManager& MeshRenderManager::operator=(MeshRenderManager&&) noexcept = default;
MeshRenderManager::~MeshRenderManager() = default;

MeshRenderManager MeshRenderManager::createSibling() const {
    return MeshRenderManager(std::make_unique<State>(state_->family));
}

IRenderer& MeshRenderManager::renderer() const {
    return state_->stores.renderer;
}

PartId MeshRenderManager::addPart(const MeshPart& part) {
    return state_->parts.add(part);
}

void MeshRenderManager::removePart(PartId part) {
    state_->edit().removeAllOf(part);
    state_->parts.remove(part);
}

InstanceId MeshRenderManager::addInstance(PartId part, const Transform& world, const InstanceOptions& options) {
    return state_->edit().add(part, world, options);
}

void MeshRenderManager::setTransform(InstanceId instance, const Transform& world) {
    state_->edit().setTransform(instance, world);
}

void MeshRenderManager::setOptions(InstanceId instance, const InstanceOptions& options) {
    state_->edit().setOptions(instance, options);
}

void MeshRenderManager::removeInstance(InstanceId instance) {
    state_->edit().remove(instance);
}

DeformationId MeshRenderManager::addDeformation() {
    return state_->deformations.add();
}

void MeshRenderManager::setDeformation(DeformationId deformation, const Deformation& values) {
    state_->edit().setDeformation(deformation, values);
}

void MeshRenderManager::removeDeformation(DeformationId deformation) {
    state_->edit().removeDeformation(deformation);
}

void MeshRenderManager::markMotion(MotionHistory& history) {
    const std::shared_ptr<MotionLogs>& logs = state_->instances.motionLogs();
    if (!history.state_ || !history.state_->isAmong(logs))
        history.state_ = std::make_unique<MotionHistory::State>(logs);
    history.state_->log->startInterval();
}

void MeshRenderManager::submit(PartId part, const Transform& world, const InstanceOptions& options) {
    state_->submitted.push_back(addInstance(part, world, options));
}

void MeshRenderManager::endFrame() {
    // Last first, so that the next frame's instances get the same slots in the same order.
    for (const InstanceId instance : std::views::reverse(state_->submitted))
        if (state_->instances.contains(instance)) removeInstance(instance);
    state_->submitted.clear();
    state_->instances.nextFrame();
    state_->parts.nextFrame();
    if (state_->caps && state_->caps->nextFrame()) ++state_->edits;
    if (state_->caps && state_->caps->isAbandoned()) state_->caps.reset();
    if (state_->rayScenes && !state_->rayScenes->nextFrame()) state_->rayScenes.reset();
    state_->stores.programs.dropRetired();
    state_->budget = state_->family->uploadBudget;
    state_->wasSettled = false;
}

std::size_t MeshRenderManager::partCount() const {
    return state_->parts.size() - state_->capCount();
}

std::size_t MeshRenderManager::instanceCount() const {
    return state_->instances.size() - state_->capCount();
}

bool MeshRenderManager::isSettled() const {
    if (state_->rayScenes && !state_->rayScenes->isSettled()) return false;
    return state_->parts.isCurrent() && state_->parts.hasAllDetails(state_->usesLevels);
}

void MeshRenderManager::finishUploads() {
    const RendererScope scope(renderer());
    UploadBudget unlimited;
    state_->parts.refresh(unlimited, true);
    state_->parts.finishClouds(true);
}

void MeshRenderManager::settle() {
    const RendererScope scope(renderer());
    finishUploads();
    UploadBudget unlimited;
    while (!state_->parts.hasAllDetails(true)) state_->parts.refreshDetails(unlimited, true, true);
    state_->instances.settle();
    if (state_->rayScenes) state_->rayScenes->settle();
    state_->wasSettled = true;
    ++state_->settleCount;
}

void MeshRenderManager::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    if (!image || image->format().type != ChannelType::UInt8)
        fail(ErrorCode::InvalidArgument, "only an 8-bit image can be replaced by a rendered picture");
    state_->stores.textures.showInPlaceOf(image, source);
}

ImageLayer MeshRenderManager::layerOf(const std::shared_ptr<const Image>& image) {
    if (!image) fail(ErrorCode::InvalidArgument, "an image cannot be null");
    GpuTexture& texture = state_->stores.textures.keep(image);
    UploadBudget unlimited;
    texture.upload(unlimited);
    const TextureSurface surface = texture.surface();
    return {surface.texture, surface.layer, texture.reading().isTopRowFirst, texture.isDrawnInto()};
}

void MeshRenderManager::cull(const Viewpoint& viewpoint, DrawList& list) {
    const RendererScope scope(renderer());
    state_->waitsForShaders = viewpoint.waitsForShaders;
    state_->parts.refresh(state_->budget, viewpoint.waitsForShaders);
    // A picture that waits for its shaders and its uploads must be right, so a sample of a cloud will not do.
    const bool waitsForUploads = state_->family->uploadBudget.left == UploadBudget().left;
    if (viewpoint.waitsForShaders && waitsForUploads) state_->parts.finishClouds(false);
    if (!viewpoint.forData) state_->usesLevels = viewpoint.camera.detailError > 0;
    state_->parts.refreshDetails(state_->budget, state_->usesLevels && !viewpoint.forData, false);
    state_->instances.refreshSpheres();

    const Culler::Options options{.isWarmingUp = state_->isWarmingUp,
                                  .mayOrderRoughly = state_->family->driver->slicing() != DrawOrder::Slicing::Fine,
                                  .areRangesCheap = renderer().capabilities().multiDraw};
    DrawList::State& culled = *list.state_;
    culled.source = 0;
    culled.prepared.invalidate();
    state_->culler.cull(viewpoint, options, culled.visible);
    sortOutKinds(state_->stores.batches, culled.visible);
    culled.visible.summary.fingerprint += state_->number;
    culled.source = state_->number;
    culled.sourceRevision = state_->listRevision();
}

void MeshRenderManager::draw(DrawList& list, const DrawPass& pass) {
    DrawList::State& culled = *list.state_;
    state_->checkIsCurrent(culled);
    if (!culled.visible.summary.hasAny(pass.firstQueue, pass.lastQueue)) return;

    const MotionHistory::State* history = pass.motion ? pass.motion->state_.get() : nullptr;
    const bool knowsMotion = history && history->isAmong(state_->instances.motionLogs());
    const RendererScope scope(renderer());
    state_->drawer.draw(culled.visible, culled.prepared, pass, knowsMotion ? &*history->log : nullptr);
}

void MeshRenderManager::drawEdges(DrawList& list, const DrawPass& pass, const EdgeLines& lines) {
    state_->checkIsCurrent(*list.state_);
    const RendererScope scope(renderer());
    state_->edgeDrawer.draw(list.state_->visible, pass, lines);
}

bool MeshRenderManager::hasParts(Queue queue) const {
    return state_->parts.has(queue);
}

bool MeshRenderManager::hasOutlined() const {
    return state_->instances.hasOutlined();
}

void ManagerAccess::prefetch(const MeshRenderManager& manager, InstanceId instance) {
    manager.state_->instances.prefetchSlot(instance.index);
}

void ManagerAccess::setWarmingUp(MeshRenderManager& manager, bool isOn) {
    manager.state_->isWarmingUp = isOn;
}

bool ManagerAccess::compile(MeshRenderManager& manager, DrawList& list, const DrawPass& pass) {
    return manager.state_->drawer.compile(list.state_->visible, list.state_->prepared, pass);
}

bool ManagerAccess::compileWith(MeshRenderManager& manager, std::string_view line) {
    return manager.state_->stores.batches.compileWith(line);
}

void ManagerAccess::forEachIn(const MeshRenderManager& manager, const DrawList& list,
                              const std::function<void(const ListedInstance&)>& visit) {
    const InstanceStore& instances = manager.state_->instances;
    const PartTable& parts = manager.state_->parts;
    const auto describe = [&](const VisibleItem& item) {
        if (instances.isCap(item.slot)) return;
        const std::uint32_t part = instances.key(item.slot).part;
        const Deformation deformation = instances.deformation(item.slot);
        visit({parts.source(part), parts.material(part).traits(), instances.transform(item.slot),
               instances.identity(item.slot), deformation, parts.sphere(part, deformation),
               parts.mesh(part).place().vertices.first()});
    };
    const VisibleSet& visible = list.state_->visible;
    std::ranges::for_each(visible.solid, describe);
    std::ranges::for_each(visible.seeThrough, describe);
    std::ranges::for_each(visible.cut, describe, &VisibleSet::CutItem::item);
}

std::weak_ptr<const void> ManagerAccess::identity(const MeshRenderManager& manager) {
    return manager.state_->instances.motionLogs();
}

void ManagerAccess::capSections(MeshRenderManager& manager, const CapRequest& request) {
    MeshRenderManager::State& state = *manager.state_;
    if (request.planeCount == 0 && !state.caps) return;
    if (!state.caps) state.caps = std::make_unique<CapTable>(state.parts, state.instances);
    const RendererScope scope(manager.renderer());
    const auto refresh = [&] {
        state.parts.refresh(state.budget, request.waitsForShaders);
        state.instances.refreshSpheres();
        return state.changes ? state.currentChanges().revision() : 0;
    };
    const std::uint64_t revisionBefore = refresh();
    if (state.capsAreFor == std::tuple(request, state.edits, state.parts.revision())) return;

    ++state.edits;
    state.caps->update(request);
    state.revisionsOfCaps += refresh() - revisionBefore;
    state.capsAreFor = {request, state.edits, state.parts.revision()};
}

RayScene& ManagerAccess::rays(MeshRenderManager& manager, const Viewpoint& camera, float time, int textureSize) {
    MeshRenderManager::State& state = *manager.state_;
    const RendererScope scope(manager.renderer());
    ChangeTracker& changes = state.currentChanges();
    if (!state.rayScenes)
        state.rayScenes = std::make_unique<RayScenes>(state.stores, state.parts, state.instances, changes);
    // A scene that an error has left half made is not worth mending.
    std::unique_ptr<RayScenes> scenes = std::move(state.rayScenes);
    Viewpoint viewpoint = camera;
    viewpoint.waitsForShaders |= state.wasSettled;
    RayScene& scene = scenes->sceneFor(viewpoint, time, textureSize);
    state.rayScenes = std::move(scenes);
    return scene;
}

bool ManagerAccess::tracesNatively(const MeshRenderManager& manager) {
    return manager.state_->family->driver->tracesNatively();
}

std::uint64_t ManagerAccess::revision(const MeshRenderManager& manager) {
    const RendererScope scope(manager.renderer());
    MeshRenderManager::State& state = *manager.state_;
    // The next cull would take these in, and the revision would then change a second time.
    state.parts.refresh(state.budget, state.waitsForShaders);
    return state.currentChanges().revision() - state.revisionsOfCaps;
}

bool ManagerAccess::awaitsClouds(const MeshRenderManager& manager) {
    return manager.state_->parts.awaitsClouds();
}

std::uint64_t ManagerAccess::settleCount(const MeshRenderManager& manager) {
    return manager.state_->settleCount;
}

} // namespace sheaf
