#include "resource/file_names.hpp"

#include "core/hash.hpp"
#include "core/percent_encoding.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

WrittenPath split(std::string_view name) {
    const auto isSlash = [&](std::size_t at) { return at < name.size() && (name[at] == '/' || name[at] == '\\'); };
    WrittenPath path{.isRemote = isSlash(0) && isSlash(1)};
    if (isSlash(0)) path.root = "/";
    if (name.size() >= 2 && name[1] == ':') {
        path.root = {name[0], ':', '/'};
        name.remove_prefix(2);
    }
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        if (part == ".." && !path.parts.empty() && path.parts.back() != "..")
            path.parts.pop_back();
        else if (!part.empty() && part != ".")
            path.parts.emplace_back(part);
        name.remove_prefix(std::min(part.size() + 1, name.size()));
    }
    return path;
}

std::string tidy(std::string_view name) {
    constexpr std::string_view wrapping = " \t\r\n\"'";
    name.remove_prefix(std::min(name.find_first_not_of(wrapping), name.size()));
    name = name.substr(0, name.find_last_not_of(wrapping) + 1);
    if (name.starts_with("file://")) name.remove_prefix(name.find(':', 5) == 9 ? 8 : 7); // file:///C:/ or file:///
    return decodePercents(name);
}

/// Takes one character from UTF-8 text. A byte that starts none is read as Latin-1.
char32_t takeCharacter(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    const bool isSequence = length >= 2 && length <= 4 && length <= text.size() &&
                            std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xC0) == 0x80; });
    char32_t character = isSequence ? first & (0x7FU >> length) : first;
    for (std::size_t i = 1; isSequence && i < length; ++i) character = character << 6 | (text[i] & 0x3FU);
    text.remove_prefix(isSequence ? length : 1);
    return character;
}

char32_t lowerCase(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (within(U'A', U'Z') || (within(U'À', U'Þ') && c != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я'))
        return c + 32;
    if (within(U'Ѐ', U'Џ')) return c + 80;
    if (within(U'Ā', U'ķ') || within(U'Ŋ', U'ŷ')) return c | 1;
    if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return c + (c & 1);
    return c;
}

/// The one character for a lower-case letter and a combining accent, or 0.
char32_t compose(char32_t letter, char32_t accent) {
    struct Accent {
        char32_t mark;
        std::u32string_view plain, accented;
    };
    static constexpr Accent accents[] = {
        {0x300, U"aeiou", U"àèìòù"}, {0x301, U"aeiouy", U"áéíóúý"}, {0x302, U"aeiou", U"âêîôû"},
        {0x303, U"ano", U"ãñõ"},     {0x308, U"aeiouy", U"äëïöüÿ"}, {0x30A, U"a", U"å"},
        {0x327, U"c", U"ç"}};
    const auto* found = std::ranges::find(accents, accent, &Accent::mark);
    if (found == std::end(accents)) return 0;
    const std::size_t at = found->plain.find(letter);
    return at == std::u32string_view::npos ? 0 : found->accented[at];
}

} // namespace

std::vector<WrittenPath> readingsOf(std::string_view name) {
    name = name.substr(0, name.find('\0'));
    std::vector readings{split(name)};
    if (const std::string tidied = tidy(name); tidied != name) readings.push_back(split(tidied));
    std::erase_if(readings, [](const WrittenPath& path) { return path.parts.empty(); });
    return readings;
}

bool canBeWritten(std::string_view path) {
    while (!path.empty()) {
        const std::size_t before = path.size();
        const char32_t character = takeCharacter(path);
        if (character == U'\\' || (character >= 0x80 && before - path.size() == 1)) return false;
    }
    return true;
}

std::u32string foldName(std::string_view name) {
    std::u32string folded;
    while (!name.empty()) {
        const char32_t character = lowerCase(takeCharacter(name));
        if (const char32_t composed = folded.empty() ? 0 : compose(folded.back(), character))
            folded.back() = composed;
        else
            folded += character;
    }
    return folded;
}

std::string digestOfName(std::string_view name) {
    std::uint64_t hash = name.size();
    for (const char c : name) hash = mixHash(hash, static_cast<unsigned char>(c));
    return concat(std::hex, hash);
}

} // namespace sheaf
