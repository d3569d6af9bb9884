#include "loaders/font/kerning.hpp"

#include <set>

namespace sheaf {
namespace {

std::uint32_t keyOfPair(GlyphId left, GlyphId right) {
    return left << 16 | right;
}

} // namespace

class FontKerning::PositionsReader {
public:
    explicit PositionsReader(FontBytes table) : table_(table), effort_(FontEffort::forBytes(table.size(), 16)) {}

    FontKerning read() {
        FontKerning kerning;
        const std::size_t featuresAt = table_.from(6).u16(), lookupsAt = table_.from(8).u16();
        if (featuresAt == 0 || lookupsAt == 0) return kerning;
        const FontBytes lookups = table_.from(lookupsAt);
        for (const int index : findLookups(table_.from(featuresAt))) {
            std::vector<Rule> rules = readLookup(lookups.from(lookups.from(2 + 2 * index).u16()));
            if (!rules.empty()) kerning.lookups_.push_back(std::move(rules));
        }
        return kerning;
    }

private:
    /// A count of things that are about to be read.
    std::size_t readCount(FontBytes& bytes) {
        const std::size_t count = bytes.u16();
        effort_.spend(1 + count);
        return count;
    }

    std::set<int> findLookups(FontBytes features) {
        std::set<int> indices;
        FontBytes records = features;
        for (std::size_t count = readCount(records); count > 0; --count) {
            const bool kerns = records.tag() == "kern";
            const std::size_t offset = records.u16();
            if (!kerns) continue;
            FontBytes feature = features.from(offset + 2);
            for (std::size_t lookups = readCount(feature); lookups > 0; --lookups) indices.insert(feature.u16());
        }
        return indices;
    }

    std::vector<Rule> readLookup(FontBytes lookup) {
        constexpr int pairAdjustment = 2, extension = 9;
        // Text is set by trying every rule for every pair.
        constexpr std::size_t mostRules = 4096;
        std::vector<Rule> rules;
        const int type = lookup.from(0).u16();
        FontBytes offsets = lookup.from(4);
        for (std::size_t count = readCount(offsets); count > 0; --count) {
            const FontBytes rule = lookup.from(offsets.u16());
            // An extension only points further than 16 bits reach.
            if ((type == extension ? rule.from(2).u16() : type) != pairAdjustment) continue;
            if (++ruleCount_ > mostRules)
                fail(ErrorCode::LimitExceeded, "the font has more than ", mostRules, " tables of kerning");
            rules.push_back(readRule(type == extension ? rule.from(rule.from(4).u32()) : rule));
        }
        return rules;
    }

    /// Each bit of the two formats stands for a number, of which only the left glyph's advance counts here.
    static std::int16_t readAmount(FontBytes& bytes, unsigned leftFormat, unsigned rightFormat) {
        constexpr unsigned advance = 4;
        const FontBytes numbers = bytes.take(2 * (std::popcount(leftFormat) + std::popcount(rightFormat)));
        if (!(leftFormat & advance)) return 0;
        return numbers.from(2 * std::popcount(leftFormat & (advance - 1))).i16();
    }

    Rule readRule(FontBytes start) {
        Rule rule;
        FontBytes bytes = start;
        const bool hasClasses = bytes.u16() == 2;
        const Runs covered = readCoverage(start.from(bytes.u16()));
        const unsigned leftFormat = bytes.u16(), rightFormat = bytes.u16();
        if (hasClasses) {
            rule.covered = covered;
            rule.leftClasses = readClasses(start, bytes.u16());
            rule.rightClasses = readClasses(start, bytes.u16());
            const std::size_t leftClassCount = bytes.u16();
            rule.rightClassCount = bytes.u16();
            effort_.spend(leftClassCount * rule.rightClassCount);
            rule.amounts.resize(leftClassCount * rule.rightClassCount);
            for (std::int16_t& amount : rule.amounts) amount = readAmount(bytes, leftFormat, rightFormat);
            return rule;
        }
        for (const Run& run : covered) {
            for (GlyphId left = run.first; left <= run.last; ++left) {
                FontBytes partners = start.from(bytes.from(2 + 2 * (run.value + left - run.first)).u16());
                for (std::size_t count = readCount(partners); count > 0; --count) {
                    const std::uint32_t key = keyOfPair(left, partners.u16());
                    rule.pairs.push_back({key, key, readAmount(partners, leftFormat, rightFormat)});
                }
            }
        }
        std::ranges::sort(rule.pairs, {}, &Run::last);
        return rule;
    }

    Runs readRuns(FontBytes bytes) {
        Runs runs(readCount(bytes));
        for (Run& run : runs) run = {bytes.u16(), bytes.u16(), bytes.u16()};
        std::ranges::sort(runs, {}, &Run::last);
        return runs;
    }

    /// A run's value is the place of its first glyph among all that are covered.
    Runs readCoverage(FontBytes bytes) {
        if (bytes.u16() == 2) return readRuns(bytes);
        Runs runs(readCount(bytes));
        for (int place = 0; Run & run : runs) {
            const GlyphId glyph = bytes.u16();
            run = {glyph, glyph, place++};
        }
        std::ranges::sort(runs, {}, &Run::last);
        return runs;
    }

    Runs readClasses(FontBytes rule, std::size_t offset) {
        if (offset == 0) return {};
        FontBytes bytes = rule.from(offset);
        if (bytes.u16() == 2) return readRuns(bytes);
        GlyphId glyph = bytes.u16();
        Runs runs(readCount(bytes));
        for (Run& run : runs) {
            run = {glyph, glyph, bytes.u16()};
            ++glyph;
        }
        return runs;
    }

    FontBytes table_;
    FontEffort effort_;
    std::size_t ruleCount_ = 0;
};

FontKerning FontKerning::fromPositions(FontBytes table) {
    return PositionsReader(table).read();
}

FontKerning FontKerning::fromPairs(FontBytes table) {
    // Apple's form of the table has another version.
    if (table.u16() != 0) return {};
    for (int count = table.u16(); count > 0; --count) {
        constexpr int plainPairsAcross = 1;
        if (table.from(4).u16() != plainPairsAcross) {
            table.take(table.from(2).u16());
            continue;
        }
        // Large fonts overflow the length of this part, so only the count is believed, as far as the bytes go.
        FontBytes pairs = table.from(14);
        Rule rule;
        rule.pairs.resize(std::min<std::size_t>(table.from(6).u16(), pairs.size() / 6));
        for (Run& pair : rule.pairs) {
            const std::uint32_t key = pairs.u32();
            pair = {key, key, pairs.i16()};
        }
        std::ranges::sort(rule.pairs, {}, &Run::last);
        FontKerning kerning;
        kerning.lookups_.push_back({rule});
        return kerning;
    }
    return {};
}

std::optional<int> FontKerning::valueIn(const Runs& runs, std::uint32_t key) {
    const auto run = std::ranges::lower_bound(runs, key, {}, &Run::last);
    return run != runs.end() && run->first <= key ? std::optional(run->value) : std::nullopt;
}

std::optional<int> FontKerning::Rule::find(GlyphId left, GlyphId right) const {
    if (amounts.empty()) return valueIn(pairs, keyOfPair(left, right));
    if (!valueIn(covered, left)) return std::nullopt;
    const std::size_t row = valueIn(leftClasses, left).value_or(0), column = valueIn(rightClasses, right).value_or(0);
    const std::size_t index = row * rightClassCount + column;
    return column < rightClassCount && index < amounts.size() ? amounts[index] : 0;
}

int FontKerning::between(GlyphId left, GlyphId right) const {
    // Each script may have a lookup of its own with the same pairs, so their amounts are not added up.
    for (const std::vector<Rule>& rules : lookups_) {
        std::optional<int> amount;
        for (auto rule = rules.begin(); rule != rules.end() && !amount; ++rule) amount = rule->find(left, right);
        if (amount.value_or(0) != 0) return *amount;
    }
    return 0;
}

} // namespace sheaf
