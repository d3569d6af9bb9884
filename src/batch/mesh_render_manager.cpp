#include <sheaf/batch/mesh_render_manager.hpp>

#include "batch/list_drawer.hpp"
#include "core/hidden.hpp"

#include <ranges>

namespace sheaf {

struct SHEAF_HIDDEN MeshRenderManager::State {
    explicit State(std::shared_ptr<GpuLibrary> shared) : library(std::move(shared)) {}

    /// For anything that changes the manager, so that lists culled before are known to be out of date.
    InstanceStore& edit() {
        ++edits;
        return instances;
    }
    [[nodiscard]] UploadBudget frameBudget() const {
        return library->options.uploadBudget > 0 ? UploadBudget{library->options.uploadBudget} : UploadBudget();
    }
    [[nodiscard]] std::uint64_t listRevision() const { return edits + library->refilingRevision(); }

    std::shared_ptr<GpuLibrary> library;
    PartTable parts{*library};
    DeformationTable deformations{library->renderer};
    InstanceStore instances{parts, deformations};
    ListDrawer drawer{*library};
    std::vector<InstanceId> submitted;
    UploadBudget budget = frameBudget();
    bool isWarmingUp = false, usesLevels = false;
    std::uint64_t edits = 0;
    /// Keeps the fingerprints of different managers apart.
    std::uint64_t salt = firstGeneration();
};

MeshRenderManager::MeshRenderManager(IRenderer& renderer, BatchOptions options)
    : state_(std::make_unique<State>(std::make_shared<GpuLibrary>(renderer, std::move(options)))) {}
MeshRenderManager::MeshRenderManager(std::unique_ptr<State> state) : state_(std::move(state)) {}
MeshRenderManager::MeshRenderManager(MeshRenderManager&&) noexcept = default;
MeshRenderManager& MeshRenderManager::operator=(MeshRenderManager&&) noexcept = default;
MeshRenderManager::~MeshRenderManager() = default;

MeshRenderManager MeshRenderManager::createSibling() const {
    return MeshRenderManager(std::make_unique<State>(state_->library));
}

IRenderer& MeshRenderManager::renderer() const {
    return state_->library->renderer;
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

void MeshRenderManager::prepareToChange(InstanceId instance) const {
    state_->instances.prefetchSlot(instance.index);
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

void MeshRenderManager::trackMotion() {
    state_->instances.trackMotion();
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
    state_->library->programs.dropRetired();
    state_->budget = state_->frameBudget();
}

std::size_t MeshRenderManager::partCount() const {
    return state_->parts.size();
}

std::size_t MeshRenderManager::instanceCount() const {
    return state_->instances.size();
}

bool MeshRenderManager::isSettled() const {
    return state_->parts.isUploaded() && state_->parts.hasAllDetails(state_->usesLevels);
}

void MeshRenderManager::finishUploads() {
    const RendererScope scope(renderer());
    UploadBudget unlimited;
    state_->parts.refresh(unlimited);
}

void MeshRenderManager::settle() {
    const RendererScope scope(renderer());
    finishUploads();
    UploadBudget unlimited;
    while (!state_->parts.hasAllDetails(true)) state_->parts.refreshDetails(unlimited, true, true);
    state_->instances.settle();
}

void MeshRenderManager::setWarmingUp(bool isOn) {
    state_->isWarmingUp = isOn;
}

void MeshRenderManager::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    if (!image || image->format().type != ChannelType::UInt8)
        fail(ErrorCode::InvalidArgument, "only an 8-bit image can be replaced by a rendered picture");
    state_->library->showInPlaceOf(image, source);
}

void MeshRenderManager::cull(const Viewpoint& viewpoint, DrawList& list) {
    const RendererScope scope(renderer());
    state_->parts.refresh(state_->budget);
    if (!viewpoint.forData) state_->usesLevels = viewpoint.camera.detailError > 0;
    state_->parts.refreshDetails(state_->budget, state_->usesLevels && !viewpoint.forData, false);
    state_->instances.refreshSpheres();
    list.state_->cull(viewpoint, state_->instances, state_->parts, *state_->library, state_->isWarmingUp);
    if (state_->isWarmingUp) list.state_->keepOneOfEachBatch(*state_->library);
    list.state_->summary.fingerprint += state_->salt;
    list.state_->sourceRevision = state_->listRevision();
}

void MeshRenderManager::draw(DrawList& list, const DrawPass& pass) {
    DrawList::State& culled = *list.state_;
    if (culled.source != &state_->instances || culled.sourceRevision != state_->listRevision())
        fail(ErrorCode::InvalidArgument, "this draw list is out of date; cull it again after changing the manager");
    if (culled.isForData != (pass.kind == DrawPass::Kind::Data))
        fail(ErrorCode::InvalidArgument, "a data pass, and no other, needs a list that was culled for data");
    if (culled.summary.count == 0) return;
    const RendererScope scope(renderer());
    culled.prepare(*state_->library, state_->instances);
    state_->drawer.draw(culled, pass, state_->deformations);
}

bool MeshRenderManager::hasParts(Queue queue) const {
    return state_->parts.has(queue);
}

} // namespace sheaf
