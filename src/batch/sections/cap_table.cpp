#include "batch/sections/cap_table.hpp"

#include "batch/instances/change_tracker.hpp"
#include "batch/programs/gpu_instance.hpp"

namespace sheaf {
namespace {

/// A hidden cap stays this long, so that a view without the planes costs the others neither cuts nor shaders.
constexpr std::uint64_t framesThatCapsLinger = 32;

bool mayCut(const glm::dvec4& plane, const Bounds& box, const Transform& world) {
    const double height = glm::dot(plane, glm::dvec4(world.apply(box.center()), 1));
    const glm::dvec3 normal = glm::dvec3(plane) * glm::dmat3(world.basis);
    const double slack = 1e-3 * glm::length(normal) * (glm::length(box.size()) + glm::length(box.center()));
    return std::abs(height) <= glm::dot(glm::abs(normal), box.size() / 2.0) + slack;
}

void setMesh(std::shared_ptr<Mesh>& mesh, MeshData data) {
    if (mesh)
        mesh->setData(std::move(data));
    else
        mesh = std::make_shared<Mesh>(std::move(data));
}

} // namespace

void CapTable::update(const CapRequest& request) {
    ++updates_;
    hasPlanes_ = request.planeCount > 0;
    if (hasPlanes_) lastFrameWithPlanes_ = frame_;
    if (hasPlanes_ && request.outlineWidth > 0) styleOutlines(request);

    const std::span<const CutSolids::Placed> solids = solids_.find(std::span(request.planes).first(request.planeCount));
    for (std::size_t plane = 0; plane < request.planeCount; ++plane) {
        ranked_.clear();
        for (const CutSolids::Placed& placed : solids) cut(placed, request, plane);
        ranking_.rank(ranked_);
        for (const CapRanking::Item& item : ranked_) {
            Cap& cap = caps_.at(item.key);
            show(cap.face, cap.slot, item.rank);
            if (request.outlineWidth > 0) show(cap.outline, cap.slot, GpuInstance::capOutlineRank);
        }
    }
    for (auto& [key, cap] : caps_) {
        const bool isWanted = cap.lastUpdate == updates_ && !cap.isEmpty;
        if (cap.face.isShown) cap.lastFrame = frame_;
        if (!isWanted) hide(cap.face);
        if (!isWanted || request.outlineWidth == 0) hide(cap.outline);
    }
}

void CapTable::styleOutlines(const CapRequest& request) {
    const auto set = [&](std::string_view name, const ParameterValue& value) {
        if (outlineMaterial_->get(name) != value) outlineMaterial_->set(name, value);
    };
    set("baseColor", glm::vec4(request.outlineColor, 1));
    set("lineWidth", request.outlineWidth);
}

void CapTable::cut(const CutSolids::Placed& placed, const CapRequest& request, std::size_t plane) {
    // These are copies, since adding parts and instances moves the others.
    const Transform world = instances_.transform(placed.slot);
    const std::uint32_t part = instances_.key(placed.slot).part;
    const std::shared_ptr<Material> material = parts_.source(part).material;
    const float drawDistance = parts_.source(part).drawDistance;
    const Solid& solid = *placed.solid;
    const bool isBent = (instances_.key(placed.slot).flags & InstanceStore::Key::Deformed) != 0;
    if (!isBent && !mayCut(request.planes[plane], solid.bounds, world)) return;

    const std::uint64_t key =
        (std::uint64_t{placed.slot} * maxSectionPlanes + plane) * 2 + (solid.wasInsideOut ? 1 : 0);
    Cap& cap = caps_[key];
    cap.slot = placed.slot;
    cap.lastUpdate = updates_;
    cap.lastFrame = frame_;

    const bool hasOutline = request.outlineWidth > 0;
    const std::span<const glm::dvec4> planes = std::span(request.planes).first(request.planeCount);
    std::uint64_t fingerprint = mixHash(fingerprintOf(world), 2 * placed.serial + (hasOutline ? 1 : 0));
    fingerprint = mixHash(fingerprint, fingerprintOf(instances_.deformation(placed.slot)));
    for (const glm::dvec4& any : planes) fingerprint = mixBytes(fingerprint, any);
    if (cap.fingerprint != fingerprint) {
        const std::vector<glm::vec3> posed = solids_.posedPositions(placed);
        const CapSite site{solid, posed, parts_.source(part).mesh->data(), world, planes, plane};
        cap.isEmpty = !shape_.cut(site);
        if (!cap.isEmpty) {
            cap.extent = shape_.extent();
            setMesh(cap.face.mesh, shape_.face(site));
            if (hasOutline) setMesh(cap.outline.mesh, shape_.outline());
        }
        cap.fingerprint = fingerprint;
    }
    if (cap.isEmpty) return;

    const Transform fromCenter(world.basis, world.apply(solid.bounds.center()));
    place(cap.face, material, drawDistance, fromCenter);
    if (hasOutline) place(cap.outline, outlineMaterial_, drawDistance, fromCenter);
    ranked_.push_back({cap.extent, solid.volume * std::abs(glm::determinant(glm::dmat3(world.basis))), key});
}

void CapTable::place(Drawn& drawn, const std::shared_ptr<Material>& material, float drawDistance,
                     const Transform& world) {
    if (drawn.part && drawn.material != material) remove(drawn);
    if (!drawn.part) {
        drawn.part = parts_.add({.mesh = drawn.mesh, .material = material, .drawDistance = drawDistance});
        drawn.material = material;
        drawn.instance = instances_.add(drawn.part, world, {.layers = 0});
        ++partCount_;
    } else if (instances_.transform(drawn.instance.index) != world) {
        instances_.setTransform(drawn.instance, world);
    }
}

void CapTable::show(Drawn& drawn, std::uint32_t source, std::uint32_t rank) {
    instances_.makeCapOf(drawn.instance, source, rank);
    drawn.isShown = true;
}

void CapTable::hide(Drawn& drawn) {
    if (std::exchange(drawn.isShown, false)) instances_.setOptions(drawn.instance, {.layers = 0});
}

void CapTable::remove(Drawn& drawn) {
    if (!drawn.part) return;
    instances_.removeAllOf(drawn.part);
    parts_.remove(drawn.part);
    drawn = {drawn.mesh};
    --partCount_;
}

bool CapTable::nextFrame() {
    if (hasPlanes_) lastFrameWithPlanes_ = frame_;
    if (++frame_ % framesThatCapsLinger != 0) return false;
    const std::size_t partsBefore = partCount_;
    for (auto entry = caps_.begin(); entry != caps_.end();) {
        Cap& cap = entry->second;
        if (cap.lastUpdate == updates_ || frame_ - cap.lastFrame < framesThatCapsLinger) {
            ++entry;
            continue;
        }
        remove(cap.face);
        remove(cap.outline);
        entry = caps_.erase(entry);
    }
    return partCount_ != partsBefore;
}

bool CapTable::isAbandoned() const {
    return caps_.empty() && frame_ - lastFrameWithPlanes_ > 2 * framesThatCapsLinger;
}

} // namespace sheaf
