#include <sheaf/core/error.hpp>

namespace sheaf {

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

// Defined here so that a shared library and its users agree on one type to catch.
Error::~Error() = default;

} // namespace sheaf
