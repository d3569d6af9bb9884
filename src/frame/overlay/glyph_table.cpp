#include "frame/overlay/glyph_table.hpp"

#include "core/text.hpp"

#include <array>

namespace sheaf {
namespace {

using GlyphCurve = GlyphShape::Curve;

/// As in the shader.
constexpr std::size_t curvesInAGroup = 4, entriesInAGroup = 1 + 2 * curvesInAGroup;
/// 16 MB, which every device can hold twice.
constexpr std::size_t mostGlyphEntriesKept = 1 << 20;

/// Cuts `curve` where it turns back in X or in Y.
void addWithoutTurns(const GlyphCurve& curve, std::vector<GlyphCurve>& pieces) {
    const glm::vec2 start = curve.control - curve.from, bend = curve.to - curve.control - start;
    std::array<float, 3> cuts{1, 1, 1};
    for (int axis = 0; axis < 2; ++axis)
        if (bend[axis] != 0) cuts[axis] = -start[axis] / bend[axis];
    std::ranges::sort(cuts);

    // A turn that is nearer than this to an end moves the curve by nothing that shows.
    constexpr float least = 1e-3f;
    float done = 0;
    glm::vec2 from = curve.from;
    for (float cut : cuts) {
        if (cut > 1 - least) cut = 1;
        if (cut < done + least) continue;
        const glm::vec2 to = cut == 1 ? curve.to : curve.from + cut * (2.f * start + cut * bend);
        const glm::vec2 control = from + (cut - done) * (start + done * bend);
        pieces.push_back({from, glm::clamp(control, glm::min(from, to), glm::max(from, to)), to});
        from = to;
        done = cut;
    }
}

glm::vec4 boxAroundCurves(std::span<const GlyphCurve> curves) {
    glm::vec2 low = curves[0].from, high = low;
    for (const GlyphCurve& curve : curves) {
        low = glm::min(low, glm::min(curve.from, curve.to));
        high = glm::max(high, glm::max(curve.from, curve.to));
    }
    return {low, high};
}

void validateGlyphShape(const GlyphShape& shape) {
    if (shape.curves.size() > GlyphShape::mostCurves)
        fail(ErrorCode::LimitExceeded, "a glyph can have at most ", GlyphShape::mostCurves, " curves");
    const auto isFinite = [](const GlyphCurve& curve) {
        return std::isfinite(glm::length(curve.from) + glm::length(curve.control) + glm::length(curve.to));
    };
    if (!std::ranges::all_of(shape.curves, isFinite) || !std::isfinite(shape.penRadius) || shape.penRadius < 0)
        fail(ErrorCode::InvalidArgument, "a glyph needs finite curves, and a pen whose radius is not negative");
}

} // namespace

void GlyphTable::makeRoom() {
    const bool hasLostFont = std::ranges::any_of(fonts_, [](const auto& font) { return font.first.expired(); });
    if (!hasLostFont && used_ <= mostGlyphEntriesKept) return;
    fonts_.clear();
    used_ = 0;
    table_.trim(0);
}

GlyphTable::Glyph GlyphTable::add(const GlyphShape& shape) {
    validateGlyphShape(shape);
    std::vector<GlyphCurve> pieces;
    for (const GlyphCurve& curve : shape.curves) addWithoutTurns(curve, pieces);
    if (pieces.empty()) return {};

    const std::size_t first = used_;
    for (std::span<const GlyphCurve> rest = pieces; !rest.empty(); used_ += entriesInAGroup) {
        const std::span<const GlyphCurve> group = rest.first(std::min(rest.size(), curvesInAGroup));
        rest = rest.subspan(group.size());
        const std::span<glm::vec4> entries = table_.edit(used_, entriesInAGroup);
        entries[0] = boxAroundCurves(group);
        for (std::size_t i = 0; i < group.size(); ++i) {
            entries[1 + 2 * i] = {group[i].from, group[i].to};
            entries[2 + 2 * i] = {group[i].control, group.size() - 1 - i, 0};
        }
    }
    return {first, used_, boxAroundCurves(pieces), shape.penRadius};
}

} // namespace sheaf
