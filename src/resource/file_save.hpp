#pragma once

#include "resource/manager_state.hpp"

namespace sheaf {

/// Saves `resource` and everything that its loader saves beside it: all of the files, or none.
void saveFiles(ManagerState& manager, const IResource& resource, const std::filesystem::path& path,
               const SaveOptions& options);
/// The bytes of the one file that would be saved.
[[nodiscard]] std::vector<std::byte> encodeFile(ManagerState& manager, const IResource& resource,
                                                const std::filesystem::path& name, const SaveOptions& options);

} // namespace sheaf
