#pragma once

#include "document.hpp"

namespace sheaf::cli {

/// Lays out everything beside the picture, and returns how many pixels that takes on the left and on the right.
/// `drawn` is of the last frame.
glm::ivec2 showPanels(Document& document, const Statistics& drawn);

/// The settings, in three sections. In picture_panel.cpp.
void showPicture(Document& document);
void showLight(Document& document);
void showLens(Document& document);

/// What makes the picture a technical drawing. In drawing_panel.cpp.
void showDrawing(Document& document);
void showSection(Document& document);
void showPoints(Document& document);
void showColorMap(Document& document);

/// How to select, and what was picked. In selection_panel.cpp.
void showSelection(Document& document);

/// The parameters of the selected part's material. In material_panel.cpp.
void showMaterial(Document& document);

} // namespace sheaf::cli
