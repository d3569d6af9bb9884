#pragma once

#include <sheaf/resource/file_source.hpp>

#include "core/real_numbers.hpp"
#include "core/text.hpp"

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sheaf {

/// Reads words and numbers from lines that end in LF, CRLF or CR. Only `nextLine` and `skipToWord` leave a line.
class TextScanner {
public:
    enum class Syntax {
        Plain,
        Wavefront, ///< `#` starts a comment, and a backslash before a line's end continues the line.
    };

    explicit TextScanner(std::string_view text, Syntax syntax = Syntax::Plain)
        : begin_(text.data()), cursor_(begin_), end_(begin_ + text.size()), syntax_(syntax) {}

    [[nodiscard]] bool atEnd() const { return cursor_ == end_; }
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(cursor_ - begin_); }
    [[nodiscard]] std::size_t remaining() const { return static_cast<std::size_t>(end_ - cursor_); }
    void rewindTo(std::size_t offset) { cursor_ = begin_ + offset; }

    /// Skips blanks, and says whether this line has another word.
    bool hasWord() {
        while (cursor_ != end_ && isBlank(*cursor_)) ++cursor_;
        if (cursor_ == end_ || isLineEnd(*cursor_)) return false;
        if (syntax_ == Syntax::Plain) return true;
        return *cursor_ == '\\' ? hasWordAfterBackslash() : *cursor_ != '#';
    }
    /// Skips blanks and line ends, and says whether the text has another word.
    bool skipToWord() {
        while (!hasWord() && !atEnd()) nextLine();
        return !atEnd();
    }
    void nextLine() {
        while (cursor_ != end_ && !isLineEnd(*cursor_)) ++cursor_;
        accept('\r');
        accept('\n');
    }
    /// Steps over the very next character if it is `expected`.
    bool accept(char expected) {
        const bool found = cursor_ != end_ && *cursor_ == expected;
        cursor_ += found;
        return found;
    }

    /// Empty at the end of the line.
    std::string_view word() {
        if (!hasWord()) return {};
        const char* start = cursor_;
        while (!atWordEnd()) ++cursor_;
        return {start, cursor_};
    }
    /// Reads the next word if it is `keyword`, in any letter case.
    bool acceptKeyword(std::string_view keyword);
    /// Without the blanks around it. Names may hold a `#`, so this knows no comments.
    std::string_view restOfLine();

    /// Reads the next word if it is a number. Takes `+1`, a decimal comma, and the `1.#QNAN` of old Windows programs.
    std::optional<double> tryNumber() {
        if (!hasWord()) return {};
        const char* start = cursor_;
        double value = 0;
        cursor_ = parseReal(start, end_, value);
        if (cursor_ && atWordEnd() && !accept('#')) return value;
        cursor_ = start;
        return tryUnusualNumber();
    }
    double number() {
        if (const auto value = tryNumber()) return *value;
        failExpecting("a number");
    }
    /// Reads the digits at the cursor, which need not be a whole word.
    std::optional<std::int64_t> tryDigits() {
        accept('+');
        std::int64_t value = 0;
        const auto [next, error] = std::from_chars(cursor_, end_, value);
        if (error != std::errc()) return {};
        cursor_ = next;
        return value;
    }
    [[nodiscard]] bool atWordEnd() const {
        return cursor_ == end_ || static_cast<unsigned char>(*cursor_) <= ' ' ||
               (syntax_ == Syntax::Wavefront && (*cursor_ == '#' || *cursor_ == '\\'));
    }

    /// Counts from 1. Takes time in proportion to the offset.
    [[nodiscard]] std::size_t lineNumber() const;
    /// Throws `InvalidData` with the line's number in front.
    template <class... Parts>
    [[noreturn]] void failHere(const Parts&... parts) const {
        fail(ErrorCode::InvalidData, "line ", lineNumber(), ": ", parts...);
    }
    /// Throws, saying what stands at the cursor in place of `expected`.
    [[noreturn]] void failExpecting(std::string_view expected);

private:
    static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
    static bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' ' && !isLineEnd(c); }
    bool hasWordAfterBackslash();
    std::optional<double> tryUnusualNumber();

    const char *begin_, *cursor_, *end_;
    Syntax syntax_;
};

/// `file` as it is or, if it starts with UTF-16's byte-order mark, converted to UTF-8.
[[nodiscard]] FileData fromUtf16(const FileData& file);

/// Whether the start of `file` has bytes that no text has. UTF-16 with a byte-order mark counts as text.
[[nodiscard]] bool isBinary(std::string_view file);

/// `name` without the double quotes around it, if it has them.
[[nodiscard]] std::string_view unquoted(std::string_view name);

/// `name` as it is if it is UTF-8, and otherwise converted from Latin-1, in which older programs wrote names.
[[nodiscard]] std::string nameToUtf8(std::string_view name);

} // namespace sheaf
