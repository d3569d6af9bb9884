#pragma once

#include "loaders/ply/ply_header.hpp"

#include <initializer_list>
#include <span>

namespace sheaf {

/// Reads the records of one element after another, from text or binary. Every number arrives as a double.
class PlyRecords {
public:
    /// A property's place in its element.
    using Column = std::optional<std::size_t>;

    PlyRecords(const PlyHeader& header, std::string_view file, TextScanner& scanner)
        : byteOrder_(header.byteOrder), scanner_(scanner), bytes_(file.substr(scanner.offset())) {}

    /// Throws if the rest of the file is too short for the element, so that its count is safe to reserve.
    void begin(const PlyElement& element);
    /// The first number, or else list, of the current element that has one of these names.
    [[nodiscard]] Column findNumber(std::initializer_list<std::string_view> names) const { return find(names, false); }
    [[nodiscard]] Column findList(std::initializer_list<std::string_view> names) const { return find(names, true); }

    [[nodiscard]] std::size_t bytesLeft() const { return byteOrder_ ? bytes_.size() : scanner_.remaining(); }

    /// Reads a record, or returns false after the element's last.
    bool next();
    [[nodiscard]] double number(Column column, double absent = 0) const { return column ? numbers_[*column] : absent; }
    [[nodiscard]] std::span<const double> list(Column column) const {
        return column ? lists_[*column] : std::span<const double>();
    }

    /// Throws `InvalidData` with the current record's name in front.
    template <class... Parts>
    [[noreturn]] void failHere(const Parts&... parts) const {
        fail(ErrorCode::InvalidData, nameToUtf8(element_->name), ' ', read_, " of ", element_->count, ": ", parts...);
    }

private:
    [[nodiscard]] Column find(std::initializer_list<std::string_view> names, bool isList) const;
    double read(PlyType type) { return byteOrder_ ? readBinary(type) : readText(); }
    double readBinary(PlyType type);
    double readText();
    void readList(const PlyProperty& property, std::vector<double>& list);

    std::optional<std::endian> byteOrder_;
    TextScanner& scanner_;
    std::string_view bytes_;
    const PlyElement* element_ = nullptr;
    std::uint64_t read_ = 0;
    std::vector<double> numbers_;
    std::vector<std::vector<double>> lists_;
};

} // namespace sheaf
