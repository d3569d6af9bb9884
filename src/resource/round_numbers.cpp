#include "resource/round_numbers.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace sheaf {
namespace {

/// The power of ten of a number's first digit.
int leadingPowerOf(double number) {
    return static_cast<int>(std::floor(std::log10(number) + 1e-9));
}

/// Dividing gives 0.3 where multiplying by 0.1 would not.
double timesPowerOfTen(double number, int power) {
    return power < 0 ? number / std::pow(10.0, -power) : number * std::pow(10.0, power);
}

/// The power of ten of the last digit that is needed: that which gives all numbers exactly, or else each to a tenth of
/// a step or better.
int lastPowerFor(std::span<const double> numbers) {
    const double step = numbers[1] - numbers[0];
    const int finest = leadingPowerOf(step) - 2;
    for (int power = finest + 2; power >= finest; --power) {
        const auto isWhole = [&](double number) {
            const double digits = timesPowerOfTen(number, -power);
            return std::abs(digits - std::round(digits)) < 1e-3;
        };
        if (std::ranges::all_of(numbers, isWhole)) return power;
    }
    return finest + 1;
}

} // namespace

std::vector<double> roundNumbersWithin(double low, double high, int most) {
    // A range that was a float's may miss a round number by this share of a step.
    constexpr double slack = 1e-5;
    for (int power = leadingPowerOf((high - low) / most);; ++power) {
        for (const double digit : {1.0, 2.0, 5.0}) {
            const double step = timesPowerOfTen(digit, power), first = std::ceil(low / step - slack);
            const auto count = static_cast<int>(std::floor(high / step + slack) - first) + 1;
            if (count > most) continue;
            if (count < 2) return {low, high};
            std::vector<double> numbers(count);
            for (int i = 0; i < count; ++i) numbers[i] = timesPowerOfTen((first + i) * digit, power);
            return numbers;
        }
    }
}

std::vector<std::string> textsOfNumbers(std::span<const double> numbers) {
    const int leading = leadingPowerOf(std::max(-numbers.front(), numbers.back())), last = lastPowerFor(numbers);
    // Many zeros are hard to count, so very large and very small numbers share an exponent.
    const int exponent = leading >= 6 || leading <= -4 ? leading : 0;
    std::vector<std::string> texts;
    for (const double number : numbers) {
        const int decimals = std::max(exponent - last, 0);
        const double digits = std::round(timesPowerOfTen(number, decimals - exponent));
        // Adding zero takes the sign off -0.
        const std::string text =
            concat(std::fixed, std::setprecision(decimals), timesPowerOfTen(digits, -decimals) + 0.0);
        texts.push_back(exponent == 0 ? text : digits == 0 ? "0" : concat(text, 'e', exponent));
    }
    return texts;
}

} // namespace sheaf
