#include "loaders/gltf/scene.hpp"

#include "loaders/gltf/geometries.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace sheaf::gltf {
namespace {

Lens readLens(const JsonValue& camera) {
    const std::string_view type = camera["type"].text();
    if (type != "perspective" && type != "orthographic") camera["type"].reject("must be perspective or orthographic");
    const JsonValue json = camera[type];
    Lens lens{.nearPlane = json["znear"].number(0), .farPlane = json["zfar"].number(0)};
    if (type == "perspective") {
        lens.fovDegrees = static_cast<float>(glm::degrees(json["yfov"].number()));
    } else {
        lens.projection = Projection::Orthographic;
        lens.height = 2 * std::abs(json["ymag"].number());
    }
    return lens;
}

Light readLight(const JsonValue& json) {
    Light light{.color = json["color"].vector(glm::vec3(1)),
                .intensity = static_cast<float>(json["intensity"].number(1)),
                .range = static_cast<float>(json["range"].number(0))};
    const std::string_view type = json["type"].text();
    if (type == "point") {
        light.type = LightType::Point;
    } else if (type == "spot") {
        light.type = LightType::Spot;
        light.innerConeDegrees = static_cast<float>(glm::degrees(json["spot"]["innerConeAngle"].number(0)));
        light.outerConeDegrees =
            static_cast<float>(glm::degrees(json["spot"]["outerConeAngle"].number(glm::radians(45.0))));
    } else if (type != "directional") {
        json["type"].reject("must be directional, point or spot");
    }
    return light;
}

glm::quat unitQuaternion(const glm::vec4& xyzw) {
    return glm::normalize(glm::quat(xyzw.w, glm::vec3(xyzw)));
}

Pose readPose(const JsonValue& node) {
    return {node["translation"].vector(glm::dvec3(0)), unitQuaternion(node["rotation"].vector(glm::vec4(0, 0, 0, 1))),
            node["scale"].vector(glm::vec3(1))};
}

Transform readTransform(const JsonValue& node) {
    if (const JsonValue json = node["matrix"]) {
        TransformStep matrix{StepKind::Matrix};
        json.numbers(matrix.values);
        // Some exporters write an identity matrix beside the translation, rotation and scale that they mean.
        if (const Transform transform = matrix.transform(); transform != Transform()) return transform;
    }
    return readPose(node);
}

/// The scene that the options name, or the default one. Absent if the file has none.
JsonValue chooseScene(const Asset& asset) {
    const auto scenes = asset.root["scenes"].items();
    const std::string& wanted = asset.context.options().scene;
    if (wanted.empty()) {
        if (scenes.empty()) return {};
        const JsonValue chosen = asset.root["scene"];
        return scenes[chosen ? chosen.index(scenes.size()) : 0];
    }
    for (const JsonValue& scene : scenes)
        if (scene["name"].text("") == wanted) return scene;
    std::string choices;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (std::to_string(i) == wanted) return scenes[i];
        choices += concat(i == 0 ? "" : ", ", i, " \"", scenes[i]["name"].text(""), '"');
    }
    fail(ErrorCode::NotFound, "there is no scene \"", wanted, "\"; the file has ", scenes.empty() ? "none" : choices);
}

/// The file's nodes with their parents. Throws unless they form trees.
std::vector<NodePlace> linkNodes(const JsonValue& list) {
    std::vector<NodePlace> nodes;
    const auto items = list.items();
    nodes.reserve(items.size());
    for (const JsonValue& json : items) nodes.push_back({json});
    for (std::uint32_t i = 0; i < nodes.size(); ++i)
        for (const JsonValue& child : nodes[i].json["children"].items()) {
            NodePlace& node = nodes[child.index(nodes.size())];
            if (node.parent && node.parent != i) node.json.reject("is a child of both node ", *node.parent, " and ", i);
            node.parent = i;
        }
    // Each walk towards a root marks its way, and stops at any mark. Its own means that it went round.
    std::vector<ModelIndex> markedBy(nodes.size());
    for (std::uint32_t start = 0; start < nodes.size(); ++start) {
        ModelIndex at = start;
        for (; at && !markedBy[*at]; at = nodes[*at].parent) markedBy[*at] = start;
        if (at && markedBy[*at] == start) nodes[*at].json.reject("is its own ancestor: the nodes form a cycle");
    }
    return nodes;
}

/// Numbers the entries of one of the file's lists in the order in which they are first used.
class UsedList {
public:
    explicit UsedList(const JsonValue& list) : all_(list.items()), positions_(all_.size()) {}

    ModelIndex use(const JsonValue& reference) {
        if (!reference) return std::nullopt;
        const std::uint32_t index = reference.index(all_.size());
        if (!positions_[index]) {
            positions_[index] = static_cast<std::uint32_t>(used_.size());
            used_.push_back(all_[index]);
        }
        return positions_[index];
    }
    [[nodiscard]] const std::vector<JsonValue>& used() const { return used_; }

private:
    std::vector<JsonValue> all_, used_;
    std::vector<ModelIndex> positions_;
};

class SceneReader {
public:
    SceneReader(Asset& asset, ModelData& model)
        : asset_(asset), model_(model), nodes_(linkNodes(asset.root["nodes"])), meshes_(asset.root["meshes"]),
          skins_(asset.root["skins"]), cameras_(asset.root["cameras"]),
          lights_(asset.root.extension("KHR_lights_punctual")["lights"]) {}

    ScenePlaces read() {
        checkRoom(nodes_.size());
        model_.nodes.reserve(nodes_.size());
        const JsonValue scene = chooseScene(asset_);
        model_.name = scene["name"].text("");
        std::vector<std::uint32_t> roots;
        for (const JsonValue& root : scene["nodes"].items()) roots.push_back(root.index(nodes_.size()));
        for (std::uint32_t i = 0; !scene && i < nodes_.size(); ++i) roots.push_back(i);
        // Some exporters list children among the roots; those go under their parents.
        for (const std::uint32_t root : roots)
            if (!nodes_[root].parent) addTree(root);
        for (const std::uint32_t root : roots) addTree(root);

        for (const JsonValue& skin : skins_.used()) model_.skins.push_back(readSkin(skin));
        for (const JsonValue& camera : cameras_.used()) model_.cameras.push_back(readLens(camera));
        for (const JsonValue& light : lights_.used()) model_.lights.push_back(readLight(light));
        return {std::move(nodes_), readGeometries(asset_, meshes_.used(), model_)};
    }

private:
    void checkRoom(std::size_t more) const {
        const std::uint64_t limit = asset_.context.limits().nodes;
        if (model_.nodes.size() + more > limit)
            fail(ErrorCode::LimitExceeded, "the scene has more than ", limit, " nodes (Limits::nodes)");
    }

    void addTree(std::uint32_t root) {
        waiting_.push_back(root);
        while (!waiting_.empty()) {
            NodePlace& place = nodes_[waiting_.back()];
            waiting_.pop_back();
            if (place.inModel) continue;
            attach(place, addBareNode(place));
            const auto children = place.json["children"].items();
            for (const auto& child : std::views::reverse(children)) waiting_.push_back(child.index(nodes_.size()));
        }
    }

    ModelNode& addBareNode(NodePlace& place) {
        checkRoom(1);
        place.inModel = static_cast<std::uint32_t>(model_.nodes.size());
        ModelNode& node = model_.nodes.emplace_back();
        node.name = place.json["name"].text("");
        if (place.parent) node.parent = nodes_[*place.parent].inModel;
        node.transform = readTransform(place.json);
        return node;
    }

    void attach(NodePlace& place, ModelNode& node) {
        const JsonValue& json = place.json;
        const JsonValue extensions = json["extensions"];
        const JsonValue camera = json["camera"], light = extensions["KHR_lights_punctual"]["light"];
        node.camera = cameras_.use(camera);
        node.light = lights_.use(light);
        if (camera) place.camera = static_cast<std::uint32_t>(camera.whole());
        if (light) place.light = static_cast<std::uint32_t>(light.whole());
        node.flags.visible = extensions["KHR_node_visibility"]["visible"].flag(true);
        node.geometry = meshes_.use(json["mesh"]);
        if (!node.geometry) return;
        node.skin = skins_.use(json["skin"]);
        node.morphWeights = morphWeights(*node.geometry, json["weights"]);
        place.morphTargets = static_cast<std::uint32_t>(node.morphWeights.size());
        if (const JsonValue attributes = extensions["EXT_mesh_gpu_instancing"]["attributes"])
            addInstances(place, attributes);
    }

    /// One for each morph target: the node's own, else its mesh's.
    std::vector<float> morphWeights(std::uint32_t geometry, const JsonValue& own) {
        const auto fill = [](std::vector<float>& weights, const JsonValue& list) {
            const auto given = list.items();
            for (std::size_t i = 0; i < std::min(given.size(), weights.size()); ++i)
                weights[i] = static_cast<float>(given[i].number());
        };
        if (geometry == meshWeights_.size()) {
            const JsonValue& mesh = meshes_.used()[geometry];
            std::size_t targets = 0;
            for (const JsonValue& primitive : mesh["primitives"].items())
                targets = std::max(targets, primitive["targets"].items().size());
            fill(meshWeights_.emplace_back(targets), mesh["weights"]);
        }
        asset_.budget.spend(meshWeights_[geometry].size(), sizeof(float));
        std::vector<float> weights = meshWeights_[geometry];
        fill(weights, own);
        return weights;
    }

    /// Moves the mesh of the node just added to one child for each instance.
    void addInstances(NodePlace& place, const JsonValue& attributes) {
        const auto members = attributes.members();
        if (members.empty()) return;
        const std::size_t count = asset_.accessor(members[0].second).dense.count;
        ModelNode& holder = model_.nodes.back();
        checkRoom(count);
        asset_.budget.spend(count, sizeof(ModelNode) + holder.morphWeights.size() * sizeof(float));
        const auto read = [&]<class T>(const char* name, T fallback) {
            auto values = attributes[name] ? asset_.read<T>(attributes[name]) : std::vector<T>(count, fallback);
            if (values.size() != count) attributes.reject("have different counts");
            return values;
        };
        const auto translations = read("TRANSLATION", glm::vec3(0)), scales = read("SCALE", glm::vec3(1));
        const auto rotations = read("ROTATION", glm::vec4(0, 0, 0, 1));

        const ModelNode instance{.parent = place.inModel,
                                 .geometry = std::exchange(holder.geometry, {}),
                                 .skin = std::exchange(holder.skin, {}),
                                 .morphWeights = std::exchange(holder.morphWeights, {})};
        model_.nodes.insert(model_.nodes.end(), count, instance);
        place.instances = static_cast<std::uint32_t>(count);
        for (std::size_t i = 0; i < count; ++i)
            model_.nodes[*place.inModel + 1 + i].transform =
                Pose{translations[i], unitQuaternion(rotations[i]), scales[i]};
    }

    /// A joint that the scene lacks is added with its ancestors, and without what is attached to them.
    std::uint32_t jointNode(std::uint32_t joint) {
        for (ModelIndex at = joint; at && !nodes_[*at].inModel; at = nodes_[*at].parent) waiting_.push_back(*at);
        for (; !waiting_.empty(); waiting_.pop_back()) addBareNode(nodes_[waiting_.back()]);
        return *nodes_[joint].inModel;
    }

    Skin readSkin(const JsonValue& json) {
        const auto joints = json["joints"].items();
        const JsonValue accessor = json["inverseBindMatrices"];
        const auto matrices =
            accessor ? asset_.read<glm::mat4>(accessor) : std::vector<glm::mat4>(joints.size(), glm::mat4(1));
        if (matrices.size() < joints.size())
            accessor.reject("has ", matrices.size(), " matrices for ", joints.size(), " joints");
        Skin skin{std::string(json["name"].text(""))};
        for (std::size_t i = 0; i < joints.size(); ++i)
            skin.joints.push_back({jointNode(joints[i].index(nodes_.size())), Transform(glm::dmat4(matrices[i]))});
        return skin;
    }

    Asset& asset_;
    ModelData& model_;
    std::vector<NodePlace> nodes_;
    UsedList meshes_, skins_, cameras_, lights_;
    std::vector<std::vector<float>> meshWeights_;
    /// Nodes still to be added, last first. A chain of nodes can be too long for recursion.
    std::vector<std::uint32_t> waiting_;
};

} // namespace

TransformStack readStack(const JsonValue& node) {
    // The specification forbids a matrix on an animated node, but such files exist.
    const auto [position, rotation, scale] = node["matrix"] ? readTransform(node).pose() : readPose(node);
    return {.steps = {{StepKind::Translation, {position.x, position.y, position.z}},
                      {StepKind::Quaternion, {rotation.x, rotation.y, rotation.z, rotation.w}},
                      {StepKind::Scale, {scale.x, scale.y, scale.z}}}};
}

ScenePlaces readScene(Asset& asset, ModelData& model) {
    return SceneReader(asset, model).read();
}

} // namespace sheaf::gltf
