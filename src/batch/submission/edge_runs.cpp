#include "batch/submission/edge_runs.hpp"

#include <glm/matrix.hpp>

namespace sheaf {
namespace {

/// Lines fade out on instances that are between these many line widths across, which they would otherwise blot out.
constexpr float smallestWithEdges = 2, smallestWithFullEdges = 6;
/// Of the lines on the far side of a see-through part.
constexpr float farSideOpacity = 0.4f;

std::uint8_t shareAsByte(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.f, 1.f)));
}

/// Whether a part is drawn where its mesh says, as a surface that can be seen.
bool canHaveEdges(const MeshPart& part, const MaterialTraits& material) {
    return part.triangleCount() > 0 && !material.displaces && !material.turnsToCamera && !material.catchesShadows;
}

/// Whether some faces of the run may look at `eye` while others look away. A `w` of 0 is an orthographic camera.
bool mayHaveSilhouette(const GpuEdges::Run& run, const glm::vec4& eye) {
    constexpr float rounding = 1e-3f;
    const glm::vec3 toEye = glm::vec3(eye) - run.center * eye.w;
    const float doubt = (run.spread + rounding) * glm::length(toEye) + run.radius * eye.w;
    // A basis that flattens the mesh makes the eye NaN, which counts as yes.
    return !(std::abs(glm::dot(run.normal, toEye)) > doubt);
}

} // namespace

VertexLayout PlacedEdgeRun::layout() {
    return {sizeof(PlacedEdgeRun),
            {{0, 4, ComponentType::Float32, 0},
             {1, 4, ComponentType::Float32, 16},
             {2, 4, ComponentType::Float32, 32},
             {3, 4, ComponentType::UInt32, offsetof(PlacedEdgeRun, firstEntry)},
             {4, 4, ComponentType::UNorm8, offsetof(PlacedEdgeRun, opacity)}}};
}

float creaseCosineOf(const EdgeLines& lines) {
    constexpr float marginDegrees = 0.1f, belowAllCosines = -1.5f;
    const float degrees = lines.creaseDegrees + marginDegrees;
    return degrees < 180 ? std::cos(glm::radians(degrees)) : belowAllCosines;
}

struct EdgeRuns::Request {
    const Viewpoint& viewpoint;
    const DrawPass& pass;
    const EdgeLines& lines;
    float creaseCosine;
    /// The width of a line in metres: at a depth of 1 in perspective.
    float lineWidth;
};

void EdgeRuns::collect(const VisibleSet& visible, const DrawPass& pass, const EdgeLines& lines) {
    rigid_.clear();
    bent_.clear();
    facts_.resize(parts_.indexLimit());
    const auto pixel = static_cast<float>(2 / (pass.projection[1].y * pass.size.y));
    const Request request{visible.viewpoint, pass, lines, creaseCosineOf(lines), pixel * lines.width * pass.pixelScale};
    for (const VisibleSet::CutItem& cut : visible.cut) addInstance(cut.item, request);
    for (const VisibleItem& item : visible.solid) addInstance(item, request);
    for (const VisibleItem& item : visible.seeThrough) addInstance(item, request);
}

const EdgeRuns::PartFacts& EdgeRuns::factsOf(std::uint32_t part) {
    PartFacts& facts = facts_[part];
    const std::uint32_t stamp = parts_.shapeStamp(part);
    if (facts.stamp == stamp) return facts;

    const MaterialTraits& material = parts_.material(part).traits();
    if (!canHaveEdges(parts_.source(part), material)) return facts = {stamp};
    const GpuEdges& edges = parts_.mesh(part).edgesOf(parts_.source(part), GpuEdges::Kind::Edges);
    return facts = {.stamp = stamp,
                    .hasEdges = true,
                    .canBend = parts_.mesh(part).poseBounds() != nullptr,
                    .knowsFronts = edges.knowsFronts(),
                    .isDoubleSided = material.isDoubleSided,
                    .blends = material.blends,
                    .cutsOut = material.cutsOut,
                    .runs = edges.runs()};
}

void EdgeRuns::addInstance(const VisibleItem& item, const Request& request) {
    const InstanceStore::Key& key = instances_.key(item.slot);
    if ((key.flags & InstanceStore::Key::HasEdges) == 0) return;
    const float radius = key.sphere[3];
    const float depth = request.viewpoint.camera.isPerspective ? std::max(item.depth, radius) : 1;
    const float widthsAcross = 2 * radius / (request.lineWidth * depth);
    if (!(widthsAcross > smallestWithEdges)) return;

    const PartFacts& part = factsOf(key.part);
    if (!part.hasEdges) return;

    // The backs of a single-sided solid are not drawn, so neither are the lines between them.
    float backOpacity = part.isDoubleSided || request.pass.bothSides ? 1 : request.lines.hiddenOpacity;
    if (part.blends) backOpacity = farSideOpacity;
    const Transform& world = instances_.transform(item.slot);
    PlacedEdgeRun placed{
        .basis = world.basis,
        .offset = world.translation - request.viewpoint.origin,
        .deformation = part.canBend ? instances_.deformationEntry(item.slot) : 0,
        .opacity = shareAsByte((widthsAcross - smallestWithEdges) / (smallestWithFullEdges - smallestWithEdges)),
        .backOpacity = shareAsByte(part.knowsFronts ? backOpacity : 1),
        // The shape of a cut-out, such as a leaf, is not that of its triangles.
        .borderOpacity = shareAsByte(part.cutsOut ? 0 : 1),
        .isMirrored = shareAsByte(item.side.isMirrored() ? 1 : 0)};
    addEdges(part.runs, placed, request);

    if (part.cutsOut) return;
    for (const glm::vec4& plane : request.lines.sectionPlanes) {
        ++placed.cutBy;
        addCuts(key.part, placed, plane);
    }
}

void EdgeRuns::addEdges(std::span<const GpuEdges::Run> runs, PlacedEdgeRun placed, const Request& request) {
    const Viewpoint& viewpoint = request.viewpoint;
    const bool isPerspective = viewpoint.camera.isPerspective;
    const glm::vec3 toEye = isPerspective ? -placed.offset : viewpoint.orientation[2];
    const glm::vec4 eye(glm::inverse(placed.basis) * toEye, isPerspective ? 1 : 0);
    const bool isBent = placed.deformation != 0;
    for (const GpuEdges::Run& run : runs) {
        const bool hasCrease = run.leastCosine < request.creaseCosine;
        if (hasCrease || (request.lines.silhouettes && (isBent || mayHaveSilhouette(run, eye)))) add(placed, run);
    }
}

void EdgeRuns::addCuts(std::uint32_t part, PlacedEdgeRun placed, const glm::vec4& plane) {
    // The plane in the mesh's coordinates.
    const glm::vec3 normal = glm::vec3(plane) * placed.basis;
    const float height = glm::dot(plane, glm::vec4(placed.offset, 1)), scale = glm::length(normal);
    const auto mayBeCut = [&](const glm::vec3& center, float radius) {
        return placed.deformation != 0 || std::abs(glm::dot(normal, center) + height) <= radius * scale;
    };
    if (!mayBeCut(parts_.info(part).center, parts_.info(part).radius)) return;
    for (const GpuEdges::Run& run : parts_.mesh(part).edgesOf(parts_.source(part), GpuEdges::Kind::Faces).runs())
        if (mayBeCut(run.center, run.radius)) add(placed, run);
}

void EdgeRuns::add(PlacedEdgeRun& placed, const GpuEdges::Run& run) {
    placed.firstEntry = run.firstEntry;
    placed.count = run.count;
    (placed.deformation != 0 ? bent_ : rigid_).push_back(placed);
}

} // namespace sheaf
