#pragma once

#include "reply.hpp"

namespace sheaf::cad {

/// Writes the reply and ends the process at once. Of several threads, the first one wins.
[[noreturn]] void finishWith(Reply reply, std::FILE* output);

/// Starts a thread that ends the process when it has taken that much memory or processor time, or its parent has gone.
/// 0 is no limit. The kernel's limits would not do: OpenCASCADE takes a failed allocation for a bad face, and goes on.
void startWatchdog(std::uint64_t mostBytes, std::uint64_t mostSeconds, std::FILE* output);

} // namespace sheaf::cad
