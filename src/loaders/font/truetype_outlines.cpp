#include "loaders/font/outlines.hpp"

#include <glm/mat2x2.hpp>

namespace sheaf {
namespace {

struct OutlinePoint {
    glm::vec2 place{0};
    bool isOnCurve = false, endsContour = false;
};
using OutlinePoints = std::vector<OutlinePoint>;

/// The bits of a point's flags. Those for Y are one higher than those for X.
struct PointFlag {
    static constexpr int onCurve = 1, shortX = 2, repeats = 8, sameOrPositiveX = 16;
};
/// The bits of the flags of a glyph that is part of another.
struct ComponentFlag {
    static constexpr int wideArguments = 1, hasOffset = 2, hasScale = 8, moreFollow = 0x20, hasTwoScales = 0x40,
                         hasMatrix = 0x80, scalesOffset = 0x800;
};

OutlinePoints readContours(FontBytes bytes, int contourCount, FontEffort& effort) {
    OutlinePoints points;
    for (int contour = 0; contour < contourCount; ++contour) {
        const std::size_t last = bytes.u16();
        if (last + 1 < points.size()) bytes.damaged("has contours that are out of order");
        effort.spend(1 + last + 1 - points.size());
        points.resize(last + 1);
        points.back().endsContour = true;
    }
    if (points.empty()) return points;
    bytes.take(bytes.u16()); // Hinting instructions.

    std::vector<std::uint8_t> flags;
    while (flags.size() < points.size()) {
        const std::uint8_t flag = bytes.u8();
        flags.insert(flags.end(), flag & PointFlag::repeats ? 1 + bytes.u8() : 1, flag);
    }
    for (int axis = 0; axis < 2; ++axis) {
        std::int64_t place = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const bool isSameOrPositive = flags[i] & PointFlag::sameOrPositiveX << axis;
            if (flags[i] & PointFlag::shortX << axis)
                place += isSameOrPositive ? bytes.u8() : -bytes.u8();
            else if (!isSameOrPositive)
                place += bytes.i16();
            points[i].place[axis] = static_cast<float>(place);
            points[i].isOnCurve = flags[i] & PointFlag::onCurve;
        }
    }
    return points;
}

int readComponentArgument(FontBytes& bytes, int flags) {
    const bool isSigned = flags & ComponentFlag::hasOffset;
    if (flags & ComponentFlag::wideArguments) return isSigned ? bytes.i16() : bytes.u16();
    return isSigned ? bytes.read<std::int8_t>() : bytes.u8();
}

glm::mat2 readComponentMatrix(FontBytes& bytes, int flags) {
    const auto next = [&] { return static_cast<float>(bytes.i16()) / 16384; };
    glm::mat2 matrix(1);
    if (flags & ComponentFlag::hasScale) {
        matrix *= next();
    } else if (flags & ComponentFlag::hasTwoScales) {
        for (int axis = 0; axis < 2; ++axis) matrix[axis][axis] = next();
    } else if (flags & ComponentFlag::hasMatrix) {
        for (int i = 0; i < 4; ++i) matrix[i / 2][i % 2] = next();
    }
    return matrix;
}

/// Between two control points, there is a point on the curve that the file leaves out.
void addContour(std::span<const OutlinePoint> contour, float unit, GlyphShape& shape) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
        const OutlinePoint& before = contour[(i + contour.size() - 1) % contour.size()];
        const OutlinePoint &point = contour[i], &after = contour[(i + 1) % contour.size()];
        const auto endTowards = [&](const OutlinePoint& other) {
            return (other.isOnCurve ? other.place : (point.place + other.place) / 2.f) * unit;
        };
        if (!point.isOnCurve)
            shape.curves.push_back({endTowards(before), point.place * unit, endTowards(after)});
        else if (after.isOnCurve)
            shape.addLine(point.place * unit, after.place * unit);
    }
}

class TrueTypeOutlines final : public IGlyphOutlines {
public:
    TrueTypeOutlines(FontBytes locations, bool hasLongLocations, FontBytes glyphs, float unit)
        : locations_(locations), glyphs_(glyphs), hasLongLocations_(hasLongLocations), unit_(unit) {}

    [[nodiscard]] GlyphShape decode(GlyphId glyph, FontEffort& effort) const override {
        const OutlinePoints points = pointsOf(glyph, 0, effort);
        GlyphShape shape;
        shape.curves.reserve(points.size());
        for (std::size_t first = 0, end = 1; end <= points.size(); ++end) {
            if (!points[end - 1].endsContour) continue;
            // A single point only marks a place.
            if (end - first > 1) addContour(std::span(points).subspan(first, end - first), unit_, shape);
            first = end;
        }
        return shape;
    }

private:
    [[nodiscard]] std::uint32_t locationOf(GlyphId glyph) const {
        return hasLongLocations_ ? locations_.from(4 * glyph).u32() : 2U * locations_.from(2 * glyph).u16();
    }

    [[nodiscard]] OutlinePoints pointsOf(GlyphId glyph, int depth, FontEffort& effort) const {
        constexpr int deepest = 16;
        if (depth > deepest) glyphs_.damaged("has a glyph that is made of itself");
        const std::uint32_t start = locationOf(glyph), end = locationOf(glyph + 1);
        if (end < start) locations_.damaged("is out of order");
        if (end == start) return {};
        FontBytes bytes = glyphs_.from(start).take(end - start);
        const int contourCount = bytes.i16();
        bytes.take(8); // Its box.
        return contourCount < 0 ? readComponents(bytes, depth, effort) : readContours(bytes, contourCount, effort);
    }

    [[nodiscard]] OutlinePoints readComponents(FontBytes bytes, int depth, FontEffort& effort) const {
        OutlinePoints points;
        for (int flags = ComponentFlag::moreFollow; flags & ComponentFlag::moreFollow;) {
            flags = bytes.u16();
            OutlinePoints part = pointsOf(bytes.u16(), depth + 1, effort);
            effort.spend(1 + part.size());
            const int first = readComponentArgument(bytes, flags), second = readComponentArgument(bytes, flags);
            const glm::mat2 matrix = readComponentMatrix(bytes, flags);
            for (OutlinePoint& point : part) point.place = matrix * point.place;

            glm::vec2 offset(first, second);
            if (!(flags & ComponentFlag::hasOffset)) {
                // The arguments are two points that are to meet.
                if (first >= std::ssize(points) || second >= std::ssize(part)) bytes.damaged("names a missing point");
                offset = points[first].place - part[second].place;
            } else if (flags & ComponentFlag::scalesOffset) {
                offset = matrix * offset;
            }
            for (OutlinePoint& point : part) point.place += offset;
            points.insert(points.end(), part.begin(), part.end());
        }
        return points;
    }

    FontBytes locations_, glyphs_;
    bool hasLongLocations_;
    float unit_;
};

} // namespace

std::unique_ptr<IGlyphOutlines> readTrueTypeOutlines(FontBytes locations, bool hasLongLocations, FontBytes glyphs,
                                                     float unit) {
    return std::make_unique<TrueTypeOutlines>(locations, hasLongLocations, glyphs, unit);
}

} // namespace sheaf
