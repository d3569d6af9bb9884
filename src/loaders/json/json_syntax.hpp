#pragma once

#include <sheaf/resource/load_options.hpp>

#include <string>
#include <string_view>

// What the slower of the two parsers is kept for: it forgives more, and tells the line and column of a mistake.
namespace sheaf {

/// Takes UTF-8 JSON as people write it, with a byte-order mark, comments or repeated keys, of which the last counts.
/// Returns it with none of those, with no blanks, and with its keys in order.
[[nodiscard]] std::string tidyJson(std::string_view text, const Limits& limits);

/// `text` with each integer that may not fit 64 bits written as a real number, which the faster parser takes.
[[nodiscard]] std::string withWideIntegersAsReals(std::string_view text);

/// Throws what `tidyJson` would, also for a comment, and keeps nothing.
void checkJsonSyntax(std::string_view text, const Limits& limits);

} // namespace sheaf
