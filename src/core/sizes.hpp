#pragma once

#include "core/text.hpp"

#include <cstdint>
#include <utility>

namespace sheaf {

/// A count or an offset from a file, as one in memory. Where addresses have 32 bits, as on the web, it may not fit.
[[nodiscard]] inline std::size_t toSize(std::uint64_t count) {
    if (!std::in_range<std::size_t>(count))
        fail(ErrorCode::LimitExceeded, "a size of ", count, " is more than a 32-bit program can hold");
    return static_cast<std::size_t>(count);
}

} // namespace sheaf
