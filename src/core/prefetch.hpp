#pragma once

namespace sheaf {

/// Starts fetching memory that is about to be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace sheaf
