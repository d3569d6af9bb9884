#include "loaders/fbx/geometry/deformers.hpp"

#include "loaders/common/mesh_repair.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace sheaf::fbx {
namespace {

/// Of more than 32 bones at one point, the weakest are left out.
constexpr std::size_t mostInfluenceSets = 8;

template <class Element>
std::vector<Element> gather(const std::vector<Element>& byPoint, std::span<const std::uint32_t> points,
                            ExpansionBudget& budget) {
    if (byPoint.empty()) return {};
    budget.spend(points.size(), sizeof(Element));
    std::vector<Element> byVertex(points.size());
    std::ranges::transform(points, byVertex.begin(), [&](std::uint32_t point) { return byPoint[point]; });
    return byVertex;
}

} // namespace

double BlendChannel::weight(std::size_t shape, double percent) const {
    // A tent between the shapes on either side. The plain mesh stands at 0, and the outermost slopes carry on.
    const double before = shape > 0 ? fullAt[shape - 1] : 0, full = fullAt[shape];
    const bool isLast = shape + 1 == fullAt.size();
    if (percent <= full || isLast) {
        const double rising = (percent - before) / (full - before);
        return shape == 0 ? rising : std::max(rising, 0.0);
    }
    const double falling = (fullAt[shape + 1] - percent) / (fullAt[shape + 1] - full);
    return shape + 2 == fullAt.size() ? falling : std::max(falling, 0.0);
}

Deformers::Deformers(const Object& geometry, std::size_t pointCount, const Document& document)
    : document_(document), pointCount_(pointCount) {
    for (const Object* skin : geometry.sourcesOf("Deformer", "Skin"))
        if (bones_.empty()) readSkin(*skin);
    for (const Object* blendShape : geometry.sourcesOf("Deformer", "BlendShape"))
        for (const Object* channel : blendShape->sourcesOf("Deformer", "BlendShapeChannel")) readBlendChannel(*channel);

    // FBX 6 keeps shapes inside the mesh, each with a property of the same name as its slider.
    for (const Record& shape : geometry.record->children) {
        if (shape.name != "Shape") continue;
        const std::string_view name = shape.value().text;
        channels_.push_back({&geometry, name, geometry.properties.number(name), {100}});
        readShape(shape, decodeText(name, shape.encoding));
    }
}

void Deformers::readSkin(const Object& skin) {
    ExpansionBudget& budget = document_.budget();
    budget.spend(skin.sources.size(), sizeof(Bone));
    for (const Object* cluster : skin.sourcesOf("Deformer", "Cluster")) {
        const Object* node = cluster->sourceOf("Model");
        const auto points = cluster->record->child("Indexes").numbers<std::int32_t>(budget);
        if (!node || points.empty()) continue;
        const auto weights = cluster->record->child("Weights").numbers<float>(budget);
        const auto matrix = cluster->record->child("Transform").numbers<double>(budget);
        if (weights.size() != points.size() || matrix.size() != 16)
            fail(ErrorCode::InvalidData, "the weights or the bind pose of bone \"", node->name, "\" are incomplete");
        if (bones_.size() == UINT16_MAX) fail(ErrorCode::LimitExceeded, "a skin has more than 65,535 bones");

        // Exporters leave the weights of deleted points behind.
        for (std::size_t i = 0; i < points.size(); ++i)
            if (static_cast<std::size_t>(points[i]) < pointCount_ && weights[i] > 0 && std::isfinite(weights[i]))
                addInfluence(points[i], weights[i]);
        bones_.push_back({node, Transform(glm::make_mat4(matrix.data()))});
    }
    if (influences_.empty()) bones_.clear();
    if (!bones_.empty()) normalizeInfluences();
}

/// For the bone that comes next in `bones_`.
void Deformers::addInfluence(std::size_t point, float weight) {
    const auto weightAt = [&](std::size_t slot) -> float& {
        return influences_[slot / 4][point].weights[static_cast<int>(slot % 4)];
    };
    const std::size_t slots = 4 * influences_.size();
    std::size_t weakest = 0;
    for (std::size_t slot = 1; slot < slots && weightAt(weakest) > 0; ++slot)
        if (weightAt(slot) < weightAt(weakest)) weakest = slot;

    const bool isFull = slots == 0 || weightAt(weakest) > 0;
    if (isFull && influences_.size() < mostInfluenceSets) {
        document_.budget().spend(pointCount_, sizeof(JointInfluence));
        influences_.emplace_back(pointCount_);
        weakest = slots;
    }
    if (weight <= weightAt(weakest)) return;
    weightAt(weakest) = weight;
    influences_[weakest / 4][point].joints[static_cast<int>(weakest % 4)] = static_cast<std::uint16_t>(bones_.size());
}

void Deformers::normalizeInfluences() {
    const auto ownNode = static_cast<std::uint16_t>(bones_.size());
    bool needsOwnNode = false;
    for (std::size_t point = 0; point < pointCount_; ++point) {
        double total = 0;
        for (const auto& set : influences_) total += glm::dot(glm::dvec4(set[point].weights), glm::dvec4(1));
        if (total == 0) {
            influences_[0][point] = {{ownNode, 0, 0, 0}, {1, 0, 0, 0}};
            needsOwnNode = true;
            continue;
        }
        for (auto& set : influences_) set[point].weights = glm::dvec4(set[point].weights) / total;
    }
    if (needsOwnNode) bones_.push_back({nullptr, {}});
}

void Deformers::readBlendChannel(const Object& channel) {
    document_.budget().spend(channel.sources.size() + 1, sizeof(MorphTarget));
    const std::vector<const Object*> shapes = channel.sourcesOf("Geometry", "Shape");
    if (shapes.empty()) return;
    std::vector<double> fullAt = channel.record->child("FullWeights").numbers<double>(document_.budget());
    // Blender writes a weight for each point there instead.
    const auto isInRange = [](double percent) { return percent > 1e-6 && percent < 1e6; };
    if (fullAt.size() != shapes.size() || !std::ranges::all_of(fullAt, isInRange) ||
        std::ranges::adjacent_find(fullAt, std::greater_equal()) != fullAt.end()) {
        fullAt.resize(shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i)
            fullAt[i] = 100.0 * static_cast<double>(i + 1) / static_cast<double>(shapes.size());
    }
    for (const Object* shape : shapes) readShape(*shape->record, shape == shapes.back() ? channel.name : shape->name);
    const Properties& properties = channel.properties;
    const double saved = properties.hasOwn("DeformPercent") ? properties.number("DeformPercent")
                                                            : channel.record->child("DeformPercent").value().number;
    channels_.push_back({&channel, "DeformPercent", std::isfinite(saved) ? saved : 0, std::move(fullAt)});
}

void Deformers::readShape(const Record& shape, std::string name) {
    ExpansionBudget& budget = document_.budget();
    const auto points = shape.child("Indexes").numbers<std::int32_t>(budget);
    const auto readOffsets = [&](std::string_view array) {
        const std::vector<float> numbers = shape.child(array).numbers<float>(budget);
        std::vector<glm::vec3> offsets;
        if (std::ranges::all_of(numbers, [](float number) { return number == 0; })) return offsets;
        budget.spend(pointCount_, sizeof(glm::vec3));
        offsets.resize(pointCount_, glm::vec3(0));
        for (std::size_t i = 0; i < std::min(points.size(), numbers.size() / 3); ++i)
            if (const glm::vec3 offset = glm::make_vec3(&numbers[3 * i]);
                static_cast<std::size_t>(points[i]) < pointCount_ && allFinite(offset))
                offsets[points[i]] = offset;
        return offsets;
    };
    targets_.push_back({std::move(name), readOffsets("Vertices"), readOffsets("Normals")});
}

void Deformers::addTo(MeshData& mesh, std::span<const std::uint32_t> points) const {
    ExpansionBudget& budget = document_.budget();
    for (const auto& set : influences_) mesh.influences.push_back(gather(set, points, budget));
    for (const MorphTarget& target : targets_) {
        mesh.morphTargets.push_back({target.name, gather(target.positions, points, budget)});
        if (!mesh.normals.empty()) mesh.morphTargets.back().normals = gather(target.normals, points, budget);
    }
}

} // namespace sheaf::fbx
