#include "loaders/font_files.hpp"
#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <sheaf/resource/text.hpp>

#include <random>

namespace sheaf::test::font_files {
namespace {

struct FontFixture : ResourceFixture {
    std::shared_ptr<Font> load(const Tables& tables) { return fromText<Font>(pack(tables), "tiny.ttf"); }
};

/// Exact, for closed outlines.
double areaOfGlyph(const GlyphShape& shape) {
    const auto cross = [](const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; };
    double area = 0;
    for (const auto& [from, control, to] : shape.curves)
        area += cross(from, to) / 2 + cross(control - from, to - from) / 3;
    return std::abs(area);
}

TEST_CASE_METHOD(FontFixture, "TrueType and CFF fonts give their metrics, characters and kerning") {
    const auto font = load(GENERATE(trueType(), compact("")));
    CHECK(font->metrics().lineHeight == Approx(1.1));
    CHECK(font->metrics().capitalHeight == Approx(0.7));
    CHECK(font->glyphFor('H') == 1);
    CHECK(font->glyphFor('J') == 3);
    CHECK(font->glyphFor('K') == 0);
    CHECK(font->advance(1) == Approx(0.6));
    CHECK(font->advance(3) == Approx(0.45));
    CHECK(font->kerning(1, 2) == Approx(-0.05));
    CHECK(font->kerning(2, 1) == 0);
    CHECK(areaOfGlyph(font->shape(1)) == Approx(0.28));
    CHECK(font->shape(1).curves[0].from == Near(glm::vec2(0.1, 0)));
    CHECK(measureText("HI", {.size = 100, .font = font}) == Near(glm::vec2(100, 110), 1e-3));

    // Its own glyph for what is missing is blank.
    CHECK(!font->shape(0).curves.empty());
    CHECK(font->advance(0) > 0);
}

TEST_CASE_METHOD(FontFixture, "TrueType glyphs have implied points and components") {
    const auto font = load(trueType());
    // Each corner of the square loses a 24th of it.
    CHECK(areaOfGlyph(font->shape(2)) == Approx(0.16 * 5 / 6));
    CHECK(areaOfGlyph(font->shape(3)) == Approx(0.07));
    CHECK(font->shape(3).curves[0].from == Near(glm::vec2(0.06, -0.02)));
}

TEST_CASE_METHOD(FontFixture, "Each CFF operator draws what the plain ones would") {
    const auto [code, plain] = GENERATE(table<std::string, std::string>({
        {step({10, 20, 30}, 7), step({0, 10, 20, 0, 0, 30}, 5)},
        {step({1, 2, 3, 4, 5, 6, 7, 8}, 24), step({1, 2, 3, 4, 5, 6}, 8) + step({7, 8}, 5)},
        {step({1, 2, 3, 4, 5, 6, 7, 8}, 25), step({1, 2}, 5) + step({3, 4, 5, 6, 7, 8}, 8)},
        {step({1, 2, 3, 4, 5, 6, 7, 8, 9}, 26), step({1, 2, 3, 4, 0, 5, 0, 6, 7, 8, 0, 9}, 8)},
        {step({1, 2, 3, 4, 5}, 27), step({2, 1, 3, 4, 5, 0}, 8)},
        {step({1, 2, 3, 4, 5}, 30), step({0, 1, 2, 3, 4, 5}, 8)},
        {step({1, 2, 3, 4, 5, 6, 7, 8}, 31), step({1, 0, 2, 3, 0, 4, 0, 5, 6, 7, 8, 0}, 8)},
        {step({1, 2, 3, 4, 5, 6, 7}, 1234), step({1, 0, 2, 3, 4, 0, 5, 0, 6, -3, 7, 0}, 8)},
        {step({1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1, 50}, 1235), step({1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1}, 8)},
        {step({1, 2, 3, 4, 5, 6, 7, 8, 9}, 1236), step({1, 2, 3, 4, 5, 0, 6, 0, 7, 8, 9, -14}, 8)},
        {step({9, 1, 9, 2, 9, 3, 9, 4, 9, 5, 7}, 1237), step({9, 1, 9, 2, 9, 3, 9, 4, 9, 5, 7, -15}, 8)},
    }));
    const GlyphShape got = load(compact(code))->shape(2), expected = load(compact(plain))->shape(2);
    REQUIRE(got.curves.size() == expected.curves.size());
    for (std::size_t i = 0; i < got.curves.size(); ++i) {
        CHECK(got.curves[i].control == Near(expected.curves[i].control, 1e-6));
        CHECK(got.curves[i].to == Near(expected.curves[i].to, 1e-6));
    }
}

TEST_CASE_METHOD(FontFixture, "CFF glyphs have cubic curves and subroutines") {
    // Under a cubic whose control points are the corners of a square lie three fifths of it.
    const auto font = load(compact(step({0, 500, 500, 0, 0, -500}, 8)));
    CHECK(areaOfGlyph(font->shape(2)) == Approx(0.15).margin(2e-4));
    CHECK(areaOfGlyph(font->shape(3)) == Approx(0.01));
}

TEST_CASE_METHOD(FontFixture, "Newer tables of kerning and characters win") {
    Tables tables = trueType();
    tables["GPOS"] = positionsTable();
    tables["cmap"] = wideCharacterMap();
    const auto font = load(tables);
    CHECK(font->kerning(1, 2) == Approx(-0.07));
    CHECK(font->kerning(1, 3) == Approx(-0.03));
    CHECK(font->kerning(2, 2) == Approx(-0.03));
    CHECK(font->kerning(2, 1) == 0);
    CHECK(font->kerning(3, 2) == 0);
    CHECK(font->glyphFor('I') == 2);
    CHECK(font->glyphFor(U'\U0001F600') == 3);
}

TEST_CASE_METHOD(FontFixture, "A collection gives the font that entry names") {
    const std::string file = collection(trueType(), compact(""));
    const auto loadEntry = [&](const char* entry) {
        return resources.loadFromMemory<Font>(file, "a.ttc", {.entry = entry});
    };
    CHECK(areaOfGlyph(loadEntry("")->shape(3)) == Approx(0.07));
    CHECK(areaOfGlyph(loadEntry("1")->shape(3)) == Approx(0.01));
    checkError([&] { return loadEntry("2"); }, ErrorCode::NotFound, {"below 2"});
    checkError([&] { return loadEntry("bold"); }, ErrorCode::NotFound, {"bold"});
}

TEST_CASE_METHOD(FontFixture, "Fonts that cannot be used say why") {
    checkError([&] { return fromText<Font>("Some other kind of file", "a.ttf"); }, ErrorCode::InvalidData,
               {"a.ttf", "not a TrueType"});
    checkError([&] { return fromText<Font>("wOF2 and more", "a.woff2"); }, ErrorCode::Unsupported, {"web font"});
    checkError([&] { return load(commonTables()); }, ErrorCode::Unsupported, {"outlines"});
    checkError([&] { return load(trueType(3)); }, ErrorCode::InvalidData, {"made of itself"});
    checkError([&] { return load(compact("", step({-107}, 10))); }, ErrorCode::InvalidData, {"calls itself"});
    checkError([&] { return load(compact(step({1}, 5))); }, ErrorCode::InvalidData, {"too few"});

    const auto repeated = [](const std::string& code, int times) {
        std::string all;
        while (times-- > 0) all += code;
        return all;
    };
    checkError([&] { return load(compact(repeated(step({1}, 6), 4097))); }, ErrorCode::LimitExceeded, {"4096"});
    checkError([&] { return load(compact(repeated(step({-107}, 10), 600), repeated(step({}, 1), 600))); },
               ErrorCode::LimitExceeded, {"repeats"});
}

TEST_CASE_METHOD(FontFixture, "A font that is cut is refused, and one that is damaged is refused or works") {
    Tables tables = GENERATE(trueType(), compact(step({0, 500, 500, 0, 0, -500}, 8)));
    tables["GPOS"] = positionsTable();
    const std::string file = pack(tables);
    for (std::size_t size = 1; size < file.size(); size += 7)
        checkError([&] { return fromText<Font>(file.substr(0, size), "cut.ttf"); }, ErrorCode::InvalidData,
                   {"incomplete"});

    std::mt19937 random(1);
    int refused = 0;
    constexpr int rounds = 400;
    for (int round = 0; round < rounds; ++round) {
        std::string damaged = file;
        for (int i = 0; i < 2; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
        std::shared_ptr<Font> font;
        try {
            font = fromText<Font>(damaged, "damaged.ttf");
        } catch (const Error&) {
            ++refused;
            continue;
        }
        CHECK(std::isfinite(measureText("HIJKJIH", {.font = font}).x));
        for (const char32_t character : U"HIJ")
            CHECK(std::isfinite(areaOfGlyph(font->shape(font->glyphFor(character)))));
    }
    CHECK(refused > 0);
    CHECK(refused < rounds);
}

} // namespace
} // namespace sheaf::test::font_files
