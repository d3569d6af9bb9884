#include <sheaf/core/log.hpp>

#include <cstdio>

namespace sheaf {

void printWarning(std::string_view message) {
    std::fprintf(stderr, "sheaf: warning: %.*s\n", static_cast<int>(message.size()), message.data());
}

} // namespace sheaf
