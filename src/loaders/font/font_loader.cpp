#include "loaders/font/font_loader.hpp"

#include "loaders/font/character_map.hpp"
#include "loaders/font/kerning.hpp"
#include "loaders/font/outlines.hpp"

#include <charconv>
#include <map>

namespace sheaf {
namespace {

/// The four bytes that a font starts with.
bool isFontSignature(std::string_view tag) {
    return tag == std::string_view("\0\1\0\0", 4) || tag == "true" || tag == "OTTO";
}

/// Where the tables of one font lie in a file.
class FontTables {
public:
    /// `entry` chooses among the fonts of a collection.
    FontTables(FontBytes file, const std::string& entry) : file_(file) {
        FontBytes header = file.from(findFont(file, entry));
        const std::string_view signature = header.tag();
        if (signature.starts_with("wOF"))
            fail(ErrorCode::Unsupported, "this is a compressed web font; convert it to a .ttf or .otf file");
        if (!isFontSignature(signature)) fail(ErrorCode::InvalidData, "this is not a TrueType or OpenType font");
        const int count = header.u16();
        header.take(6);
        for (int i = 0; i < count; ++i) {
            const std::string_view tag = header.tag();
            header.take(4); // A checksum, which many good fonts have wrong.
            const std::uint64_t start = header.u32(), size = header.u32();
            if (start + size > file.size())
                fail(ErrorCode::InvalidData, "a table of the font needs ", start + size, " bytes but the file has ",
                     file.size(), "; the download may be incomplete");
            places_[tag] = {start, size};
        }
    }

    [[nodiscard]] bool has(std::string_view tag) const { return places_.contains(tag); }
    [[nodiscard]] FontBytes operator[](std::string_view tag) const {
        if (!has(tag)) fail(ErrorCode::InvalidData, "the font has no \"", tag, "\" table; the file is damaged");
        const auto [start, size] = places_.at(tag);
        return file_.from(start).take(size).named(tag);
    }

private:
    static std::uint32_t findFont(FontBytes file, const std::string& entry) {
        const bool isCollection = file.tag() == "ttcf";
        const std::uint32_t count = isCollection ? file.from(4).u32() : 1;
        std::uint64_t index = 0;
        const char* end = entry.data() + entry.size();
        const auto parsed = std::from_chars(entry.data(), end, index);
        if ((!entry.empty() && (parsed.ec != std::errc() || parsed.ptr != end)) || index >= count)
            fail(ErrorCode::NotFound, "the file has no font \"", entry, "\"; give LoadOptions::entry a number below ",
                 count);
        return isCollection ? file.from(8 + 4 * index).u32() : 0;
    }

    FontBytes file_;
    std::map<std::string_view, std::pair<std::uint64_t, std::uint64_t>> places_;
};

/// It keeps the file, which is far smaller than the curves of all its glyphs.
class OpenTypeFont final : public Font {
public:
    OpenTypeFont(std::span<const std::byte> file, const LoadContext& context) : file_(file.begin(), file.end()) {
        const FontTables tables({file_, "header"}, context.options().entry);
        const int unitsInAnEm = tables["head"].from(18).u16();
        if (unitsInAnEm < 16) tables["head"].damaged("gives an em no size");
        unit_ = 1 / static_cast<float>(unitsInAnEm);

        readAdvances(tables);
        readOutlines(tables);
        checkEveryGlyph(context);
        glyphs_ = readCharacterMap(tables["cmap"], static_cast<GlyphId>(advances_.size()));
        if (tables.has("GPOS")) kerning_ = FontKerning::fromPositions(tables["GPOS"]);
        if (tables.has("kern") && kerning_.empty()) kerning_ = FontKerning::fromPairs(tables["kern"]);
        readMetrics(tables);
    }
    OpenTypeFont(const OpenTypeFont&) = delete;

    [[nodiscard]] FontMetrics metrics() const override { return metrics_; }

    [[nodiscard]] GlyphId glyphFor(char32_t character) const override {
        const auto found = glyphs_.find(character);
        return found == glyphs_.end() ? 0 : found->second;
    }

    [[nodiscard]] float advance(GlyphId glyph) const override {
        return glyph == 0 && lacksBox_ ? builtin()->advance(0) : static_cast<float>(advances_.at(glyph)) * unit_;
    }

    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return static_cast<float>(kerning_.between(left, right)) * unit_;
    }

    [[nodiscard]] GlyphShape shape(GlyphId glyph) const override {
        FontEffort effort = FontEffort::forGlyph();
        return glyph == 0 && lacksBox_ ? builtin()->shape(0) : outlines_->decode(glyph, effort);
    }

private:
    void readAdvances(const FontTables& tables) {
        const std::size_t glyphCount = tables["maxp"].from(4).u16(), listed = tables["hhea"].from(34).u16();
        if (glyphCount == 0 || listed == 0) fail(ErrorCode::InvalidData, "the font has no glyphs");
        // Those that are not listed are as wide as the last that is.
        const FontBytes list = tables["hmtx"];
        for (std::size_t glyph = 0; glyph < glyphCount; ++glyph)
            advances_.push_back(list.from(4 * std::min(glyph, listed - 1)).u16());
    }

    void readOutlines(const FontTables& tables) {
        if (tables.has("glyf"))
            outlines_ = readTrueTypeOutlines(tables["loca"], tables["head"].from(50).u16() != 0, tables["glyf"], unit_);
        else if (tables.has("CFF "))
            outlines_ = readCffOutlines(tables["CFF "].named("CFF"), unit_);
        else
            fail(ErrorCode::Unsupported, "the font has neither TrueType nor CFF outlines; Sheaf reads no bitmap fonts, "
                                         "and variable ones only as .ttf");
    }

    /// So that damage is an error now, and not in the middle of some later frame.
    void checkEveryGlyph(const LoadContext& context) {
        FontEffort all = FontEffort::forBytes(file_.size(), 64);
        for (GlyphId glyph = 0; glyph < advances_.size(); ++glyph) {
            if (glyph % 1024 == 0) context.stopIfCancelled();
            FontEffort effort = FontEffort::forGlyph();
            const std::size_t curves = outlines_->decode(glyph, effort).curves.size();
            all.spend(effort.spent());
            if (curves > GlyphShape::mostCurves)
                fail(ErrorCode::LimitExceeded, "glyph ", glyph, " has ", curves, " curves; a glyph can have at most ",
                     GlyphShape::mostCurves);
            if (glyph == 0) lacksBox_ = curves == 0;
        }
    }

    void readMetrics(const FontTables& tables) {
        FontBytes heights = tables["hhea"].from(4);
        const int ascent = heights.i16(), descent = heights.i16(), gap = heights.i16();
        if (ascent - descent + gap > 0) metrics_.lineHeight = static_cast<float>(ascent - descent + gap) * unit_;

        // Many fonts do not state it.
        float top = 0;
        if (const GlyphId capital = glyphFor('H'); capital != 0)
            for (const GlyphShape::Curve& curve : shape(capital).curves) top = std::max(top, curve.from.y);
        if (top > 0) metrics_.capitalHeight = top;
    }

    std::vector<std::byte> file_;
    /// In ems.
    float unit_ = 0;
    FontMetrics metrics_;
    std::vector<std::uint16_t> advances_;
    std::unique_ptr<IGlyphOutlines> outlines_;
    CharacterMap glyphs_;
    FontKerning kerning_;
    /// Whether its glyph for missing characters is blank.
    bool lacksBox_ = false;
};

class FontLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Font); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        const std::string_view signature = data.text().substr(0, 4);
        return isFontSignature(signature) || signature == "ttcf" || signature.starts_with("wOF") ||
               extension == ".ttf" || extension == ".otf" || extension == ".ttc" || extension == ".otc";
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        return std::make_shared<OpenTypeFont>(data.bytes, context);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeFontLoader() {
    return std::make_shared<FontLoader>();
}

} // namespace sheaf
