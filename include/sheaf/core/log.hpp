#pragma once

#include <sheaf/export.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace sheaf {

/// Receives warnings: things that Sheaf worked around, such as a missing texture.
using WarningHandler = std::function<void(std::string_view message)>;

/// `text` with its control characters written out, so that names from files cannot steer a terminal. Each line after
/// the first is indented, so that none can pass for a message of its own.
[[nodiscard]] SHEAF_API std::string printable(std::string_view text);

/// The default handler: one line on standard error.
SHEAF_API void printWarning(std::string_view message);

} // namespace sheaf
