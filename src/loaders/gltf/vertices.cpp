#include "loaders/gltf/vertices.hpp"

#include "loaders/build_options.hpp"
#include "loaders/gltf/compression.hpp"

#include <limits>

namespace sheaf::gltf {
namespace {

std::string numbered(std::string_view semantic, std::size_t set) {
    return std::string(semantic) + std::to_string(set);
}

/// The attributes of a primitive or of one of its morph targets.
class Attributes {
public:
    Attributes(Asset& asset, const JsonValue& json, const DracoPrimitive& draco)
        : asset_(asset), json_(json), draco_(draco) {}

    [[nodiscard]] bool has(std::string_view name) const { return static_cast<bool>(json_[name]); }

    [[nodiscard]] Accessor accessor(std::string_view name) const {
        const auto compressed = draco_.attributes.find(name);
        return compressed != draco_.attributes.end() ? compressed->second : asset_.accessor(json_[name]);
    }

    /// `count` elements, or none if there is no such attribute.
    template <class T>
    [[nodiscard]] std::vector<T> read(std::string_view name, std::size_t count) const {
        if (!has(name)) return {};
        const Accessor source = accessor(name);
        if (source.dense.count != count)
            source.reference.reject("has ", source.dense.count, " elements for ", count, " positions");
        return source.read<T>(asset_.budget);
    }

private:
    Asset& asset_;
    JsonValue json_;
    const DracoPrimitive& draco_;
};

std::vector<glm::vec4> readColors(const Attributes& attributes, std::size_t count, ExpansionBudget& budget) {
    if (!attributes.has("COLOR_0") || attributes.accessor("COLOR_0").dense.width != 3)
        return attributes.read<glm::vec4>("COLOR_0", count);
    budget.spend(count, sizeof(glm::vec4));
    std::vector<glm::vec4> colors;
    colors.reserve(count);
    for (const glm::vec3& color : attributes.read<glm::vec3>("COLOR_0", count)) colors.emplace_back(color, 1);
    return colors;
}

/// Quantised weights, and many exporters' floats, do not quite add up to one.
void normalizeWeights(std::vector<std::vector<JointInfluence>>& sets) {
    for (std::size_t vertex = 0; !sets.empty() && vertex < sets[0].size(); ++vertex) {
        float sum = 0;
        for (const auto& set : sets) sum += glm::dot(set[vertex].weights, glm::vec4(1));
        if (sum > 0)
            for (auto& set : sets) set[vertex].weights /= sum;
    }
}

std::vector<std::vector<JointInfluence>> readInfluences(const Attributes& attributes, std::size_t count) {
    std::vector<std::vector<JointInfluence>> sets;
    for (;;) {
        const std::string jointsName = numbered("JOINTS_", sets.size()),
                          weightsName = numbered("WEIGHTS_", sets.size());
        if (!attributes.has(jointsName) || !attributes.has(weightsName)) break;
        const auto joints = attributes.read<glm::vec4>(jointsName, count);
        const auto weights = attributes.read<glm::vec4>(weightsName, count);
        std::vector<JointInfluence>& set = sets.emplace_back(count);
        for (std::size_t vertex = 0; vertex < count; ++vertex)
            for (int i = 0; i < 4; ++i) {
                // Exporters leave anything in the joints that have no weight.
                if (weights[vertex][i] == 0) continue;
                const float joint = joints[vertex][i];
                if (!(joint >= 0 && joint <= std::numeric_limits<std::uint16_t>::max()))
                    attributes.accessor(jointsName).reference.reject("names joint ", joint);
                set[vertex].joints[i] = static_cast<std::uint16_t>(joint);
                set[vertex].weights[i] = weights[vertex][i];
            }
    }
    normalizeWeights(sets);
    return sets;
}

} // namespace

JsonValue dracoExtension([[maybe_unused]] const JsonValue& primitive) {
#if SHEAF_WITH_DRACO
    return primitive.extension("KHR_draco_mesh_compression");
#else
    return {};
#endif
}

std::vector<std::uint64_t> vertexKey(const JsonValue& primitive) {
    constexpr std::uint64_t none = ~std::uint64_t{0};
    const JsonValue attributes = primitive["attributes"];
    std::vector<std::uint64_t> key;
    for (const char* name : {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"})
        key.push_back(attributes[name].whole(none));
    key.push_back(dracoExtension(primitive)["bufferView"].whole(none));
    for (std::size_t set = 0; const JsonValue joints = attributes[numbered("JOINTS_", set)]; ++set)
        key.insert(key.end(), {joints.whole(), attributes[numbered("WEIGHTS_", set)].whole(none)});
    key.push_back(none);
    for (const JsonValue& target : primitive["targets"].items())
        for (const char* name : {"POSITION", "NORMAL", "TANGENT"}) key.push_back(target[name].whole(none));
    return key;
}

MeshData readVertices(Asset& asset, const JsonValue& primitive) {
    DracoPrimitive draco;
#if SHEAF_WITH_DRACO
    if (const JsonValue extension = dracoExtension(primitive)) draco = decodeDraco(asset, primitive, extension);
#endif
    const Attributes attributes(asset, primitive["attributes"], draco);
    MeshData mesh;
    mesh.positions = attributes.accessor("POSITION").read<glm::vec3>(asset.budget);
    const std::size_t count = mesh.positions.size();
    mesh.normals = attributes.read<glm::vec3>("NORMAL", count);
    // glTF's bitangent points up the image, which is where V grows once it is flipped, so the sign stays.
    if (!mesh.normals.empty()) mesh.tangents = attributes.read<glm::vec4>("TANGENT", count);
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        mesh.uvs[set] = attributes.read<glm::vec2>(numbered("TEXCOORD_", set), count);
        for (glm::vec2& uv : mesh.uvs[set]) uv.y = 1 - uv.y;
    }
    mesh.colors = readColors(attributes, count, asset.budget);
    mesh.influences = readInfluences(attributes, count);

    const DracoPrimitive uncompressed;
    for (const JsonValue& json : primitive["targets"].items()) {
        const Attributes offsets(asset, json, uncompressed);
        MorphTarget& target = mesh.morphTargets.emplace_back();
        target.positions = offsets.read<glm::vec3>("POSITION", count);
        if (!mesh.normals.empty()) target.normals = offsets.read<glm::vec3>("NORMAL", count);
        if (!mesh.tangents.empty()) target.tangents = offsets.read<glm::vec3>("TANGENT", count);
    }
    mesh.indices = std::move(draco.indices);
    return mesh;
}

} // namespace sheaf::gltf
