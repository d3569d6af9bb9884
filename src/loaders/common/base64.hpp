#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace sheaf {

/// Takes both alphabets, and skips blanks and padding. None if `text` has any other character.
[[nodiscard]] std::optional<std::vector<std::byte>> decodeBase64(std::string_view text);

} // namespace sheaf
