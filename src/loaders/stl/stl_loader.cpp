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

ModelData buildModel(std::vector<StlSolid> solids, LoadContext& context) {
    std::erase_if(solids, [](const StlSolid& solid) { return solid.mesh.indices.empty(); });
    if (solids.empty()) fail(ErrorCode::InvalidData, "has no facets; the export may have been empty");
    // Only a binary file has colours, and it has one solid.
    SourceMaterial source = SourceMaterial::plain(!solids.front().mesh.colors.empty());
    if (solids.front().color) source.color = solids.front().color;
    const auto material = createMaterials({&source, 1}, context).front();

    ModelData model;
    for (StlSolid& solid : solids) {
        dropNonFinite(solid.mesh, context);
        weld(solid.mesh);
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
