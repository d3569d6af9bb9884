#pragma once

#include <sheaf/export.hpp>

#include <cstddef>
#include <functional>

namespace sheaf {

/// Calls `body(i)` for every `i` below `count`, on as many threads as there are cores, and returns when all are done.
/// It starts threads, so it suits work of a millisecond or more. If calls throw, that of the lowest `i` is rethrown.
SHEAF_API void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

} // namespace sheaf
