#include "commands.hpp"
#include "json.hpp"

#include <sheaf/scene/subject.hpp>

#include <iostream>

namespace sheaf::cli {
namespace {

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

void printInfo(const std::string& path, const LoadRequest& loading, bool asJson) {
    const auto model = loading.makeResources().load<Model>(toPath(path), loading.options);
    Scene scene;
    scene.add(model);
    const Bounds bounds = Subject(scene).bounds();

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
                    {"bounds", toJson(bounds)},
                    {"variants", model->data().variants},
                    {"animations", animations},
                    {"nodes", describeNodes(model->data())}};
    std::cout << format(info, 2);
}

} // namespace sheaf::cli
