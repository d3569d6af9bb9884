#include "loaders/three_mf/mesh_reader.hpp"

#include "loaders/common/mesh_repair.hpp"

#include <array>

namespace sheaf::three_mf {
namespace {

/// Files have millions of these elements, so each is read in one pass over its attributes.
glm::dvec3 readVertex(Element vertex) {
    std::array<std::string_view, 3> texts;
    for (Attribute attribute = vertex.first_attribute(); attribute; attribute = attribute.next_attribute()) {
        const char* name = attribute.name();
        if (name[0] >= 'x' && name[0] <= 'z' && name[1] == '\0') texts[name[0] - 'x'] = attribute.value();
    }
    return {parseNumber(texts[0], vertex, "x"), parseNumber(texts[1], vertex, "y"), parseNumber(texts[2], vertex, "z")};
}

/// Each is empty if it is not there.
struct TriangleAttributes {
    std::array<std::string_view, 3> vertices, properties;
    std::string_view group, paint;

    explicit TriangleAttributes(Element triangle) {
        for (Attribute attribute = triangle.first_attribute(); attribute; attribute = attribute.next_attribute()) {
            const char* name = attribute.name();
            if ((name[0] == 'v' || name[0] == 'p') && name[1] >= '1' && name[1] <= '3' && name[2] == '\0')
                (name[0] == 'v' ? vertices : properties)[name[1] - '1'] = attribute.value();
            else if (const std::string_view other = withoutPrefix(name); other == "pid")
                group = attribute.value();
            else if (other == "paint_color" || other == "mmu_segmentation") // Bambu Studio's, and PrusaSlicer's.
                paint = attribute.value();
        }
    }
};

class MeshReader {
public:
    MeshReader(XmlFile& xml, const Properties& properties, const LoadContext& context)
        : xml_(xml), properties_(properties), context_(context) {}

    SourceMesh read(Element object) && {
        const Element mesh = childOf(object, "mesh");
        if (!mesh) return {};
        objectGroup_ = optionalWholeOf(object, "pid");
        mesh_.properties = lookUp(objectGroup_, glm::uvec3(optionalWholeOf(object, "pindex").value_or(0)));

        std::vector<glm::dvec3> positions;
        forEach(childOf(mesh, "vertices"), "vertex", 1,
                [&](Element vertex) { positions.push_back(readVertex(vertex)); });
        mesh_.origin = narrow(positions, mesh_.positions);
        forEach(childOf(mesh, "triangles"), "triangle", 3, [&](Element triangle) { addTriangle(triangle); });
        if (!mesh_.triangleProperties.empty()) mesh_.triangleProperties.resize(mesh_.triangleCount(), mesh_.properties);
        return std::move(mesh_);
    }

private:
    template <class Use>
    void forEach(Element list, std::string_view name, std::size_t elementsEach, const Use& use) {
        std::size_t count = 0;
        xml_.takeChildren(list, [&](Element child) {
            if (child.name() != name && nameOf(child) != name) return;
            use(child);
            if (++count % 4096 != 0) return;
            checkMeshSize(count * elementsEach, context_);
            context_.stopIfCancelled();
        });
        checkMeshSize(count * elementsEach, context_);
    }

    /// A property that is not there spoils only a colour, so it is noted and left out.
    [[nodiscard]] CornerProperties lookUp(std::optional<ResourceId> id, const glm::uvec3& indices) {
        const auto found = id ? properties_.groups.find(*id) : properties_.groups.end();
        if (found != properties_.groups.end() && std::max({indices.x, indices.y, indices.z}) < found->second->size)
            return {found->second.get(), indices};
        if (id) mesh_.faultyGroup = id;
        return {};
    }

    void addTriangle(Element triangle) {
        constexpr std::array<std::string_view, 3> names{"v1", "v2", "v3"};
        const std::size_t number = mesh_.triangleCount();
        const TriangleAttributes attributes(triangle);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = parseWhole(attributes.vertices[corner], triangle, names[corner]);
            if (vertex >= mesh_.positions.size())
                fail(ErrorCode::InvalidData, "triangle ", number, " names vertex ", vertex, " but the mesh has ",
                     mesh_.positions.size());
            mesh_.indices.push_back(vertex);
        }
        if (!attributes.group.empty() || !attributes.properties[0].empty()) {
            mesh_.triangleProperties.resize(number, mesh_.properties);
            mesh_.triangleProperties.push_back(readProperties(triangle, attributes));
        }
        if (!attributes.paint.empty()) {
            mesh_.paint.resize(number);
            mesh_.paint.emplace_back(attributes.paint);
        }
    }

    [[nodiscard]] CornerProperties readProperties(Element triangle, const TriangleAttributes& attributes) {
        const auto& [first, second, third] = attributes.properties;
        if (first.empty() && mesh_.properties.group) return mesh_.properties;
        glm::uvec3 indices(first.empty() ? 0 : parseWhole(first, triangle, "p1"));
        if (!second.empty() && !third.empty())
            indices = {indices[0], parseWhole(second, triangle, "p2"), parseWhole(third, triangle, "p3")};
        return lookUp(attributes.group.empty() ? objectGroup_ : parseWhole(attributes.group, triangle, "pid"), indices);
    }

    XmlFile& xml_;
    const Properties& properties_;
    const LoadContext& context_;
    std::optional<ResourceId> objectGroup_;
    SourceMesh mesh_;
};

} // namespace

SourceMesh readMesh(XmlFile& xml, Element object, const Properties& properties, const LoadContext& context) {
    return MeshReader(xml, properties, context).read(object);
}

} // namespace sheaf::three_mf
