#include <sheaf/geometry/processing.hpp>

#include "core/large_array.hpp"
#include "geometry/vertices.hpp"

namespace sheaf {

void weld(MeshData& mesh) {
    validate(mesh);
    if (mesh.positions.empty()) return;
    std::vector<Attribute> attributes;
    forEachVertexArray(mesh, [&](const auto& array) { attributes.emplace_back(array); });
    const VertexClasses classes = classifyVertices(mesh, std::span(attributes).subspan(1));

    // Numbering the vertices as the indices reach them drops unused ones, and is the best order for drawing.
    auto numberOfClass = largeArray(classes.firstVertex.size(), noIndex);
    std::vector<std::uint32_t> kept;
    reserveLarge(kept, classes.firstVertex.size());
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
        reserveLarge(gathered, kept.size());
        for (const std::uint32_t vertex : kept) gathered.push_back(array[vertex]);
        array = std::move(gathered);
    });
}

} // namespace sheaf
