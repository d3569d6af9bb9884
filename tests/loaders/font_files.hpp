#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

// Tiny fonts of 1,000 units to the em. Their glyphs are: 0, blank; 1 for "H", a rectangle from (100, 0) to (500, 700);
// 2 for "I", something curved; and 3 for "J" and U+1F600, made of other parts.
namespace sheaf::test::font_files {

using Tables = std::map<std::string, std::string>;

/// Numbers of 16 bits.
inline std::string words(std::initializer_list<std::int64_t> numbers) {
    std::string text;
    for (const std::int64_t number : numbers) text += {static_cast<char>(number >> 8), static_cast<char>(number)};
    return text;
}
inline std::string longWord(std::size_t number) {
    return words({std::int64_t(number >> 16), std::int64_t(number)});
}
inline std::string octets(std::initializer_list<int> numbers) {
    std::string text;
    for (const int number : numbers) text += static_cast<char>(number);
    return text;
}

/// For a font that starts `start` bytes into its file.
inline std::string pack(const Tables& tables, std::size_t start = 0) {
    std::string header = (tables.contains("CFF ") ? "OTTO" : words({1, 0})) + words({std::ssize(tables), 0, 0, 0});
    std::string body;
    for (const auto& [tag, table] : tables) {
        header += tag + longWord(0) + longWord(start + 12 + 16 * tables.size() + body.size()) + longWord(table.size());
        body += table;
    }
    return header + body;
}

inline std::string collection(const Tables& first, const Tables& second) {
    const std::string one = pack(first, 20);
    return "ttcf" + words({1, 0, 0, 2, 0, 20}) + longWord(20 + one.size()) + one + pack(second, 20 + one.size());
}

/// All but the outlines. "H" is found by adding to it, and the next two in a list.
inline Tables commonTables() {
    const std::string segments =
        words({4, 44, 0, 6, 0, 0, 0, 'H', 'J', 0xFFFF, 0, 'H', 'I', 0xFFFF}) + words({1 - 'H', 0, 1, 0, 4, 0, 2, 3});
    return {{"head", std::string(18, 0) + words({1000}) + std::string(34, 0)},
            {"hhea", words({1, 0, 800, -200, 100}) + std::string(24, 0) + words({3})},
            {"maxp", words({1, 0, 4})},
            {"hmtx", words({0, 0, 600, 100, 450, 0, 0})},
            {"cmap", words({0, 1, 3, 1, 0, 12}) + segments},
            {"kern", words({0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, -50})}};
}

/// A `cmap` that goes beyond 16 bits.
inline std::string wideCharacterMap() {
    return words({0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2, 0, 'H', 0, 'J', 0, 1, 1, 0xF600, 1, 0xF600, 0, 3});
}

/// A `GPOS` with -70 between glyphs 1 and 2, and by classes -30 between 1 or 2 and 2 or 3.
inline std::string positionsTable() {
    const std::string features = words({1}) + "kern" + words({8, 0, 1, 0});
    const std::string pairs = words({1, 12, 5, 0, 1, 18, 1, 1, 1, 1, 2, 999, -70});
    const std::string classes = words({2, 24, 4, 0, 34, 44, 2, 2, 0, 0, 0, -30}) + words({2, 1, 1, 2, 0}) +
                                words({1, 1, 2, 1, 1}) + words({2, 1, 2, 3, 1});
    const std::string extensions = words({9, 0, 2, 10, 18, 1, 2, 0, 16, 1, 2, 0, 8 + std::ssize(pairs)});
    return words({1, 0, 0, 10, 24}) + features + words({1, 4}) + extensions + pairs + classes;
}

/// Glyph 2 has only control points, at the corners of a square of 400. Glyph 3 is `component` at half its size, moved
/// by (10, -20).
inline Tables trueType(int component = 1) {
    const std::string box = words({0, 0, 0, 0});
    const std::vector<std::string> glyphs{
        "", words({1}) + box + words({3, 0}) + octets({9, 3}) + words({100, 0, 400, 0, 0, 700, 0, -700}),
        words({1}) + box + words({3, 0}) + octets({0x30, 0x10, 0x20, 0x10}) + words({400, 400, -400}),
        words({-1}) + box + words({2 | 8, component}) + octets({10, -20}) + words({8192})};
    Tables tables = commonTables();
    tables["loca"] = words({0});
    for (const std::string& glyph : glyphs) {
        tables["glyf"] += glyph;
        tables["loca"] += words({std::ssize(tables["glyf"]) / 2});
    }
    return tables;
}

inline std::string cffList(const std::vector<std::string>& entries) {
    std::string offsets = words({1}), data;
    for (const std::string& entry : entries) {
        data += entry;
        offsets += words({1 + std::ssize(data)});
    }
    return words({std::ssize(entries)}) + octets({2}) + offsets + data;
}

/// Arguments, and then an operator. One from 1,200 on is the escape and the rest of that number.
inline std::string step(std::initializer_list<int> arguments, int command) {
    std::string code;
    for (const int number : arguments) code += octets({28}) + words({number});
    return code + (command >= 1200 ? octets({12, command - 1200}) : octets({command}));
}

/// Glyph 2 runs `curved`. Glyph 3 calls `subroutine`, as the font's own, through a global one.
inline Tables compact(const std::string& curved, const std::string& subroutine = step({100, 100, -100}, 6)) {
    const std::string end = step({}, 14), hints = step({600, 0, 700}, 18) + step({100, 400}, 19) + octets({0xC0});
    const std::string glyphs = cffList({end, hints + step({100}, 22) + step({400, 700, -400}, 6) + end, curved + end,
                                        step({0, 0}, 21) + step({-107}, 29) + end});
    const auto front = [&](int size) {
        const std::string top = step({size}, 17) + step({4, size + static_cast<int>(glyphs.size())}, 18);
        return octets({1, 0, 4, 2}) + cffList({"Tiny"}) + cffList({top}) + words({0}) +
               cffList({step({-107}, 10) + step({}, 11)});
    };
    Tables tables = commonTables();
    tables["CFF "] = front(static_cast<int>(front(0).size())) + glyphs + step({4}, 19) + cffList({subroutine});
    return tables;
}

} // namespace sheaf::test::font_files
