#include "scene/framing/piece.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// The part of Subject that tells strays from the model. It sorts primitives into shells around the model's middle,
// each twice as wide as the last, and looks for outer shells that hold next to nothing.
namespace sheaf {
namespace {

/// With strays this many shells further out, the model is at most an eighth as wide as the picture.
constexpr int shellsToBeADot = 4;
/// The largest share of the primitives, or of their area, that is tiny.
constexpr double tinyShare = 0.02;
/// Strays could not be seen if they were framed. This is the most area, over their squared distance, that they have.
/// A floor or a sky has few triangles too, but far more.
constexpr double unseenArea = 0.01;

/// A ball that holds most of the points.
struct Core {
    glm::dvec3 center;
    double radius;

    /// 0 is the ball itself.
    [[nodiscard]] int shellOf(const glm::dvec3& point) const {
        const double distance = glm::distance(point, center);
        return distance <= radius ? 0 : std::clamp(std::ilogb(distance / radius), 0, shellCount - 2) + 1;
    }
    static constexpr int shellCount = 64;
};

/// From about a thousand of them.
Core findCore(std::span<const Subject::Piece> pieces) {
    std::size_t total = 0, next = 0;
    for (const Subject::Piece& piece : pieces) total += piece.shape->points.size();
    std::vector<glm::dvec3> samples;
    for (const Subject::Piece& piece : pieces) {
        for (; next < piece.shape->points.size(); next += total / 1000 + 1)
            samples.push_back(piece.world.apply(piece.shape->points[next]));
        next -= piece.shape->points.size();
    }

    const auto quantile = [&](double share, const auto& measure) {
        const auto place = samples.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(samples.size()));
        std::ranges::nth_element(samples, place, {}, measure);
        return measure(*place);
    };
    glm::dvec3 center;
    for (int axis = 0; axis < 3; ++axis)
        center[axis] = quantile(0.5, [&](const glm::dvec3& point) { return point[axis]; });
    return {center, quantile(2.0 / 3, [&](const glm::dvec3& point) { return glm::distance(point, center); })};
}

struct Amount {
    std::size_t primitives = 0;
    double area = 0;

    void add(const Amount& other) {
        primitives += other.primitives;
        area += other.area;
    }
};
using Shells = std::array<Amount, Core::shellCount>;

/// A primitive is in the shell of its furthest corner.
Shells fillShells(std::span<const Subject::Piece> pieces, const Core& core) {
    Shells shells{};
    for (const Subject::Piece& piece : pieces) {
        const std::span<const glm::vec3> positions = piece.shape->positions();
        const std::span<const std::uint32_t> indices = piece.shape->part.indices();
        const std::uint32_t corners = cornerCount(piece.shape->part.mesh->data().primitive);
        for (std::size_t first = 0; first < indices.size(); first += corners) {
            std::array<glm::dvec3, 3> points{};
            int shell = 0;
            for (std::uint32_t i = 0; i < corners; ++i) {
                points[i] = piece.world.apply(positions[indices[first + i]]);
                shell = std::max(shell, core.shellOf(points[i]));
            }
            const double area =
                corners == 3 ? glm::length(glm::cross(points[1] - points[0], points[2] - points[0])) / 2 : 0;
            if (std::isfinite(area)) shells[shell].add({1, area});
        }
    }
    return shells;
}

/// The last shell of the model, and how many primitives lie beyond it. None do if there are no strays.
std::pair<int, std::size_t> findLastShell(const Shells& shells, const Core& core) {
    Amount all;
    int outermost = 0;
    for (int shell = 0; shell < Core::shellCount; ++shell) {
        all.add(shells[shell]);
        if (shells[shell].primitives > 0) outermost = shell;
    }

    int last = outermost;
    for (Amount beyond; last > 0; --last) {
        beyond.add(shells[last]);
        const bool isTiny = static_cast<double>(beyond.primitives) <= tinyShare * static_cast<double>(all.primitives) ||
                            beyond.area < tinyShare * all.area;
        const double distance = std::ldexp(core.radius, last - 1);
        if (!isTiny || shells[last].area > unseenArea * distance * distance) break;
    }
    // The model's own thin ends, such as an aerial, are tiny too.
    for (int more = 0; more < 2 && last < outermost && shells[last + 1].primitives > 0; ++more) ++last;

    Amount strays;
    for (int shell = last + 1; shell <= outermost && outermost - last >= shellsToBeADot; ++shell)
        strays.add(shells[shell]);
    return {last, strays.primitives};
}

} // namespace

std::size_t Subject::leaveOutStrays() {
    if (pieces_.empty()) return 0;
    const Core core = findCore(pieces_);
    const auto outermostShellOf = [&](const Piece& piece) {
        const Bounds box = piece.shape->box.transformed(piece.world);
        return core.shellOf(core.center + glm::max(glm::abs(box.min - core.center), glm::abs(box.max - core.center)));
    };
    // Nearly every model ends here, without a look at each primitive.
    const auto reachesFar = [&](const Piece& piece) { return outermostShellOf(piece) >= shellsToBeADot; };
    if (!std::isnormal(core.radius) || std::ranges::none_of(pieces_, reachesFar)) return 0;

    const auto [lastShell, strays] = findLastShell(fillShells(pieces_, core), core);
    if (strays == 0) return 0;
    for (Piece& piece : pieces_) {
        if (outermostShellOf(piece) <= lastShell) continue;
        Piece::Shape kept = *piece.shape;
        std::erase_if(kept.points, [&, last = lastShell](const glm::vec3& point) {
            return core.shellOf(piece.world.apply(point)) > last;
        });
        kept.measureBox();
        piece.shape = std::make_shared<Piece::Shape>(std::move(kept));
    }
    std::erase_if(pieces_, [](const Piece& piece) { return piece.shape->points.empty(); });
    return strays;
}

} // namespace sheaf
