#include "loaders/font/charstring.hpp"

#include <map>

namespace sheaf {
namespace {

/// The whole numbers that each key has. A number with a fraction, which no key that counts here has, is 0.
class CffDictionary {
public:
    enum Key { Glyphs = 17, Private = 18, LocalSubroutines = 19, Subfonts = cffEscape + 36, SubfontOfGlyph };

    CffDictionary(FontBytes bytes, FontEffort& effort) : bytes_(bytes) {
        effort.spend(bytes.size());
        std::vector<std::uint32_t> numbers;
        while (!bytes.empty()) {
            const int first = bytes.u8();
            if (first >= 28) {
                numbers.push_back(readOperand(first, bytes));
                continue;
            }
            entries_[first == 12 ? cffEscape + bytes.u8() : first] = numbers;
            numbers.clear();
        }
    }

    [[nodiscard]] bool has(Key key) const { return entries_.contains(key); }
    [[nodiscard]] std::uint32_t number(Key key, std::size_t index = 0) const {
        if (!has(key) || index >= entries_.at(key).size()) bytes_.damaged("lacks an entry that it needs");
        return entries_.at(key)[index];
    }

private:
    static std::uint32_t readOperand(int first, FontBytes& bytes) {
        if (first == 29) return bytes.u32();
        if (first != 30) return readCffInteger(first, bytes);
        // It has two digits in each byte, and the last is 15.
        while ((bytes.u8() & 15) != 15) continue;
        return 0;
    }

    FontBytes bytes_;
    std::map<int, std::vector<std::uint32_t>> entries_;
};

class CffOutlines final : public IGlyphOutlines {
public:
    CffOutlines(FontBytes table, float unit) : table_(table), unit_(unit) {
        FontEffort effort = FontEffort::forBytes(table.size(), 2);
        // After the header come the lists of names, of top dictionaries, of strings and of subroutines.
        FontBytes bytes = table.from(table.from(2).u8());
        std::array<CffIndex, 4> lists;
        for (CffIndex& list : lists) list = CffIndex::read(bytes);
        global_ = lists[3];
        const CffDictionary top(lists[1][0], effort);
        glyphs_ = listAt(top.number(CffDictionary::Glyphs));

        // A font with very many glyphs is made of several, each with subroutines of its own.
        if (!top.has(CffDictionary::Subfonts)) {
            locals_ = {subroutinesOf(top, effort)};
            subfontOfGlyph_.resize(glyphs_.size());
            return;
        }
        const CffIndex subfonts = listAt(top.number(CffDictionary::Subfonts));
        for (int i = 0; i < subfonts.size(); ++i) locals_.push_back(subroutinesOf({subfonts[i], effort}, effort));
        readSubfontOfGlyph(table.from(top.number(CffDictionary::SubfontOfGlyph)));
    }

    [[nodiscard]] GlyphShape decode(GlyphId glyph, FontEffort& effort) const override {
        const FontBytes code = glyphs_[static_cast<int>(glyph)];
        if (glyph >= subfontOfGlyph_.size() || subfontOfGlyph_[glyph] >= locals_.size())
            table_.damaged("has a glyph that is in no font");
        return runCharstring(code, {global_, locals_[subfontOfGlyph_[glyph]]}, unit_, effort);
    }

private:
    [[nodiscard]] CffIndex listAt(std::uint64_t offset) const {
        FontBytes bytes = table_.from(offset);
        return CffIndex::read(bytes);
    }

    [[nodiscard]] CffIndex subroutinesOf(const CffDictionary& font, FontEffort& effort) const {
        if (!font.has(CffDictionary::Private)) return {};
        const std::uint64_t size = font.number(CffDictionary::Private, 0),
                            start = font.number(CffDictionary::Private, 1);
        const CffDictionary own(table_.from(start).take(size), effort);
        if (!own.has(CffDictionary::LocalSubroutines)) return {};
        return listAt(start + own.number(CffDictionary::LocalSubroutines));
    }

    void readSubfontOfGlyph(FontBytes bytes) {
        if (bytes.u8() == 0) {
            for (int glyph = 0; glyph < glyphs_.size(); ++glyph) subfontOfGlyph_.push_back(bytes.u8());
            return;
        }
        // Each run of glyphs ends where the next starts, and the first starts at 0.
        const int runs = bytes.u16();
        bytes.take(2);
        for (int run = 0; run < runs; ++run) {
            const std::uint8_t subfont = bytes.u8();
            const std::size_t end = bytes.u16();
            if (end < subfontOfGlyph_.size()) bytes.damaged("is out of order");
            subfontOfGlyph_.resize(end, subfont);
        }
    }

    FontBytes table_;
    float unit_;
    CffIndex glyphs_, global_;
    std::vector<CffIndex> locals_;
    std::vector<std::uint8_t> subfontOfGlyph_;
};

} // namespace

std::unique_ptr<IGlyphOutlines> readCffOutlines(FontBytes table, float unit) {
    return std::make_unique<CffOutlines>(table, unit);
}

} // namespace sheaf
