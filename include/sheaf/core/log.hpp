#pragma once

#include <sheaf/export.hpp>

#include <functional>
#include <string_view>

namespace sheaf {

/// Receives warnings: things that Sheaf worked around, such as a missing texture.
using WarningHandler = std::function<void(std::string_view message)>;

/// The default handler: one line on standard error.
SHEAF_API void printWarning(std::string_view message);

} // namespace sheaf
