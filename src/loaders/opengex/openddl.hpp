#pragma once

#include "core/text.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The Open Data Description Language, versions 1 to 3: the syntax of OpenGEX.
namespace sheaf::openddl {

/// The type of a list of data. Integers of every size are one.
enum class DataType { None, Bool, Integer, Half, Float, Double, String, Reference, Type, Base64 };

/// `key = value`. The value is a string's contents, or else the literal as written; a key alone is "true".
struct Property {
    std::string_view key;
    std::string value;
};

/// `Identifier $name (properties) { structures }`. The first list of data inside it counts as its own.
/// The methods throw errors that give the line.
struct Structure {
    std::string_view identifier;
    std::string_view name; ///< With its `$` or `%`, or empty.
    std::size_t line = 0;
    const Structure* parent = nullptr;
    std::vector<const Structure*> children;
    std::vector<Property> properties;

    DataType type = DataType::None;
    std::size_t width = 1; ///< Of each subarray.
    std::vector<double> numbers;
    std::vector<std::string> strings; ///< Or references, as written.

    /// The first child with that identifier, or null.
    [[nodiscard]] const Structure* find(std::string_view childIdentifier) const;
    [[nodiscard]] const Structure& require(std::string_view childIdentifier) const;
    [[nodiscard]] std::vector<const Structure*> all(std::string_view childIdentifier) const;

    [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
    [[nodiscard]] std::optional<double> number(std::string_view key, DataType literalType) const;
    /// A property that counts from 0, which is its default.
    [[nodiscard]] std::uint32_t index(std::string_view key) const;

    /// The data, which must be numbers: exactly `count`, if that is given.
    [[nodiscard]] std::span<const double> values(std::optional<std::size_t> count = {}) const;
    /// The data, which must be whole numbers from 0 to `largest`.
    [[nodiscard]] std::vector<std::uint32_t> indices(std::uint32_t largest) const;
    /// The data, which must be one string or one reference.
    [[nodiscard]] const std::string& string() const;

    /// Throws `InvalidData`, with the line, the identifier and a space before the words.
    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        fail(ErrorCode::InvalidData, "line ", line, ": ", identifier, ' ', parts...);
    }
};

/// A parsed file. The text must outlive it.
class Document {
public:
    /// Structures whose identifiers are not among `known` are checked for syntax and left out, with all inside them.
    Document(std::string_view text, std::span<const std::string_view> known, int maxDepth);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Its children are the top-level structures.
    [[nodiscard]] const Structure& root() const { return structures_.front(); }
    /// What `reference` names as seen from `from`; null for `null`. Throws if there is nothing of that name.
    [[nodiscard]] const Structure* resolve(const Structure& from, std::string_view reference) const;

private:
    friend class Parser;

    std::deque<Structure> structures_;
    /// By scope and name. The scope of a global name is null.
    std::map<std::pair<const Structure*, std::string_view>, const Structure*> names_;
};

} // namespace sheaf::openddl
