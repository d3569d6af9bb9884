#include "loaders/font/character_map.hpp"

namespace sheaf {
namespace {

constexpr int segmentsFormat = 4, groupsFormat = 12;

/// From the worst to the best.
enum class MapKind { Unusable, Symbols, BasicPlane, AllPlanes };

MapKind kindOfMap(int platform, int encoding, int format) {
    constexpr int unicode = 0, windows = 3;
    if (platform != unicode && platform != windows) return MapKind::Unusable;
    if (platform == windows && encoding == 0 && format == segmentsFormat) return MapKind::Symbols;
    if (platform == windows && encoding != 1 && encoding != 10) return MapKind::Unusable;
    return format == groupsFormat     ? MapKind::AllPlanes
           : format == segmentsFormat ? MapKind::BasicPlane
                                      : MapKind::Unusable;
}

/// Calls `add(character, glyph)`. The map has four lists, each with an entry for every run of characters.
template <class Add>
void readMapSegments(FontBytes map, const Add& add) {
    const std::size_t listBytes = map.from(6).u16();
    FontBytes lasts = map.from(14).take(listBytes), firsts = map.from(16 + listBytes);
    FontBytes shifts = firsts.from(listBytes), offsets = shifts.from(listBytes);
    while (!lasts.empty()) {
        // An offset counts from where it stands.
        const FontBytes here = offsets;
        const std::uint32_t first = firsts.u16(), last = lasts.u16(), shift = shifts.u16(), offset = offsets.u16();
        // The last run is only an end mark, whose offset is often wrong.
        for (std::uint32_t character = first; character <= last && character < 0xFFFF; ++character) {
            const std::uint32_t number = offset == 0 ? character : here.from(offset + 2 * (character - first)).u16();
            add(character, offset != 0 && number == 0 ? 0 : (number + shift) & 0xFFFF);
        }
    }
}

template <class Add>
void readMapGroups(FontBytes map, const Add& add) {
    map.take(12);
    for (std::uint32_t groups = map.u32(); groups > 0; --groups) {
        const std::uint32_t first = map.u32(), last = map.u32(), glyph = map.u32();
        if (last > 0x10FFFF) map.damaged("has characters beyond Unicode");
        for (std::uint32_t character = first; character <= last; ++character) add(character, glyph + character - first);
    }
}

} // namespace

CharacterMap readCharacterMap(FontBytes table, GlyphId glyphCount) {
    MapKind bestKind = MapKind::Unusable;
    FontBytes best, records = table.from(2);
    for (int count = records.u16(); count > 0; --count) {
        const int platform = records.u16(), encoding = records.u16();
        const FontBytes map = table.from(records.u32());
        const MapKind kind = kindOfMap(platform, encoding, map.from(0).u16());
        if (kind <= bestKind) continue;
        bestKind = kind;
        best = map;
    }
    if (bestKind == MapKind::Unusable)
        fail(ErrorCode::Unsupported,
             "the font does not say which glyphs are which Unicode characters; use a newer one");

    CharacterMap glyphs;
    FontEffort effort = FontEffort::forBytes(0, 0);
    const auto add = [&](char32_t character, GlyphId glyph) {
        effort.spend(1);
        if (glyph == 0 || glyph >= glyphCount) return;
        glyphs.emplace(character, glyph);
        // A font of symbols has them in a private range, and they are typed as letters.
        if (bestKind == MapKind::Symbols) glyphs.emplace(character & 0xFF, glyph);
    };
    if (bestKind == MapKind::AllPlanes)
        readMapGroups(best, add);
    else
        readMapSegments(best, add);
    return glyphs;
}

} // namespace sheaf
