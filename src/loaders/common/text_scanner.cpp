#include "loaders/common/text_scanner.hpp"

#include "core/unicode.hpp"
#include "loaders/common/byte_order.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace sheaf {
namespace {

bool isUtf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

} // namespace

bool TextScanner::hasWordAfterBackslash() {
    while (cursor_ != end_ && *cursor_ == '\\') {
        const char* after = std::find_if_not(cursor_ + 1, end_, isBlank);
        if (after != end_ && !isLineEnd(*after)) return true;
        nextLine();
        cursor_ = std::find_if_not(cursor_, end_, isBlank);
    }
    return cursor_ != end_ && !isLineEnd(*cursor_) && *cursor_ != '#';
}

bool TextScanner::acceptKeyword(std::string_view keyword) {
    const char* start = cursor_;
    if (equalIgnoringCase(word(), keyword)) return true;
    cursor_ = start;
    return false;
}

std::string_view TextScanner::restOfLine() {
    hasWord();
    const char* start = cursor_;
    const char* last = cursor_ = std::find_if(cursor_, end_, isLineEnd);
    while (last != start && isBlank(last[-1])) --last;
    return {start, last};
}

std::optional<double> TextScanner::tryUnusualNumber() {
    const char* start = cursor_;
    std::string spelling(word());
    if (spelling.find("1.#") != std::string::npos || (spelling.ends_with("1.") && accept('#'))) {
        while (!atWordEnd()) ++cursor_;
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (spelling.ends_with(',')) spelling.pop_back();
    std::ranges::replace(spelling, ',', '.');
    double value = 0;
    const char* last = spelling.data() + spelling.size();
    if (parseReal(spelling.data() + spelling.starts_with('+'), last, value) == last) return value;
    cursor_ = start;
    return {};
}

std::size_t TextScanner::lineNumber() const {
    return 1 + static_cast<std::size_t>(std::max(std::count(begin_, cursor_, '\n'), std::count(begin_, cursor_, '\r')));
}

void TextScanner::failExpecting(std::string_view expected) {
    const std::size_t start = offset();
    if (!skipToWord()) failHere("the file ends where ", expected, " should be; the download may be incomplete");
    rewindTo(start);
    if (!hasWord()) failHere("the line ends where ", expected, " should be");
    failHere("expected ", expected, " but found \"", nameToUtf8(restOfLine().substr(0, 40)), '"');
}

FileData fromUtf16(const FileData& file) {
    const std::string_view bytes = file.text();
    if (!isUtf16(bytes)) return file;
    const std::endian order = bytes[0] == '\xFF' ? std::endian::little : std::endian::big;
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) units += readNumber<char16_t>(&bytes[i], order);
    try {
        // The one conversion in the standard library that is neither deprecated nor tied to a locale.
        const auto text = std::make_shared<const std::u8string>(std::filesystem::path(units).u8string());
        return {std::as_bytes(std::span(*text)), text};
    } catch (const std::system_error&) {
        return file; // Binary data that only starts like UTF-16.
    }
}

bool isBinary(std::string_view file) {
    file = file.substr(0, file.find_last_not_of('\0') + 1); // Some exporters write their buffer's terminator too.
    return !isUtf16(file) && file.substr(0, 512).find('\0') != std::string_view::npos;
}

std::string_view unquoted(std::string_view name) {
    return name.size() >= 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2) : name;
}

std::string nameToUtf8(std::string_view name) {
    return toUtf8(name);
}

} // namespace sheaf
