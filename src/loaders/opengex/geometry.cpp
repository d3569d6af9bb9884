#include "loaders/opengex/geometry.hpp"

#include <sheaf/geometry/processing.hpp>

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/topology.hpp"
#include "loaders/opengex/transforms.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace sheaf::opengex {
namespace {

/// A mesh's vertex arrays, by morph index and attribute.
class VertexArrays {
public:
    VertexArrays(const Structure& mesh, Source& source) : budget_(source.budget) {
        for (const Structure* array : mesh.all("VertexArray")) {
            // Version 3 has an index property where earlier ones write "texcoord[1]".
            std::string attribute(array->text("attrib"));
            if (attribute.ends_with("[0]")) attribute.resize(attribute.size() - 3);
            if (const std::uint32_t index = array->index("index")) attribute += concat('[', index, ']');
            arrays_[array->index("morph")].try_emplace(std::move(attribute), array);
        }
        const Structure* positions = find("position", 0);
        if (!positions) mesh.reject("has no VertexArray of positions");
        count_ = positions->values().size() / positions->width;
        checkMeshSize(count_, source.context);
    }

    [[nodiscard]] const auto& byMorph() const { return arrays_; }

    [[nodiscard]] const Structure* find(const std::string& attribute, std::uint32_t morph) const {
        const auto arrays = arrays_.find(morph);
        if (arrays == arrays_.end()) return nullptr;
        const auto found = arrays->second.find(attribute);
        return found == arrays->second.end() ? nullptr : found->second;
    }

    /// Empty if there is no such array. Components that it lacks are 0, or 1 for the fourth.
    template <class Vector>
    [[nodiscard]] std::vector<Vector> read(const std::string& attribute, std::uint32_t morph = 0) const {
        const Structure* array = find(attribute, morph);
        if (!array) return {};
        if (array->width < 2) array->reject("must hold subarrays, such as float[3]");
        if (const std::size_t count = array->values().size() / array->width; count != count_)
            array->reject("has ", count, " values for ", count_, " positions");
        budget_.spend(count_, sizeof(Vector));
        std::vector<Vector> result(count_, Vector(glm::vec4(0, 0, 0, 1)));
        const auto components = static_cast<int>(std::min<std::size_t>(array->width, Vector::length()));
        for (std::size_t vertex = 0; vertex < count_; ++vertex)
            for (int i = 0; i < components; ++i)
                result[vertex][i] = static_cast<float>(array->numbers[vertex * array->width + i]);
        return result;
    }

private:
    std::map<std::uint32_t, std::map<std::string, const Structure*>> arrays_;
    std::size_t count_ = 0;
    ExpansionBudget& budget_;
};

/// None, so that they are generated, unless the file gives every tangent and which way its bitangent points.
std::vector<glm::vec4> readTangents(const VertexArrays& arrays, const std::vector<glm::vec3>& normals) {
    std::vector<glm::vec4> tangents = arrays.read<glm::vec4>("tangent");
    const auto bitangents = arrays.read<glm::vec3>("bitangent");
    if (tangents.empty() || normals.empty() || (bitangents.empty() && arrays.find("tangent", 0)->width < 4)) return {};
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        const glm::vec3 tangent(tangents[i]);
        if (!std::isnormal(glm::length(tangent))) return {};
        const float side =
            bitangents.empty() ? tangents[i].w : glm::dot(glm::cross(normals[i], tangent), bitangents[i]);
        tangents[i] = {glm::normalize(tangent), side < 0 ? -1 : 1};
    }
    return tangents;
}

/// The file has whole vertices for each target. They become offsets from the target's base, or from target 0.
void readMorphs(const Structure& object, const VertexArrays& arrays, MeshData& mesh, Geometry& geometry) {
    std::map<std::uint32_t, const Structure*> morphs;
    for (const Structure* morph : object.all("Morph")) morphs[morph->index("index")] = morph;
    for (const auto& entry : arrays.byMorph()) {
        const std::uint32_t index = entry.first;
        if (index == 0) continue;
        const Structure* morph = morphs[index];
        const auto offsets = [&](const std::string& attribute) {
            const std::uint32_t base = morph && arrays.find(attribute, morph->index("base")) ? morph->index("base") : 0;
            std::vector<glm::vec3> result = arrays.read<glm::vec3>(attribute, index);
            if (result.empty() || !arrays.find(attribute, 0)) return std::vector<glm::vec3>();
            std::ranges::transform(result, arrays.read<glm::vec3>(attribute, base), result.begin(), std::minus());
            return result;
        };
        geometry.morphPositions[index] = static_cast<std::uint32_t>(mesh.morphTargets.size());
        mesh.morphTargets.push_back({morph ? nameOf(*morph) : "", offsets("position"), offsets("normal")});
    }
}

void readInfluences(const Structure& skin, MeshData& mesh, ExpansionBudget& budget) {
    constexpr std::uint32_t largest = std::numeric_limits<std::uint16_t>::max();
    const auto counts = skin.require("BoneCountArray").indices(largest);
    const auto joints = skin.require("BoneIndexArray").indices(largest);
    const auto weights = skin.require("BoneWeightArray").values(joints.size());
    if (counts.size() != mesh.positions.size())
        skin.reject("has ", counts.size(), " bone counts for ", mesh.positions.size(), " positions");
    if (const auto total = std::accumulate(counts.begin(), counts.end(), std::size_t{0}); total != joints.size())
        skin.reject("has bone counts that add up to ", total, " but ", joints.size(), " bone indices");
    const std::size_t sets = counts.empty() ? 0 : (std::ranges::max(counts) + 3) / 4;
    budget.spend(sets * counts.size(), sizeof(JointInfluence));
    mesh.influences.resize(sets);
    for (auto& set : mesh.influences) set.resize(counts.size());
    for (std::size_t vertex = 0, next = 0; vertex < counts.size(); ++vertex)
        for (int i = 0; i < static_cast<int>(counts[vertex]); ++i, ++next) {
            JointInfluence& influence = mesh.influences[i / 4][vertex];
            influence.joints[i % 4] = static_cast<std::uint16_t>(joints[next]);
            influence.weights[i % 4] = static_cast<float>(weights[next]);
        }
}

Topology readTopology(const Structure& mesh) {
    using enum Topology;
    constexpr std::pair<std::string_view, Topology> names[] = {
        {"points", Points},       {"lines", Lines}, {"line_strip", LineStrip},
        {"triangles", Triangles}, {"quads", Quads}, {"triangle_strip", TriangleStrip}};
    for (const auto& [name, topology] : names)
        if (mesh.text("primitive", "triangles") == name) return topology;
    mesh.reject("cannot have primitive \"", mesh.text("primitive"), '"');
}

void appendIndices(const Structure& array, Topology topology, MeshData& mesh) {
    const bool isStrip = topology == Topology::LineStrip || topology == Topology::TriangleStrip;
    const auto restart = isStrip ? array.number("restart", openddl::DataType::Integer) : std::nullopt;
    const std::size_t corners = topology == Topology::Quads ? 4 : cornerCount(mesh.primitive);
    if (!isStrip && (array.values().size() % corners != 0 || (array.width != 1 && array.width != corners)))
        array.reject("must have ", corners, " indices for each primitive");
    const std::size_t first = mesh.indices.size();
    std::vector<std::uint32_t> run;
    for (const double index : array.values()) {
        if (index == restart) {
            unroll(topology, run, mesh.indices);
            run.clear();
        } else if (index >= 0 && index < static_cast<double>(mesh.positions.size())) {
            run.push_back(static_cast<std::uint32_t>(index));
        } else {
            array.reject("names vertex ", index, " of ", mesh.positions.size());
        }
    }
    unroll(topology, run, mesh.indices);
    if (array.text("front") == "cw" && mesh.primitive == Primitive::Triangles)
        for (std::size_t i = first; i < mesh.indices.size(); i += 3)
            std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

std::vector<Geometry::Part> readIndices(const Structure& structure, MeshData& mesh, const LoadContext& context) {
    const Topology topology = readTopology(structure);
    mesh.primitive = primitiveOf(topology);
    std::vector<Geometry::Part> parts;
    std::size_t first = 0;
    const auto endPart = [&](std::uint32_t materialIndex) {
        checkMeshSize(mesh.indices.size(), context);
        if (mesh.indices.size() == first) return;
        parts.push_back({{.firstIndex = static_cast<std::uint32_t>(first),
                          .indexCount = static_cast<std::uint32_t>(mesh.indices.size() - first)},
                         materialIndex});
        first = mesh.indices.size();
    };
    const auto arrays = structure.all("IndexArray");
    for (const Structure* array : arrays) {
        appendIndices(*array, topology, mesh);
        endPart(array->index("material"));
    }
    if (arrays.empty()) {
        std::vector<std::uint32_t> run(mesh.positions.size());
        std::iota(run.begin(), run.end(), 0);
        unroll(topology, run, mesh.indices);
        endPart(0);
    }
    return parts;
}

} // namespace

Geometry readGeometry(Source& source, const Structure& object) {
    const Structure* finest = &object.require("Mesh");
    for (const Structure* level : object.all("Mesh"))
        if (level->index("lod") < finest->index("lod")) finest = level;

    const VertexArrays arrays(*finest, source);
    MeshData data{.positions = arrays.read<glm::vec3>("position"),
                  .normals = arrays.read<glm::vec3>("normal"),
                  .uvs = {arrays.read<glm::vec2>("texcoord"), arrays.read<glm::vec2>("texcoord[1]")},
                  .colors = arrays.read<glm::vec4>("color")};
    data.tangents = readTangents(arrays, data.normals);
    Geometry geometry{.parts = readIndices(*finest, data, source.context), .skin = finest->find("Skin")};
    readMorphs(object, arrays, data, geometry);
    if (geometry.skin) readInfluences(*geometry.skin, data, source.budget);
    if (geometry.parts.empty()) return geometry;
    try {
        validate(data); // The repair follows the indices.
        repairAttributes(data);
        const auto mesh = std::make_shared<Mesh>(std::move(data));
        for (Geometry::Part& entry : geometry.parts) entry.part.mesh = mesh;
    } catch (const Error& error) {
        finest->reject("is invalid: ", error.what());
    }
    return geometry;
}

Skin readSkin(const Source& source, const Structure& skin, const std::map<const Structure*, std::uint32_t>& nodes) {
    const Structure* shape = skin.find("Transform");
    const Transform bindShape = shape ? readStep(*shape, source.metrics).transform() : Transform();
    const Structure& skeleton = skin.require("Skeleton");
    const Structure &bones = skeleton.require("BoneRefArray"), &poses = skeleton.require("Transform");
    const auto numbers = poses.values(bones.strings.size() * poses.width);
    Skin result;
    for (std::size_t i = 0; i < bones.strings.size(); ++i) {
        const auto node = nodes.find(source.document.resolve(bones, bones.strings[i]));
        if (node == nodes.end()) bones.reject("refers to ", bones.strings[i], ", which is not a node");
        const TransformStep bindPose =
            makeStep(StepKind::Matrix, numbers.subspan(i * poses.width, poses.width), source.metrics, poses);
        result.joints.push_back({node->second, bindPose.transform().inverse() * bindShape});
    }
    return result;
}

} // namespace sheaf::opengex
