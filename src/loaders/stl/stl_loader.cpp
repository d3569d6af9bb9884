#include "loaders/stl/stl_loader.hpp"

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/source_material.hpp"
#include "loaders/common/text_scanner.hpp"
#include "loaders/stl/stl_parser.hpp"

#include <sheaf/geometry/processing.hpp>

namespace sheaf {
namespace {

std::string_view rawBytes(const FileData& data) {
    return {reinterpret_cast<const char*>(data.bytes.data()), data.bytes.size()};
}

/// Gives each facet's vertices its normal. Returns false if some position is not finite.
bool addFacetNormals(MeshData& mesh) {
    bool isFinite = true;
    mesh.normals.resize(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corners = std::span(mesh.indices).subspan(i, 3);
        const glm::dvec3 first = mesh.positions[corners[0]];
        const glm::dvec3 area =
            glm::cross(glm::dvec3(mesh.positions[corners[1]]) - first, glm::dvec3(mesh.positions[corners[2]]) - first);
        const double length = glm::length(area);
        isFinite &= std::isfinite(length);
        const glm::vec3 normal = length > 0 ? area * (1 / length) : glm::dvec3(0, 1, 0);
        for (const std::uint32_t corner : corners) mesh.normals[corner] = normal;
    }
    return isFinite;
}

ModelData buildModel(std::vector<StlSolid> solids, LoadContext& context) {
    std::erase_if(solids, [](const StlSolid& solid) { return solid.mesh.indices.empty(); });
    if (solids.empty()) fail(ErrorCode::InvalidData, "has no facets; the export may have been empty");
    // Only a binary file has colours, and it has one solid.
    SourceMaterial source = SourceMaterial::plain(!solids.front().mesh.colors.empty());
    if (solids.front().color) source.color = solids.front().color;
    const auto material = createMaterials({&source, 1}, context).front();

    ModelData model;
    for (StlSolid& solid : solids) {
        const bool smooth = context.options().smoothStl;
        if (smooth || !addFacetNormals(solid.mesh)) dropNonFinite(solid.mesh, context);
        if (smooth) weld(solid.mesh);
        addGeometryNode(model, solid.name, solid.origin, {{std::make_shared<Mesh>(std::move(solid.mesh)), material}});
    }
    return model;
}

class StlLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".stl" || hasBinaryStlSize(rawBytes(data)) || isTextStl(data.text());
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const std::string_view file = rawBytes(data);
        const bool isText = !file.empty() && !hasBinaryStlSize(file) && !isBinary(file);
        const FileData text = isText ? fromUtf16(data) : data;
        std::vector<StlSolid> solids;
        if (!isText)
            solids.push_back(parseBinaryStl(file, context));
        else
            solids = parseTextStl(text.text(), context);
        if (solids.empty() && !isTextStl(text.text())) return nullptr;
        return context.finishModel(buildModel(std::move(solids), context));
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeStlLoader() {
    return std::make_shared<StlLoader>();
}

} // namespace sheaf
