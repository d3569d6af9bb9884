#pragma once

#include "loaders/common/expansion_budget.hpp"

#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

// Text and binary FBX spell the same tree: each record has a name, a list of values, and records inside it.
//
//     Model: 104, "Model::door", "Mesh" {
//         Version: 232
//     }
//
// Values stay in the file's bytes until they are asked for, since most never are.
namespace sheaf::fbx {

enum class Encoding { Text, LittleEndian, BigEndian };

[[nodiscard]] constexpr std::endian byteOrderOf(Encoding encoding) {
    return encoding == Encoding::BigEndian ? std::endian::big : std::endian::little;
}

/// One of a record's values. The fields that its kind lacks are zero or empty.
struct Value {
    enum class Kind {
        Missing,
        Number,
        Letter, ///< A flag or a mode. `integer` and `number` are its code.
        Text,   ///< Also raw bytes.
        Array,  ///< Binary only. `integer` is its type's letter, and `text` its header and data.
    };
    Kind kind = Kind::Missing;
    double number = 0;
    std::int64_t integer = 0;
    std::string_view text;
};

struct Record {
    std::string_view name;
    std::string_view valueBytes;
    Encoding encoding = Encoding::Text;
    std::vector<Record> children;

    /// False for what `child` returns in place of a missing record.
    [[nodiscard]] bool exists() const { return !name.empty(); }
    /// The first of that name, or an empty record.
    [[nodiscard]] const Record& child(std::string_view childName) const;
    [[nodiscard]] Value value(std::size_t index = 0) const;
    /// An array, or in FBX 6 the list of values, as `float`, `double`, `std::int32_t` or `std::int64_t`.
    template <class Number>
    [[nodiscard]] std::vector<Number> numbers(ExpansionBudget& budget) const;
};

/// Reads a record's values in turn.
class ValueReader {
public:
    explicit ValueReader(const Record& record) : rest_(record.valueBytes), encoding_(record.encoding) {}

    /// `Missing` after the last.
    Value next() { return encoding_ == Encoding::Text ? nextInText() : nextInBinary(); }
    void skip(std::size_t count) {
        for (; count > 0; --count) next();
    }

private:
    Value nextInText();
    Value nextInBinary();
    std::string_view take(std::size_t size);
    template <class Number>
    Value takeNumber();

    std::string_view rest_;
    Encoding encoding_;
};

/// `value` as a `To`. What a whole number cannot hold becomes its nearest value, and NaN becomes 0.
template <class To, class From>
[[nodiscard]] To convertNumber(From value) {
    using Range = std::numeric_limits<To>;
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
        if (value >= static_cast<From>(Range::max())) return Range::max();
        if (!(value > static_cast<From>(Range::min()))) return value < 0 ? Range::min() : 0;
    } else if constexpr (std::is_integral_v<To> && sizeof(From) > sizeof(To)) {
        value = std::clamp<From>(value, Range::min(), Range::max());
    }
    return static_cast<To>(value);
}

} // namespace sheaf::fbx
