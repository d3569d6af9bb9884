#include "batch/part_table.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// A sphere around the vertices, wherever the effect may move them.
std::pair<glm::vec3, float> boundingSphere(const MeshPart& part, const Effect& effect, bool turnsToCamera) {
    const glm::vec3 center = turnsToCamera ? glm::vec3(0) : glm::vec3(part.bounds().center());
    const std::vector<glm::vec3>& positions = part.mesh->data().positions;
    float squared = 0;
    const auto include = [&](const glm::vec3& position) {
        squared = std::max(squared, glm::dot(position - center, position - center));
    };
    if (const auto indices = part.indices(); indices.size() == part.mesh->data().indices.size())
        for (const glm::vec3& position : positions) include(position);
    else
        for (const std::uint32_t index : indices) include(positions[index]);
    return {center, std::sqrt(squared) + effect.description().displacementReach};
}

unsigned traitsOf(const MeshPart& part, const GpuMaterial& material, const Batch& batch) {
    const MaterialLayout& layout = material.layout();
    const Effect& effect = *material.material()->effect();
    unsigned traits = 0;
    if (layout.defines("BILLBOARD")) traits |= PartInfo::TurnsToCamera;
    if (movesVertices(effect, layout)) traits |= PartInfo::MovesVertices;
    if (material.queue() <= Queue::Masked || layout.defines("SOLID_SHADOW")) traits |= PartInfo::CastsShadow;
    // Points, wide lines and plain programs may draw outside their bounds.
    if (!effect.description().surface || part.triangleCount() == 0) return traits;
    return traits | PartInfo::CanBeHidden | (batch.isSolid() ? PartInfo::Occludes : 0U);
}

} // namespace

PartId PartTable::add(const MeshPart& part) {
    part.validate();
    const auto material = library_.material(part.material);
    const auto mesh = library_.mesh(part.mesh, false);
    const PartId id = parts_.add({part});
    parts_[id].material = watch(material, id.index);
    parts_[id].mesh = watch(mesh, id.index);
    infos_.resize(parts_.slotCount());
    shapeStamps_.resize(parts_.slotCount());
    infos_[id.index] = {};
    changed_.add(id.index);
    return id;
}

void PartTable::remove(PartId part) {
    forPartAndOverrides(part, [&](std::uint32_t index) {
        count(index, -1);
        parts_.remove(parts_.idAt(index));
    });
    overrides_.erase(overrides_.lower_bound({part.index, nullptr}), overrides_.lower_bound({part.index + 1, nullptr}));
    mayCompact_ = true;
}

void PartTable::count(std::uint32_t index, int sign) {
    if (!parts_.at(index).group) return;
    partsInQueue_[infos_[index].queue] += sign;
    if (!infos_[index].has(PartInfo::CanBeHidden)) partsNeverHidden_ += sign;
}

std::uint32_t PartTable::retain(PartId part, const std::shared_ptr<Material>& material) {
    PartId chosen = part;
    if (const MeshPart& source = parts_[part].source; material && material != source.material) {
        const std::pair key(part.index, material.get());
        auto found = overrides_.find(key);
        if (found == overrides_.end()) {
            const PartId added = add(
                {source.mesh, material, source.firstIndex, source.indexCount, source.drawDistance, {}, source.levels});
            parts_[added].overrides = part;
            found = overrides_.emplace(key, added).first;
        }
        chosen = found->second;
        ++parts_.at(chosen.index).users;
    }
    return chosen.index;
}

void PartTable::release(std::uint32_t index) {
    Part& part = parts_.at(index);
    if (part.overrides && --part.users == 0) idleOverrides_.push_back(parts_.idAt(index));
}

PartId PartTable::original(std::uint32_t index) const {
    const PartId overridden = parts_.at(index).overrides;
    return overridden ? overridden : parts_.idAt(index);
}

glm::vec4 PartTable::sphere(std::uint32_t index, const Deformation& deformation) const {
    const Part& part = parts_.at(index);
    const EffectDescription& effect = part.material->material()->effect()->description();
    if (!part.mesh->poseBounds() || effect.program) return {infos_[index].center, infos_[index].radius};
    const glm::vec4 posed = part.mesh->poseBounds()->sphere(deformation, effect.displacementReach);
    return infos_[index].has(PartInfo::TurnsToCamera) ? glm::vec4(0, 0, 0, glm::length(glm::vec3(posed)) + posed.w)
                                                      : posed;
}

void PartTable::refresh(UploadBudget& budget) {
    for (const PartId id : idleOverrides_) {
        if (!parts_.contains(id) || parts_[id].users > 0) continue;
        overrides_.erase({parts_[id].overrides.index, parts_[id].source.material.get()});
        remove(id);
    }
    idleOverrides_.clear();

    library_.refreshCopies();
    if (std::exchange(mayCompact_, false)) library_.compact();
    changed_.serveAll([&](std::uint32_t index) { return !parts_.inUse(index) || follow(index, budget); });
}

bool PartTable::follow(std::uint32_t index, UploadBudget& budget) {
    if (const Part& part = parts_.at(index); isOutOfDate(part)) {
        // A part that has been seen must not vanish while it changes.
        UploadBudget unlimited;
        if (!upload(index, part.group || part.overrides ? unlimited : budget)) return false;
        refile(index);
    }
    shapeStamps_[index] = ++lastShapeStamp_;
    return true;
}

bool PartTable::upload(std::uint32_t index, UploadBudget& budget) {
    Part& part = parts_.at(index);
    const bool wideLines = part.material->layout().defines("WIDE_LINES") && canWiden(part.source.mesh->data());
    if (auto mesh = library_.mesh(part.source.mesh, wideLines); mesh.get() != part.mesh.get())
        part.mesh = watch(std::move(mesh), index);
    return part.mesh->upload(budget) && std::ranges::all_of(part.material->bindings(), [&](const auto& binding) {
               return binding.texture->upload(budget);
           });
}

bool PartTable::isOutOfDate(const Part& part) {
    const auto hasMoved = [](const Level& level) { return level.group && level.placement != level.mesh->placement(); };
    return part.materialRevision != part.material->revision() || part.meshPlacement != part.mesh->placement() ||
           std::ranges::any_of(part.levels, hasMoved);
}

const Occluder& PartTable::occluder(std::uint32_t index) {
    Part& part = parts_.at(index);
    if (!part.occluder) part.occluder = std::make_unique<Occluder>(part.source);
    return *part.occluder;
}

void PartTable::refile(std::uint32_t index) {
    Part& part = parts_.at(index);
    PartInfo& info = infos_[index];
    const bool meshHasChanged = part.group && part.meshRevision != part.mesh->revision();
    if (meshHasChanged) part.occluder.reset();
    resetDetails(index, meshHasChanged);

    std::shared_ptr<Group> group = library_.group(part.source, *part.mesh, *part.material);
    count(index, -1);
    part.group = std::move(group);
    part.materialRevision = part.material->revision();
    part.meshRevision = part.mesh->revision();
    part.meshPlacement = part.mesh->placement();
    info.group = part.group->index();
    info.materialEntry = part.material->firstEntry() & 0xFFFFFF;
    info.queue = static_cast<unsigned>(part.material->queue()) & 7;
    info.traits = traitsOf(part.source, *part.material, *part.group->batch()) & 31;
    info.squaredDrawDistance = part.source.indices().empty() ? -1 : part.source.drawDistance * part.source.drawDistance;
    count(index, 1);

    const auto before = std::pair(info.center, info.radius);
    std::tie(info.center, info.radius) =
        boundingSphere(part.source, *part.material->material()->effect(), info.has(PartInfo::TurnsToCamera));
    if (before != std::pair(info.center, info.radius) || part.mesh->poseBounds()) resized_.add(index);
}

} // namespace sheaf
