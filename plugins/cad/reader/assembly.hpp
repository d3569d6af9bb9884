#pragma once

#include "reader/shapes.hpp"

#include <TDocStd_Document.hxx>

namespace sheaf::cad {

/// The length of the diagonal of the box around all shapes, in millimetres.
[[nodiscard]] double diagonalOf(const Handle(TDocStd_Document) & document);

/// Adds a node for each assembly and each placing of a part, and a shape for each part.
void describeAssembly(const Handle(TDocStd_Document) & document, const Fineness& fineness, Reply& reply);

} // namespace sheaf::cad
