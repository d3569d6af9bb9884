#pragma once

#include "resource/manager_state.hpp"

namespace sheaf {

/// Starts a load on the pool, or joins one of the same request. Joining takes no thread, so that many requests for one
/// file leave the pool free to decode it.
[[nodiscard]] PendingLoad startBackgroundLoad(const std::shared_ptr<ManagerState>& manager, ResourceType type,
                                              const std::filesystem::path& path, const LoadOptions& options);

} // namespace sheaf
