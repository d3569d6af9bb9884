#pragma once

#include "loaders/three_mf/model_part.hpp"

namespace sheaf::three_mf {

/// The `<mesh>` of an `<object>`, with every index checked. Empty if it has none.
[[nodiscard]] SourceMesh readMesh(XmlFile& xml, Element object, const Properties& properties,
                                  const LoadContext& context);

} // namespace sheaf::three_mf
