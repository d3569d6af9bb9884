#pragma once

#include <cstdint>

namespace sheaf {

/// How many forks lie between this process and the one that first asked. A fork copies memory but no other thread, so
/// whatever relies on threads notes this number, and is out of use where it differs.
[[nodiscard]] std::uint32_t forkCount();

} // namespace sheaf
