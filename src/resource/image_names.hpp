#pragma once

#include <string>
#include <vector>

namespace sheaf {

/// The names under which an image may have shipped after it was converted, the likeliest first: for `bark.psd` they
/// are `bark.png`, `bark.jpg` and so on, and then `bark.psd.png`. `name` itself is not among them.
[[nodiscard]] std::vector<std::string> convertedNames(const std::string& name);

} // namespace sheaf
