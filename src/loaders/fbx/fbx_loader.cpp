#include "loaders/fbx/fbx_loader.hpp"

#include "loaders/common/text_scanner.hpp"
#include "loaders/fbx/animations.hpp"
#include "loaders/fbx/detail_levels.hpp"
#include "loaders/fbx/meshes.hpp"
#include "loaders/fbx/optics.hpp"

namespace sheaf {
namespace fbx {
namespace {

/// Embedded images stay in `file`.
ImportedModel importFile(std::string_view file, LoadContext& context) {
    const Document document(file, context);
    const double metersPerUnit = unitOf(document);
    ImportedModel imported{.convention = {metersPerUnit, UpAxis::Y}};
    ModelData& model = imported.model;
    if (!document.creator().empty()) model.metadata["generator"] = document.creator();

    const NodeTree tree(document, model);
    const std::vector<MeshUse> meshes = addMeshes(document, tree, imported);
    addDetailLevels(document, tree, metersPerUnit, imported);
    addLightsAndCameras(document, tree, metersPerUnit, model);
    addAnimations(document, tree, meshes, model);
    transformRoots(model, {axesOf(document), glm::dvec3(0)});
    return imported;
}

class FbxLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".fbx" || isBinaryFbx(data.text()) || isTextFbx(data.text());
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        if (data.bytes.empty()) fail(ErrorCode::InvalidData, "is empty");
        const FileData decoded = fromUtf16(data);
        const std::string_view file = decoded.text();
        if (!isBinaryFbx(file) && !isTextFbx(file) &&
            (isBinary(file) || file.find("Objects:") == std::string_view::npos))
            return nullptr;
        return finishImport(importFile(file, context), context);
    }
};

} // namespace
} // namespace fbx

std::shared_ptr<const IResourceLoader> makeFbxLoader() {
    return std::make_shared<fbx::FbxLoader>();
}

} // namespace sheaf
