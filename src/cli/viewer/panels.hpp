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

/// The parameters of the selected part's material. In material_panel.cpp.
void showMaterial(Document& document);

} // namespace sheaf::cli
