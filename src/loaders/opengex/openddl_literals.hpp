#pragma once

#include "loaders/opengex/openddl.hpp"

namespace sheaf::openddl {

/// The type that a keyword such as `float` or `u16` names, or `None`.
[[nodiscard]] DataType parseDataType(std::string_view word);

/// The value of a boolean, integer or floating-point literal, or nothing if it is not one of that type.
/// For the floating-point types, hexadecimal, octal and binary digits give the bits of the number.
[[nodiscard]] std::optional<double> parseNumber(std::string_view literal, DataType type);

/// Appends what stands between a pair of quotes, with its escapes replaced. A backslash that starts none stays.
void appendUnescaped(std::string_view quoted, std::string& out);

/// Turns control characters back into their escapes, for a Windows path whose writer did not double its backslashes.
[[nodiscard]] std::string restoreBackslashes(std::string_view path);

} // namespace sheaf::openddl
