#include "commands.hpp"

#include <sheaf/scene/scene.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace sheaf::cli {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Json describeNodes(const ModelData& model) {
    Json nodes = Json::array();
    for (const ModelNode& node : model.nodes) {
        Json& entry = nodes.emplace_back(Json{{"name", node.name}, {"position", toJson(node.transform.translation)}});
        for (const auto& [key, index] : {std::pair("parent", node.parent), std::pair("geometry", node.geometry),
                                         std::pair("light", node.light), std::pair("camera", node.camera)})
            if (index) entry[key] = *index;
    }
    return nodes;
}

} // namespace

void printInfo(const ModelSource& source, bool asJson) {
    const auto model = source.makeResources().load<Model>(toPath(source.path), source.options);
    Scene scene;
    scene.add(model);
    const Bounds bounds = scene.bounds().empty() ? Bounds{glm::dvec3(0), glm::dvec3(0)} : scene.bounds();

    if (!asJson) {
        const glm::dvec3 size = bounds.size();
        std::cout << scene.dump() << scene.triangleCount() << " triangles, " << size.x << " x " << size.y << " x "
                  << size.z << " m\n";
        return;
    }
    Json animations = Json::array();
    for (const Animation& animation : model->data().animations)
        animations.push_back({{"name", animation.name}, {"seconds", animation.end - animation.begin}});
    const Json info{{"triangles", scene.triangleCount()},
                    {"bounds", {{"min", toJson(bounds.min)}, {"max", toJson(bounds.max)}}},
                    {"variants", model->data().variants},
                    {"animations", animations},
                    {"nodes", describeNodes(model->data())}};
    std::cout << info.dump(2, ' ', true, Json::error_handler_t::replace) << '\n';
}

} // namespace sheaf::cli
