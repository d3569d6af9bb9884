#include "support/block_font.hpp"
#include "support/test.hpp"

#include <sheaf/resource/label.hpp>

#include <random>

namespace sheaf::test {
namespace {

std::vector<GlyphId> builtinGlyphsOf(std::string_view text) {
    std::vector<PlacedGlyph> placed;
    layOutText(text, {}, placed);
    std::vector<GlyphId> ids(placed.size());
    std::ranges::transform(placed, ids.begin(), &PlacedGlyph::glyph);
    return ids;
}

TEST_CASE("Text is measured with its kerning, lines, tabs and boldness") {
    TextStyle style{.size = 10, .font = std::make_shared<BlockFont>()};
    CHECK(measureText("", style) == glm::vec2(0, 10));
    CHECK(measureText("VA", style) == glm::vec2(20, 10));
    CHECK(measureText("AV", style) == glm::vec2(17.5, 10));
    CHECK(measureText("A\r\nVVV\n", style) == glm::vec2(30, 30));
    CHECK(measureText("A\tV\t\tx", style) == glm::vec2(70, 10));
    style.lineSpacing = 1.5;
    style.boldness = 0.25;
    CHECK(measureText("xx\nx", style) == glm::vec2(25, 25));
}

TEST_CASE("An anchor places a text's box, and aligns its lines") {
    const auto [anchor, low, secondLine] = GENERATE(table<TextAnchor, glm::vec2, glm::vec2>({
        {TextAnchor::TopLeft, {0, -2}, {0, -2}},
        {TextAnchor::Center, {-1.5, -1}, {-0.5, -1}},
        {TextAnchor::BottomRight, {-3, 0}, {-1, 0}},
        {TextAnchor::Baseline, {-1.5, -1}, {-0.5, -1}},
    }));
    std::vector<PlacedGlyph> glyphs(1);
    const TextBox box = layOutText("abc\nd", {.anchor = anchor, .font = std::make_shared<BlockFont>()}, glyphs);
    CHECK(box.low == low);
    CHECK(box.high == low + glm::vec2(3, 2));
    REQUIRE(glyphs.size() == 5);
    CHECK(glyphs[0].origin == glm::vec2(0));
    CHECK(glyphs[4].origin == secondLine);
}

TEST_CASE("Bytes that are not UTF-8 become U+FFFD, and the text goes on") {
    const GlyphId bad = Font::builtin()->glyphFor(U'\uFFFD'), x = Font::builtin()->glyphFor('x');
    CHECK(bad != 0);
    CHECK(builtinGlyphsOf("\xFFx") == std::vector{bad, x});
    CHECK(builtinGlyphsOf("x\xE2\x82") == std::vector{x, bad, bad});
    CHECK(builtinGlyphsOf("\xC0\xAFx") == std::vector{bad, bad, x});
    CHECK(builtinGlyphsOf("\xED\xA0\x80") == std::vector{bad, bad, bad});
    // A byte-order mark takes no room, and a character that the font lacks is the box.
    CHECK(builtinGlyphsOf("\xEF\xBB\xBFx\xE6\xBC\xA2") == std::vector<GlyphId>{x, 0});

    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        std::string noise(random() % 12, 0);
        for (char& byte : noise) byte = static_cast<char>(random());
        CHECK(builtinGlyphsOf(noise + 'x').back() == x);
    }
}

TEST_CASE("The built-in font has Latin-1, technical signs, and digits of one width") {
    const Font& font = *Font::builtin();
    std::u32string wanted = U"\u2013\u2014\u2190\u2191\u2192\u2193\u2300\u20AC\u2264\u03A9\u0161\u0142\u0151";
    for (char32_t character = '!'; character <= 0xFF; ++character)
        if (character < 0x7F || (character > 0xA0 && character != 0xAD)) wanted += character;
    for (const char32_t character : wanted) {
        CAPTURE(static_cast<int>(character));
        const GlyphId glyph = font.glyphFor(character);
        CHECK(glyph != 0);
        CHECK(!font.shape(glyph).curves.empty());
        CHECK(font.advance(glyph) > 0.15f);
    }
    CHECK(!font.shape(0).curves.empty());
    CHECK(measureText("1111111111").x == Approx(measureText("0123456789").x));
    CHECK(measureText("AV").x < measureText("A").x + measureText("V").x - 1);
    CHECK(measureText("\u00C4V").x == measureText("AV").x);
}

TEST_CASE("Fonts fall back on others") {
    const auto font = Font::firstOf({std::make_shared<BlockFont>(), Font::builtin()});
    const TextStyle style{.size = 1, .font = font};
    CHECK(measureText("AV", style) == glm::vec2(1.75, 1));
    CHECK(measureText("x\u00B5", style).x == Approx(1 + measureText("\u00B5", {.size = 1}).x));
    CHECK(font->shape(font->glyphFor('x')).penRadius == 0);
    CHECK(font->shape(font->glyphFor(U'\u00B5')).penRadius > 0);
    CHECK(font->glyphFor(U'\u6F22') == 0);
    checkError([] { return Font::firstOf({}); }, ErrorCode::InvalidArgument);
    checkError([] { return Font::firstOf({Font::builtin(), nullptr}); }, ErrorCode::InvalidArgument, {"null"});
}

TEST_CASE("A label follows its text, and refuses a bad style without changing") {
    const auto label = Label::flat("ab", 2, {.font = std::make_shared<BlockFont>()});
    const double width = label->bounds().size().x;
    const std::uint64_t revision = label->revision();
    label->setText("abcde");
    CHECK(label->box().high == glm::vec2(2.5, 0.5));
    CHECK(label->bounds().size().x == Approx(width + 6));
    CHECK(label->revision() > revision);

    checkError([&] { label->setStyle({.size = NAN}); }, ErrorCode::InvalidArgument, {"size"});
    checkError([&] { label->setStyle({.halo = {.width = 2}}); }, ErrorCode::InvalidArgument, {"halo.width", "0 to 1"});
    checkError([&] { label->setStyle({.anchor = TextAnchor{12}}); }, ErrorCode::InvalidArgument, {"anchor"});
    checkError([&] { label->setPin({.offset = {INFINITY, 0}}); }, ErrorCode::InvalidArgument, {"offset"});
    CHECK(label->style().size == 2);
    CHECK(label->glyphs().size() == 5);
}

} // namespace
} // namespace sheaf::test
