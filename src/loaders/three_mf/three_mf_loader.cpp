#include "loaders/three_mf/three_mf_loader.hpp"

#include "core/paths.hpp"
#include "loaders/three_mf/build.hpp"
#include "loaders/three_mf/materials.hpp"
#include "loaders/zip/zip_loader.hpp"

namespace sheaf {
namespace three_mf {
namespace {

std::shared_ptr<Model> loadPackage(const Package& package, PartIndex root, LoadContext& context) {
    ModelParts parts = readModelParts(package, root, context);
    loadTextures(parts, package, context);
    const SlicerProject project = SlicerProject::read(package, context);
    ModelData model = assembleBuild(parts, root, project, package, context);
    if (model.geometries.empty()) {
        if (package.hasGcode())
            fail(ErrorCode::Unsupported, "it holds a slicer's G-code and no model; save the project instead");
        fail(ErrorCode::InvalidData, "its build places no triangles; the export may have been empty");
    }
    const double unit = parts.at(root).metersPerUnit.value_or(millimeter);
    return context.finishModel(std::move(model), {unit, UpAxis::Z});
}

class Loader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        if (extension == ".3mf") return true;
        // An archive lists its files at its end.
        const std::string_view text = data.text();
        const std::string_view end = text.substr(text.size() - std::min<std::size_t>(text.size(), 65536));
        return startsLikeZip(data) && end.find(".model") != std::string_view::npos;
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        if (!startsLikeZip(data)) return nullptr;
        const Package package(data, context.limits());
        if (const std::optional<PartIndex> root = package.findRootModel()) return loadPackage(package, *root, context);
        if (lowerExtension(context.path()) != ".3mf") return nullptr;
        fail(ErrorCode::InvalidData, "the package has no 3D/3dmodel.model, and _rels/.rels names no other model");
    }
};

} // namespace
} // namespace three_mf

std::shared_ptr<const IResourceLoader> makeThreeMfLoader() {
    return std::make_shared<three_mf::Loader>();
}

} // namespace sheaf
