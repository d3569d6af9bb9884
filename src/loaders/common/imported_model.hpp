#pragma once

#include "loaders/common/source_material.hpp"

namespace sheaf {

/// A model whose materials are yet to be made. It is plain data, so another process can make it.
struct ImportedModel {
    ModelData model;
    std::vector<SourceMaterial> materials;
    /// For each part of each geometry in turn, a position in `materials`.
    std::vector<std::uint32_t> partMaterials;
    Convention convention;
};

/// Reads its images, and gives its parts their materials. Afterwards `materials` have only the maps that could be read.
void giveMaterials(ImportedModel& imported, LoadContext& context);

/// Gives it its materials, and finishes it.
[[nodiscard]] std::shared_ptr<Model> finishImport(ImportedModel imported, LoadContext& context);

} // namespace sheaf
