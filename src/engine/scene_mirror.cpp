#include "engine/scene_mirror.hpp"

#include "batch/manager_access.hpp"
#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

#include <algorithm>
#include <ranges>

namespace sheaf {

SceneMirror::SceneMirror(const Scene& scene, MeshRenderManager manager, std::shared_ptr<GoneScenes> goneScenes)
    : scene_(*scene.state_), log_(scene_.openLog(std::move(goneScenes))), manager_(std::move(manager)) {}

void SceneMirror::update() {
    if (!log_->slots.empty() || !log_->droppedObjects.empty()) followNodes();
    scene_.collectLights(lights_);
    scene_.collectDrawables(drawables_);
}

void SceneMirror::followNodes() {
    deformers_.begin();
    firstInstances_.resize(scene_.links.size());
    parts_.resize(scene_.objects.slotCount());
    lastParent_ = lastPlaced_ = lastChecked_ = std::nullopt;

    // Old parts go last, so that GPU copies which new ones share are not made again.
    std::vector<PartId> dropped;
    for (const ObjectId object : log_->droppedObjects)
        std::ranges::copy(std::exchange(parts_[object.index], {}), std::back_inserter(dropped));
    log_->droppedObjects.clear();

    const std::vector<std::uint32_t>& slots = log_->slots;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        // Joints come in runs that one walk covers, and are in the cache from being posed.
        if (!scene_.hasDeformers)
            lookAhead(slots[std::min(i + 16, slots.size() - 1)], slots[std::min(i + 8, slots.size() - 1)]);
        const std::uint32_t slot = slots[i];
        if (slot != 0 && !scene_.contains(scene_.idAt(slot))) {
            removeInstances(slot);
            deformers_.place(slot, {});
            continue;
        }
        // A change further up covers this node too.
        const std::uint8_t own = log_->changes[slot], above = slot == 0 ? 0 : changesAbove(scene_.links[slot].parent);
        if ((own & ~above & ChangeLog::Changed) != 0)
            rebuild(slot);
        else if ((own & ChangeLog::Restyled) != 0 && (above & (ChangeLog::Restyled | ChangeLog::Changed)) == 0)
            restyle(slot);
        else if (above == 0 && isFreeStanding(slot))
            place(slot, scene_.locals[slot]);
        else if (above == 0)
            hotLoop([&] { move(slot); });
    }
    log_->clear();
    for (const PartId part : dropped) manager_.removePart(part);
    deformers_.finish();
}

void SceneMirror::lookAhead(std::uint32_t later, std::uint32_t sooner) const {
    prefetch(&scene_.links[later]);
    prefetch(&scene_.locals[later]);
    prefetch(&firstInstances_[later]);
    if (const InstanceId instance = firstInstances_[sooner].instance) ManagerAccess::prefetch(manager_, instance);
}

std::uint8_t SceneMirror::changesAbove(std::uint32_t slot) {
    if (lastChecked_ == slot) return lastChanges_;
    lastChecked_ = slot;
    // Only the nearest counts: it is enough to know that some pass will reach the node, or that this one must.
    while (slot != 0 && log_->changesOf(slot) == 0) slot = scene_.links[slot].parent;
    return lastChanges_ = log_->changesOf(slot);
}

void SceneMirror::inherit(Inherited& state, std::uint32_t slot) const {
    const Scene::State::Details& node = scene_.details[slot];
    InstanceOptions& options = state.options;
    multiply(state.world, scene_.locals[slot], state.world);
    state.visible = state.visible && node.flags.visible;
    options.castShadow = options.castShadow && node.flags.castShadow;
    options.receiveShadow = options.receiveShadow && node.flags.receiveShadow;
    options.motionBlur = options.motionBlur && node.flags.motionBlur;
    if (node.copy) state.animatedMaterials = node.copy->materials.empty() ? nullptr : &node.copy->materials;
    if (!node.style) return;

    const NodeStyle& style = *node.style;
    options.tint *= style.tint;
    options.parameters = style.parameters.value_or(options.parameters);
    options.layers = style.layers.value_or(options.layers);
    // The highest outlined node gives its number to all under it.
    if (style.outlined && !options.outlined) options.outlineGroup = slot;
    options.outlined = options.outlined || style.outlined;
    if (style.outlineColor) options.outlineColor = style.outlineColor;
    options.edges = style.edges.value_or(options.edges);
    options.xray = style.xray.value_or(options.xray);
    options.identity.label = style.label.value_or(options.identity.label);
    if (style.material) options.material = style.material;
    if (!style.variant.empty()) state.variant = &style.variant;
}

const SceneMirror::Inherited& SceneMirror::inheritedAt(std::uint32_t slot) {
    if (lastParent_ == slot) return lastInherited_;
    lastParent_ = slot;
    ancestors_.clear();
    for (; slot != 0; slot = scene_.links[slot].parent) ancestors_.push_back(slot);
    lastInherited_ = {};
    for (const std::uint32_t ancestor : std::views::reverse(ancestors_)) inherit(lastInherited_, ancestor);
    return lastInherited_;
}

const Transform& SceneMirror::worldOf(std::uint32_t slot) {
    if (std::exchange(lastPlaced_, slot) == slot) return lastWorld_;
    ancestors_.clear();
    for (; slot != 0; slot = scene_.links[slot].parent) ancestors_.push_back(slot);
    lastWorld_ = {};
    for (const std::uint32_t ancestor : std::views::reverse(ancestors_))
        multiply(lastWorld_, scene_.locals[ancestor], lastWorld_);
    lastWorldIsIdentity_ = lastWorld_ == Transform();
    return lastWorld_;
}

bool SceneMirror::isFreeStanding(std::uint32_t slot) {
    const Scene::State::Links& links = scene_.links[slot];
    if (links.firstChild != 0) return false;
    if (lastPlaced_ != links.parent) worldOf(links.parent);
    return lastWorldIsIdentity_;
}

void SceneMirror::move(std::uint32_t root) {
    const Transform& above = worldOf(scene_.links[root].parent);
    scene_.walk(root, [&](std::uint32_t slot, std::size_t depth) {
        if (depth == worlds_.size()) worlds_.emplace_back();
        multiply(depth == 0 ? above : worlds_[depth - 1], scene_.locals[slot], worlds_[depth]);
        // A changed node is rebuilt in its own turn, and until then its instances may be another node's.
        if ((log_->changesOf(slot) & ChangeLog::Changed) != 0) return false;
        place(slot, worlds_[depth]);
        return true;
    });
}

void SceneMirror::place(std::uint32_t slot, const Transform& world) {
    deformers_.place(slot, world);
    for (const Link* link = &firstInstances_[slot]; link->instance; link = &moreInstances_[link->next])
        manager_.setTransform(link->instance, world);
}

template <class Visit>
void SceneMirror::walkInheriting(std::uint32_t root, const Visit& visit) {
    const Inherited& above = inheritedAt(scene_.links[root].parent);
    scene_.walk(root, [&](std::uint32_t slot, std::size_t depth) {
        if (depth == states_.size()) states_.emplace_back();
        states_[depth] = depth == 0 ? above : states_[depth - 1];
        inherit(states_[depth], slot);
        return visit(slot, states_[depth]);
    });
    for (Inherited& state : states_) state.options.material = nullptr;
}

void SceneMirror::rebuild(std::uint32_t root) {
    walkInheriting(root, [&](std::uint32_t slot, const Inherited& state) {
        removeInstances(slot);
        deformers_.place(slot, state.world);
        if (state.visible) addInstances(slot, state);
        return true;
    });
}

void SceneMirror::restyle(std::uint32_t root) {
    walkInheriting(root, [&](std::uint32_t slot, const Inherited& state) {
        // A changed node is rebuilt in its own turn.
        if ((log_->changesOf(slot) & ChangeLog::Changed) != 0) return false;
        place(slot, state.world);
        const GeometryObject* geometry = scene_.geometryAt(slot);
        // The last part comes first.
        auto part = static_cast<std::uint32_t>(geometry ? geometry->parts.size() : 0);
        for (const Link* link = &firstInstances_[slot]; link->instance && part > 0; link = &moreInstances_[link->next])
            manager_.setOptions(link->instance, optionsOf(slot, state, *geometry, --part));
        return true;
    });
}

InstanceOptions SceneMirror::optionsOf(std::uint32_t slot, const Inherited& state, const GeometryObject& geometry,
                                       std::uint32_t part) {
    InstanceOptions options = state.options;
    options.identity.id = slot;
    options.identity.part = part;
    options.deformation = deformers_.deformationOf(slot);
    if (options.material) return options;
    if (state.variant) {
        const auto& variants = geometry.parts[part].variants;
        if (const auto found = variants.find(*state.variant); found != variants.end()) options.material = found->second;
    }
    if (state.animatedMaterials) {
        const Material* original = (options.material ? options.material : geometry.parts[part].material).get();
        if (const auto found = state.animatedMaterials->find(original); found != state.animatedMaterials->end())
            options.material = found->second.material();
    }
    return options;
}

void SceneMirror::addInstances(std::uint32_t slot, const Inherited& state) {
    const GeometryObject* geometry = scene_.geometryAt(slot);
    if (!geometry) return;
    const std::vector<PartId>& parts = partsOf(scene_.details[slot].object, *geometry);
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        Link link{manager_.addInstance(parts[i], state.world, optionsOf(slot, state, *geometry, i))};
        if (firstInstances_[slot].instance) {
            if (firstFreeLink_ == 0) {
                firstFreeLink_ = static_cast<std::uint32_t>(moreInstances_.size());
                moreInstances_.emplace_back();
            }
            link.next = firstFreeLink_;
            firstFreeLink_ = std::exchange(moreInstances_[link.next], firstInstances_[slot]).next;
        }
        firstInstances_[slot] = link;
    }
}

void SceneMirror::removeInstances(std::uint32_t slot) {
    for (Link link = std::exchange(firstInstances_[slot], {}); link.instance;) {
        manager_.removeInstance(link.instance);
        if (link.next == 0) return;
        const std::uint32_t index = link.next;
        link = std::exchange(moreInstances_[index], {.next = std::exchange(firstFreeLink_, index)});
    }
}

const std::vector<PartId>& SceneMirror::partsOf(ObjectId object, const GeometryObject& geometry) {
    std::vector<PartId>& parts = parts_[object.index];
    while (parts.size() < geometry.parts.size()) parts.push_back(manager_.addPart(geometry.parts[parts.size()]));
    return parts;
}

} // namespace sheaf
