#include <sheaf/geometry/processing.hpp>

#include "geometry/vertices.hpp"

namespace sheaf {

void weld(MeshData& mesh) {
    validate(mesh);
    if (mesh.positions.empty()) return;
    std::vector<Attribute> attributes;
    forEachVertexArray(mesh, [&](const auto& array) { attributes.emplace_back(array); });
    const VertexClasses classes = classifyVertices(mesh.positions, std::span(attributes).subspan(1));

    // Numbering the vertices as the indices reach them drops unused ones, and is the best order for drawing.
    std::vector<std::uint32_t> numberOfClass(classes.firstVertex.size(), noIndex), kept;
    kept.reserve(classes.firstVertex.size());
    for (std::uint32_t& index : mesh.indices) {
        std::uint32_t& number = numberOfClass[classes.classOf[index]];
        if (number == noIndex) {
            number = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = number;
    }
    forEachVertexArray(mesh, [&]<class Element>(std::vector<Element>& array) {
        std::vector<Element> gathered;
        gathered.reserve(kept.size());
        for (const std::uint32_t vertex : kept) gathered.push_back(array[vertex]);
        array = std::move(gathered);
    });
}

} // namespace sheaf
