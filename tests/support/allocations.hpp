#pragma once

#include <cstddef>

namespace sheaf::test {

/// How many times this thread has called `operator new`.
[[nodiscard]] std::size_t allocationCount();

} // namespace sheaf::test
