#include "batch/parts/part_table.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// A sphere around the vertices, however a billboard may turn them.
std::pair<glm::vec3, float> boundingSphere(const MeshPart& part, bool turnsToCamera) {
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
    return {center, std::sqrt(squared)};
}

unsigned traitsOf(const MeshPart& part, const Batch& batch) {
    const MaterialTraits& material = batch.technique->traits();
    unsigned traits = 0;
    if (material.turnsToCamera) traits |= PartInfo::TurnsToCamera;
    if (material.movesVertices()) traits |= PartInfo::MovesVertices;
    if (material.castsShadow()) traits |= PartInfo::CastsShadow;
    if (batch.technique->isLit()) traits |= PartInfo::IsLit;
    // Points, wide lines and plain programs may draw outside their bounds.
    if (!material.isPlain && material.testsDepth && part.triangleCount() > 0) traits |= PartInfo::CanBeHidden;
    if (batch.isSolid() && part.triangleCount() > 0) traits |= PartInfo::Occludes;
    return traits;
}

} // namespace

PartId PartTable::add(const MeshPart& part) {
    part.validate();
    const auto material = stores_.materials.acquire(part.material);
    const auto mesh = stores_.meshes.acquire(part.mesh, false);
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
    hasListsInUse_ = false;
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

void PartTable::refresh(UploadBudget& budget, bool waitsForShaders) {
    for (const PartId id : idleOverrides_) {
        if (!parts_.contains(id) || parts_[id].users > 0) continue;
        overrides_.erase({parts_[id].overrides.index, parts_[id].source.material.get()});
        remove(id);
    }
    idleOverrides_.clear();

    stores_.refresh();
    const bool isFirstCull = !std::exchange(hasListsInUse_, true);
    if (isFirstCull) stores_.compact();
    if (isFirstCull || waitsForShaders) compiling_.takeAll([&](std::uint32_t index) { changed_.add(index); });
    changed_.serveAll(
        [&](std::uint32_t index) { return !parts_.inUse(index) || follow(index, budget, waitsForShaders); });
}

bool PartTable::follow(std::uint32_t index, UploadBudget& budget, bool waitsForShaders) {
    if (Part& part = parts_.at(index); isOutOfDate(part)) {
        if (!waitsForShaders && staysWhileCompiling(part)) {
            compiling_.add(index);
            return true;
        }
        // A part that has been seen must not vanish while it changes.
        UploadBudget unlimited;
        if (!upload(index, part.group || part.overrides ? unlimited : budget)) return false;
        refile(index);
    }
    followPointSize(parts_.at(index));
    shapeStamps_[index] = ++lastShapeStamp_;
    return true;
}

bool PartTable::staysWhileCompiling(Part& part) {
    const bool onlyFeaturesDiffer =
        part.group && part.bindingRevision == part.material->bindingRevision() && !hasMoved(part);
    if (!onlyFeaturesDiffer || !stores_.renderer.capabilities().backgroundCompiles) return false;
    UploadBudget unlimited;
    part.nextMesh = meshFor(part);
    part.nextMesh->upload(unlimited);
    part.nextTechnique = stores_.batches.techniqueFor(part.source, *part.nextMesh, *part.material);
    return !part.nextTechnique->compileLike(*part.group->batch->technique);
}

std::shared_ptr<GpuMesh> PartTable::meshFor(const Part& part) {
    const bool wideLines = part.material->traits().widensLines && canWiden(part.source.mesh->data());
    return stores_.meshes.acquire(part.source.mesh, wideLines);
}

bool PartTable::upload(std::uint32_t index, UploadBudget& budget) {
    Part& part = parts_.at(index);
    if (auto mesh = meshFor(part); mesh.get() != part.mesh.get()) part.mesh = watch(std::move(mesh), index);
    if (!part.mesh->upload(budget)) return false;
    return std::ranges::all_of(part.material->bindings(),
                               [&](const auto& binding) { return binding.texture->upload(budget); });
}

bool PartTable::hasMoved(const Part& part) {
    const auto levelHasMoved = [](const Level& level) {
        return level.group && level.placement != level.mesh->placement();
    };
    return part.meshPlacement != part.mesh->placement() || std::ranges::any_of(part.levels, levelHasMoved);
}

bool PartTable::isOutOfDate(const Part& part) {
    return part.materialRevision != part.material->revision() || hasMoved(part);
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
    // That goes through every vertex, which a mere change of material must not cost.
    const bool turnsToCamera = part.material->traits().turnsToCamera;
    if (!part.group || meshHasChanged || turnsToCamera != info.has(PartInfo::TurnsToCamera))
        part.vertexSphere = boundingSphere(part.source, turnsToCamera);
    resetDetails(index, meshHasChanged);

    std::shared_ptr<Group> group = stores_.batches.groupFor(part.source, *part.mesh, *part.material);
    count(index, -1);
    part.group = std::move(group);
    // Lists that were culled while it waited name its old group.
    if (part.nextTechnique) stores_.clock.tick();
    part.nextTechnique.reset();
    part.nextMesh.reset();
    part.materialRevision = part.material->revision();
    part.bindingRevision = part.material->bindingRevision();
    part.meshRevision = part.mesh->revision();
    part.meshPlacement = part.mesh->placement();
    info.setGroup(*part.group);
    info.materialEntry = part.material->firstEntry() & 0xFFFFFF;
    info.queue = static_cast<unsigned>(part.material->traits().queue()) & 7;
    info.traits = traitsOf(part.source, *part.group->batch) & 0xFF;
    info.squaredDrawDistance = part.source.indices().empty() ? -1 : part.source.drawDistance * part.source.drawDistance;
    count(index, 1);

    const auto before = std::pair(info.center, info.radius);
    std::tie(info.center, info.radius) = part.vertexSphere;
    info.radius += part.material->material()->effect()->description().displacementReach;
    if (before != std::pair(info.center, info.radius) || part.mesh->poseBounds()) resized_.add(index);
}

} // namespace sheaf
