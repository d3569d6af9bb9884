#include "loaders/common/imported_model.hpp"

#include "loaders/common/udim.hpp"

namespace sheaf {

void giveMaterials(ImportedModel& imported, LoadContext& context) {
    splitByTextureTiles(imported, context);
    const std::vector<std::shared_ptr<Material>> materials = createMaterials(imported.materials, context);
    std::size_t next = 0;
    for (GeometryObject& geometry : imported.model.geometries)
        for (MeshPart& part : geometry.parts) part.material = materials.at(imported.partMaterials.at(next++));
}

std::shared_ptr<Model> finishImport(ImportedModel imported, LoadContext& context) {
    giveMaterials(imported, context);
    if (imported.model.geometries.empty()) context.warn("nothing that can be drawn was found");
    return context.finishModel(std::move(imported.model), imported.convention);
}

} // namespace sheaf
