#include "batch/rays/ray_stores.hpp"

namespace sheaf::rays {
namespace {

/// A frame that does not wait builds hierarchies over about this many triangles itself.
constexpr std::size_t mostTrianglesAtOnce = 30'000;
/// Beyond this many in all, instances with an effect of their own are traced as the mesh has them.
constexpr std::size_t mostDisplacedTriangles = 4'000'000;
/// What the tiles that are baked together share: 64 MB.
constexpr double mostTexels = 1 << 22;

} // namespace

const RayStores::PartFacts& RayStores::factsOf(std::uint32_t slot) {
    const std::uint32_t index = instances_.key(slot).part;
    if (index >= facts_.size()) facts_.resize(index + 1);
    PartFacts& facts = facts_[index];
    if (facts.fingerprint == changes_.partFingerprint(index)) return facts;

    facts = {.fingerprint = changes_.partFingerprint(index)};
    if (facts.fingerprint == 0) return facts;
    const MeshPart& part = parts_.source(index);
    const GpuMaterial& material = parts_.material(index);
    const MaterialTraits& traits = material.traits();
    facts.isTraced = part.triangleCount() > 0 && !traits.turnsToCamera && !traits.catchesShadows;
    if (!facts.isTraced) return facts;

    facts.triangles =
        mixBytes(mixHash(0, parts_.mesh(index).revision()), uvec2(part.firstIndex, part.indices().size()));
    facts.isSolid = !traits.cutsOut && !traits.blends && !traits.transmits && !traits.discards;
    facts.displaces = traits.displaces;
    facts.canBend = isDeformable(part.mesh->data()) && !traits.isPlain;
    const EffectDependence effect(*material.material()->effect());
    facts.surface = effect.surface;
    facts.displacement = effect.displacement;
    facts.plan = {part, material, effect};
    return facts;
}

bool RayStores::isTraced(std::uint32_t slot) {
    return parts_.isDrawn(instances_.key(slot).part) && factsOf(slot).isTraced && instances_.transform(slot).isFinite();
}

bool RayStores::dependsOnTime(std::uint32_t slot) {
    return factsOf(slot).surface.onTime || factsOf(slot).displacement.onTime;
}

bool RayStores::isBakedAlone(std::uint32_t slot) {
    const auto isOwn = [](const Dependence& dependence) { return dependence.onPlacement || dependence.onParameters; };
    return isOwn(factsOf(slot).surface) || isOwn(factsOf(slot).displacement);
}

std::uint64_t RayStores::stampOf(std::uint32_t slot) {
    return factsOf(slot).canBend || isBakedAlone(slot) || dependsOnTime(slot) ? 0 : factsOf(slot).fingerprint;
}

std::uint64_t RayStores::mixInputs(std::uint64_t hash, const Dependence& dependence, std::uint32_t slot,
                                   const Occasion& occasion) const {
    hash = mixHash(hash, parts_.material(instances_.key(slot).part).lookRevision());
    if (dependence.onPlacement) hash = mixHash(hash, fingerprintOf(instances_.transform(slot)));
    if (dependence.onParameters) hash = mixBytes(hash, instances_.appearanceOrDefault(slot).parameters);
    return dependence.onTime ? mixBytes(hash, occasion.time) : hash;
}

std::shared_ptr<TriangleTree> RayStores::askForTree(std::uint32_t slot, const TriangleTree* previous,
                                                    const Occasion& occasion) {
    std::shared_ptr<TriangleTree> tree = trees_.acquire(factsOf(slot).triangles);
    if (tree.use_count() > 1) return tree;
    const MeshPart& part = parts_.source(instances_.key(slot).part);
    const bool isAtOnce = occasion.waits || trianglesAtOnce_ + part.triangleCount() <= mostTrianglesAtOnce;
    if (isAtOnce) {
        trianglesAtOnce_ += part.triangleCount();
        atOnce_.request(part, tree);
    } else if (previous && previous->fits(part)) {
        // Vertices that move in every frame would otherwise never be traced.
        tree->made = previous->made;
    } else {
        inBackground_.request(part, tree);
    }
    return tree;
}

void RayStores::finishTrees(bool waits) {
    trianglesAtOnce_ = 0;
    atOnce_.finish();
    if (waits)
        inBackground_.finish();
    else
        inBackground_.update();
}

std::shared_ptr<Shape> RayStores::askForShape(std::uint32_t slot, const std::shared_ptr<TriangleTree>& tree,
                                              const Occasion& occasion) {
    const PartFacts& facts = factsOf(slot);
    const std::uint32_t part = instances_.key(slot).part;
    const bool isDisplaced =
        facts.displaces && displacedShapes_.size() * parts_.source(part).triangleCount() <= mostDisplacedTriangles;
    const bool isBent = facts.canBend && (instances_.key(slot).flags & InstanceStore::Key::Deformed) != 0;

    std::uint64_t poseKey = mixHash(0, parts_.mesh(part).revision());
    if (isDisplaced) poseKey = mixInputs(poseKey, facts.displacement, slot, occasion);
    if (isBent) poseKey = mixHash(poseKey, fingerprintOf(instances_.deformation(slot)));
    const std::uint64_t key = mixHash(mixHash(0, facts.triangles), poseKey);
    std::shared_ptr<Shape> shape = (isDisplaced ? displacedShapes_ : shapes_).acquire(key, table, tree);
    if (shape.use_count() == 1)
        newPoses_.try_emplace(poseKey, Pose{slot, isDisplaced, isBent}).first->second.shapes.push_back(shape);
    return shape;
}

std::shared_ptr<Look> RayStores::askForLook(std::uint32_t slot, const Occasion& occasion) {
    const PartFacts& facts = factsOf(slot);
    const TilePlan& plan = facts.plan;
    const bool isUniform = plan.kind == TilePlan::Kind::Uniform;
    std::uint64_t key = mixInputs(0, facts.surface, slot, occasion);
    if (!isUniform) key = mixBytes(mixBytes(key, plan.toTile), ivec2(plan.uvSet, occasion.textureSize));
    if (plan.kind == TilePlan::Kind::Cells) key = mixHash(key, facts.triangles);

    std::shared_ptr<Look> look = (isUniform ? uniformLooks_ : varyingLooks_).acquire(key, table);
    if (look.use_count() > 1) return look;
    const std::uint32_t part = instances_.key(slot).part;
    if (parts_.material(part).traits().isPlain)
        look->makeNeutral(parts_.material(part));
    else
        newLooks_.push_back({look,
                             {&parts_.source(part), &parts_.material(part), plan, instances_.transform(slot),
                              instances_.appearanceOrDefault(slot).parameters}});
    return look;
}

std::vector<Baker::Job> RayStores::jobsFor(const Occasion& occasion) {
    const double tiles = static_cast<double>(std::max<std::size_t>(varyingLooks_.size(), 1));
    const auto affordable = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::sqrt(mostTexels / tiles))));
    const int side = std::clamp(std::min(occasion.textureSize, affordable), 1, Baker::sheetSide);
    std::vector<Baker::Job> jobs;
    jobs.reserve(newLooks_.size());
    for (const auto& [look, source] : newLooks_) jobs.push_back(look->bakeFrom(source, side));

    for (auto& [key, pose] : newPoses_) {
        if (!pose.isDisplaced) continue;
        const std::uint32_t part = instances_.key(pose.slot).part;
        MeshData& mesh = pose.displaced.emplace(parts_.source(part).mesh->data());
        const Baker::Job job{.material = &parts_.material(part),
                             .world = instances_.transform(pose.slot),
                             .parameters = instances_.appearanceOrDefault(pose.slot).parameters};
        for (std::size_t first = 0; first < mesh.positions.size(); first += Baker::sheetTexels)
            jobs.push_back(Baker::displacing(job, mesh, first));
    }
    return jobs;
}

void RayStores::writeShapes() {
    // Only the writing itself is safe from several threads.
    std::vector<std::pair<const Pose*, std::vector<Entry*>>> work;
    for (const auto& [key, pose] : newPoses_) {
        std::vector<Entry*>& places = work.emplace_back(&pose, 0).second;
        for (const std::shared_ptr<Shape>& shape : pose.shapes) places.push_back(table.edit(shape->block()));
    }
    parallelFor(work.size(), [&](std::size_t i) {
        const auto& [pose, places] = work[i];
        const MeshData& stored = parts_.source(instances_.key(pose->slot).part).mesh->data();
        const MeshData& unbent = pose->displaced ? *pose->displaced : stored;
        const MeshData bent = pose->isBent ? deformed(unbent, instances_.deformation(pose->slot)) : MeshData();
        for (std::size_t shape = 0; shape < places.size(); ++shape)
            pose->shapes[shape]->write(places[shape], pose->isBent ? bent : unbent);
    });
}

void RayStores::finishShapesAndLooks(const Occasion& occasion) {
    if (newLooks_.empty() && newPoses_.empty()) return;
    baker_.run(jobsFor(occasion), occasion.time);
    writeShapes();
    newLooks_.clear();
    newPoses_.clear();
}

std::shared_ptr<Glow> RayStores::glowOf(const std::shared_ptr<Shape>& shape, const std::shared_ptr<Look>& look) {
    return look->glows() ? glows_.acquire({shape.get(), look.get()}, table, shape, look) : nullptr;
}

} // namespace sheaf::rays
