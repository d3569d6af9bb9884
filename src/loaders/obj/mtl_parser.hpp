#pragma once

#include "loaders/common/source_material.hpp"

#include <filesystem>
#include <string_view>
#include <vector>

namespace sheaf {

/// The materials of the MTL file at `path`, in order. A statement that cannot be read is skipped with a warning.
[[nodiscard]] std::vector<SourceMaterial> parseMtl(std::string_view text, const std::filesystem::path& path,
                                                   LoadContext& context);

} // namespace sheaf
