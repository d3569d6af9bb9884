#include "loaders/common/imported_model.hpp"

namespace sheaf {

std::shared_ptr<Model> finishImport(ImportedModel imported, LoadContext& context) {
    const std::vector<std::shared_ptr<Material>> materials = createMaterials(imported.materials, context);
    std::size_t next = 0;
    for (GeometryObject& geometry : imported.model.geometries)
        for (MeshPart& part : geometry.parts) part.material = materials.at(imported.partMaterials.at(next++));
    if (imported.model.geometries.empty()) context.warn("nothing that can be drawn was found");
    return context.finishModel(std::move(imported.model), imported.convention);
}

} // namespace sheaf
