#include "tour.hpp"

#include <stdexcept>

namespace assembly {
namespace {

using example::Button;
using example::Key;

/// A hand on the keys and the mouse, and an eye on the result.
class Guide {
public:
    explicit Guide(Viewer& viewer) : viewer_(viewer) {}

    void press(Key key, int times = 1) {
        for (int i = 0; i < times; ++i) send(example::KeyPressed{key});
    }

    void moveTo(const glm::dvec2& pixel) { send(example::PointerMoved{pixel}); }

    void startDrag(const glm::dvec2& from, const glm::dvec2& to) {
        moveTo(from);
        send(example::ButtonChanged{Button::Left, true});
        moveTo(to);
    }

    void drag(const glm::dvec2& from, const glm::dvec2& to) {
        startDrag(from, to);
        send(example::ButtonChanged{Button::Left, false});
    }

    /// Where a point in a part's own coordinates shows.
    [[nodiscard]] glm::dvec2 pixelOf(std::string_view part, const glm::dvec3& point) const {
        return pixelOf(viewer_.scene().worldTransform(nodeOf(part)).apply(point));
    }

    /// The top left and bottom right corners of a rectangle around all parts of that name.
    [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> frameOf(std::string_view part) const {
        const sheaf::Scene& scene = viewer_.scene();
        sheaf::Bounds pixels;
        for (const sheaf::NodeId node : scene.descendants()) {
            if (scene.name(node) != part) continue;
            const sheaf::Bounds box = scene.bounds(node);
            for (int corner = 0; corner < 8; ++corner) pixels.include({pixelOf(box.corner(corner)), 0});
        }
        return {pixels.min, pixels.max};
    }

    void expectHovered(std::string_view part) {
        viewer_.update();
        if (viewer_.selection().hovered() != nodeOf(part)) fail(part, "is not under the pointer");
    }

    void expectSelected(std::string_view part, bool isExpected) const {
        if (viewer_.selection().contains(nodeOf(part)) != isExpected)
            fail(part, isExpected ? "is not selected" : "is selected");
    }

private:
    void send(const example::Event& event) { viewer_.handle(event); }
    [[nodiscard]] sheaf::NodeId nodeOf(std::string_view part) const { return viewer_.scene().find(part); }

    [[nodiscard]] glm::dvec2 pixelOf(const glm::dvec3& inWorld) const {
        return viewer_.camera().project(inWorld, viewer_.size()).value().pixel + 0.5;
    }

    [[noreturn]] static void fail(std::string_view part, std::string_view what) {
        throw std::runtime_error(std::string("the ").append(part).append(" ").append(what));
    }

    Viewer& viewer_;
};

} // namespace

void takeTour(Viewer& viewer) {
    Guide guide(viewer);

    // The housing hides the pinion, until the section lays it open.
    const glm::dvec2 onPinion = guide.pixelOf("pinion", {0, 26, -20});
    guide.moveTo(onPinion);
    guide.expectHovered("housing");
    guide.press(Key{'S'});
    guide.expectHovered("pinion");

    guide.drag(onPinion, onPinion);
    guide.expectSelected("pinion", true);

    guide.press(Key::Up, 13);
    guide.press(Key{'X'});
    guide.press(Key{'C'});

    // The shaft runs through the bearing, so a box around that touches it and does not hold it.
    const auto [topLeft, bottomRight] = guide.frameOf("rear input outer ring");
    guide.drag(bottomRight, topLeft);
    guide.expectSelected("rear input outer ring", true);
    guide.expectSelected("input shaft", true);
    guide.expectSelected("front output cover", false);
    guide.drag(topLeft, bottomRight);
    guide.expectSelected("rear input outer ring", true);
    guide.expectSelected("input shaft", false);
    guide.expectSelected("pinion", false);

    const auto [boltsFrom, boltsTo] = guide.frameOf("front output cover bolt");
    guide.drag(boltsFrom, boltsTo);
    guide.expectSelected("front output cover bolt", true);
    guide.expectSelected("rear input outer ring", false);

    // The picture is taken in the middle of a drag, so that it shows the rubber band.
    const glm::dvec2 onCover = guide.pixelOf("rear input cover", {0, -35, 68});
    guide.startDrag(onCover + glm::dvec2(0.17, -0.27) * double(viewer.size().y), onCover);
    guide.expectHovered("rear input cover");
}

} // namespace assembly
