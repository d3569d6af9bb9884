#pragma once

#include <sheaf/resource/text.hpp>

namespace sheaf {

/// Throws unless every number is in its range.
void validateTextStyle(const TextStyle& style);

} // namespace sheaf
