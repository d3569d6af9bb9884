#include "frame/overlay/label_placement.hpp"

#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

namespace sheaf {
namespace {

class LabelPlacer {
public:
    explicit LabelPlacer(const FrameFacts& facts)
        : facts_(facts), camera_(facts.camera), toEye_(glm::transpose(camera_.orientation)),
          size_(facts.settings.width, facts.settings.height), scale_(glm::dvec2(size_) / (camera_.high - camera_.low)) {
    }

    [[nodiscard]] std::optional<LabelInView> place(const Label& label, const PlacedDrawable& placed) const {
        const glm::dvec3 origin = project(toEye_ * (placed.transform.translation - camera_.position), true);
        if (label.kind() != Label::Kind::Pinned) {
            const QuadPlane plane = planeInWorld(label, placed.transform.basis, origin);
            const TextBox reach = label.reach();
            if (!isInPicture(reach, plane)) return std::nullopt;
            const glm::vec2 slope(plane.across.z, plane.up.z), rise = glm::max(slope * reach.low, slope * reach.high);
            return LabelInView{&label, &placed, origin.z + rise.x + rise.y, plane};
        }
        if (origin.z < *camera_.nearPlane || origin.z > *camera_.farPlane) return std::nullopt;
        const glm::vec2 point = glm::dvec2(origin) / (camera_.isPerspective ? origin.z : 1);
        if (!isInPicture(label, point)) return std::nullopt;
        if (label.pin().hidesWithPoint && (!isInWholePicture(point) || isCutAway(placed.transform.translation)))
            return std::nullopt;
        return LabelInView{&label, &placed, origin.z, {{point, 0}}};
    }

private:
    /// A point or a direction in the camera's axes, as a `QuadPlane` has it.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& seen, bool isPoint) const {
        const double w = camera_.isPerspective ? -seen.z : isPoint ? 1 : 0;
        return {(glm::dvec2(seen) - camera_.low * w) * scale_, -seen.z};
    }

    [[nodiscard]] QuadPlane planeInWorld(const Label& label, const glm::mat3& basis, const glm::dvec3& origin) const {
        const bool isFlat = label.kind() == Label::Kind::Flat;
        const glm::dmat3 axes = isFlat ? toEye_ * glm::dmat3(basis) : glm::dmat3(glm::length(basis[1]));
        const double em = label.style().size;
        return {origin, project(axes[0] * em, false), project(axes[1] * em, false)};
    }

    /// False if all corners are beyond one edge, as those behind the camera mostly are.
    [[nodiscard]] bool isInPicture(const TextBox& box, const QuadPlane& plane) const {
        glm::vec4 within(std::numeric_limits<float>::lowest());
        for (const float x : {box.low.x, box.high.x}) {
            for (const float y : {box.low.y, box.high.y}) {
                const glm::vec3 corner = plane.at({x, y});
                const glm::vec2 pixel(corner), edge = size_ * (camera_.isPerspective ? corner.z : 1);
                within = glm::max(within, glm::vec4(pixel, edge - pixel));
            }
        }
        return glm::all(glm::greaterThan(within, glm::vec4(0)));
    }

    /// For a pinned label, with its leader.
    [[nodiscard]] bool isInPicture(const Label& label, const glm::vec2& point) const {
        const float ratio = facts_.settings.pixelRatio, em = label.style().size * ratio;
        const glm::vec2 anchor = point + offsetOfPin(label, facts_.settings);
        const TextBox reach = label.reach();
        const float margin = 1 + 2 * label.pin().leaderWidth * ratio;
        const glm::vec2 low = glm::min(point, anchor + reach.low * em) - margin;
        const glm::vec2 high = glm::max(point, anchor + reach.high * em) + margin;
        return high.x > 0 && high.y > 0 && low.x < size_.x && low.y < size_.y;
    }

    [[nodiscard]] bool isInWholePicture(const glm::vec2& point) const {
        const PictureTile tile = facts_.tile();
        const glm::vec2 place = glm::vec2(tile.corner) + glm::vec2(point.x, size_.y - point.y), whole = tile.wholeSize;
        return place.x >= 0 && place.y >= 0 && place.x <= whole.x && place.y <= whole.y;
    }

    [[nodiscard]] bool isCutAway(const glm::dvec3& point) const {
        // A point on a plane stays, however it was rounded.
        const double slack = 1e-6 * glm::distance(point, camera_.position);
        return std::ranges::any_of(facts_.settings.sectionPlanes, [&](const SectionPlane& plane) {
            return glm::dot(point - plane.point, glm::dvec3(glm::normalize(plane.normal))) > slack;
        });
    }

    const FrameFacts& facts_;
    const Frustum& camera_;
    glm::dmat3 toEye_;
    glm::vec2 size_;
    /// Pixels for each unit of the camera's window.
    glm::dvec2 scale_;
};

} // namespace

void findLabelsInView(const FrameFacts& facts, std::vector<LabelInView>& labels) {
    labels.clear();
    const LabelPlacer placer(facts);
    facts.forEachDrawable<Label>([&](const Label& label, const PlacedDrawable& placed) {
        if (label.glyphs().empty() || label.style().size == 0) return;
        if (const std::optional<LabelInView> inView = placer.place(label, placed)) labels.push_back(*inView);
    });
    std::ranges::sort(labels, {}, [](const LabelInView& inView) {
        return std::tuple(inView.label->kind() == Label::Kind::Pinned, -inView.depth, inView.placed);
    });
}

} // namespace sheaf
