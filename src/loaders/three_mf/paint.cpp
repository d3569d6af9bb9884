#include "loaders/three_mf/paint.hpp"

#include <charconv>

// The code is a tree in hexadecimal digits, read from the last to the first. A digit's low two bits say how many sides
// of the triangle are halved. With none, its high bits are the filament, and 3 means that further digits add to that.
// Otherwise they say which corner is `a` below, and the pieces follow, from the last one here to the first.
//
//     one side: a b bc | bc c a
//     two:      a ab ca | ab b ca | b c ca
//     three:    a ab ca | ab b bc | bc c ca | ab bc ca
namespace sheaf::three_mf {
namespace {

using PieceCorners = std::array<glm::vec3, 3>;

std::optional<unsigned> takeDigit(std::string_view& code) {
    unsigned digit = 0;
    if (code.empty() || std::from_chars(&code.back(), &code.back() + 1, digit, 16).ec != std::errc()) return {};
    code.remove_suffix(1);
    return digit;
}

std::optional<Filament> takeFilament(std::string_view& code, Filament filament) {
    for (bool goesOn = filament == 3; goesOn;) {
        const std::optional<unsigned> digit = takeDigit(code);
        if (!digit) return {};
        filament += *digit;
        goesOn = digit == 15U;
    }
    return filament;
}

void pushPieces(const PieceCorners& whole, unsigned halvedSides, unsigned first, std::vector<PieceCorners>& stack) {
    const glm::vec3 a = whole[first % 3], b = whole[(first + 1) % 3], c = whole[(first + 2) % 3];
    const glm::vec3 ab = (a + b) / 2.0f, bc = (b + c) / 2.0f, ca = (c + a) / 2.0f;
    if (halvedSides == 1) stack.insert(stack.end(), {{a, b, bc}, {bc, c, a}});
    if (halvedSides == 2) stack.insert(stack.end(), {{a, ab, ca}, {ab, b, ca}, {b, c, ca}});
    if (halvedSides == 3) stack.insert(stack.end(), {{a, ab, ca}, {ab, b, bc}, {bc, c, ca}, {ab, bc, ca}});
}

} // namespace

std::vector<PaintedPiece> decodePaint(std::string_view code) {
    std::vector<PaintedPiece> pieces;
    std::vector<PieceCorners> undecided{{glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}};
    while (!undecided.empty()) {
        const PieceCorners corners = undecided.back();
        undecided.pop_back();
        const std::optional<unsigned> digit = takeDigit(code);
        if (!digit) return {};
        if (const unsigned halvedSides = *digit & 3; halvedSides > 0)
            pushPieces(corners, halvedSides, *digit >> 2, undecided);
        else if (const std::optional<Filament> filament = takeFilament(code, *digit >> 2))
            pieces.push_back({corners, *filament});
        else
            return {};
    }
    return pieces;
}

} // namespace sheaf::three_mf
