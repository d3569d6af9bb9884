#pragma once

#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// From two to `most` numbers between `low` and `high`: the multiples of 1, 2 or 5 times a power of ten, or the two
/// ends where no such step fits.
[[nodiscard]] std::vector<double> roundNumbersWithin(double low, double high, int most);

/// Texts for two or more rising numbers, all in one form, with no more digits than their steps call for.
[[nodiscard]] std::vector<std::string> textsOfNumbers(std::span<const double> numbers);

} // namespace sheaf
