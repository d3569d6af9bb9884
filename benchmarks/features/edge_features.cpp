#include "bench.hpp"

namespace {

/// Boxes and cylinders of 60 triangles, side by side so that they fill the picture.
void addAssembly(Bench& bench, bool areAllDifferent) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(bench.count * 1.6)));
    const float pitch = 80.f / static_cast<float>(columns);
    std::array<sheaf::ObjectId, 2> kinds;
    for (int i = 0; i < bench.count; ++i) {
        sheaf::ObjectId& kind = kinds[i % 2];
        if (!kind || areAllDifferent) {
            const float size = pitch * static_cast<float>(0.6 + 0.1 * bench.any());
            const sheaf::MeshData shape =
                i % 2 == 0 ? sheaf::makeBox(glm::vec3(size)) : sheaf::makeCylinder(size / 2, size, 16);
            kind = bench.scene.addObject({"part", {{std::make_shared<sheaf::Mesh>(shape), bench.part.material}}});
        }
        const glm::ivec2 cell(i % columns, i / columns);
        const glm::vec2 place = glm::vec2(cell) * pitch - glm::vec2(40, 25);
        bench.nodes.push_back(bench.scene.add(kind, {.transform = sheaf::Transform::at({place.x, 0, place.y})}));
    }
    bench.camera = sheaf::Camera::lookingAt({0, 55, 45}, {0, 0, 0});
}

/// One assembly, in the style that the feature's name says. "assembly" has none, to compare with.
void styledAssembly(Bench& bench) {
    addAssembly(bench, bench.name.ends_with("-distinct"));
    // Thin, so that even the small parts of ten times the count keep their edges.
    bench.settings.edges = {.enabled = bench.name.starts_with("edges"), .width = 1};
    bench.settings.wireframe = bench.name == "wireframe";
    for (const sheaf::NodeId node : bench.nodes) {
        if (bench.name == "outlines") bench.scene.setOutlined(node, true);
        if (bench.name == "xray") bench.scene.setXray(node, true);
    }
    bench.timeScene([](int) {});
}

/// One smooth mesh of `count` triangles. "edges-changing" finds its edges anew in every frame.
void denseMeshEdges(Bench& bench) {
    const sheaf::MeshData shape = sheaf::makeSphere(30.f, static_cast<int>(std::sqrt(bench.count)));
    const auto mesh = std::make_shared<sheaf::Mesh>(shape);
    bench.scene.add({mesh});
    bench.settings.edges.enabled = true;
    bench.settings.detailError = 0;
    bench.timeScene([&](int) {
        if (bench.name == "edges-changing") mesh->setData(shape);
    });
}

} // namespace

Features edgeFeatures() {
    return {{"assembly-distinct", {styledAssembly, 5000}},
            {"assembly", {styledAssembly, 5000}},
            {"edges", {styledAssembly, 5000}},
            {"edges-distinct", {styledAssembly, 5000}},
            {"wireframe", {styledAssembly, 5000}},
            {"outlines", {styledAssembly, 5000}},
            {"xray", {styledAssembly, 5000}},
            {"edges-dense", {denseMeshEdges, 200'000}},
            {"edges-changing", {denseMeshEdges, 100'000}}};
}
