#include "frame/overlay/axis_gizmo.hpp"
#include "frame/overlay/quad_batch.hpp"
#include "frame/passes/builtin_pass.hpp"

namespace sheaf {
namespace {

/// Takes the items of an overlay to the pixels of one frame.
class OverlayPainter {
public:
    OverlayPainter(const FrameFacts& facts, const Overlay& overlay, QuadBatch& batch, std::vector<glm::vec2>& points)
        : facts_(facts), overlay_(overlay), batch_(batch), points_(points), ratio_(facts.settings.pixelRatio),
          topLeft_(-facts.tile().corner.x, facts.settings.height + facts.tile().corner.y) {}

    void operator()(const Overlay::Text& text) const {
        const SetText set{overlay_.glyphs().subspan(text.first, text.count), text.box, text.style};
        batch_.addText(set, inFrame(text.place), text.style.size * ratio_);
    }

    void operator()(const Overlay::Sprite& sprite) const {
        SpriteStyle style = sprite.style;
        style.cornerRadius *= ratio_;
        batch_.addSprite(planeAround(sprite.area, style.rotationDegrees), sprite.area.size * ratio_, *sprite.image,
                         facts_.manager.layerOf(sprite.image), style);
    }

    void operator()(const Overlay::Shape& shape) const {
        ShapeStyle style = shape.style;
        style.cornerRadius *= ratio_;
        style.strokeWidth *= ratio_;
        const glm::vec2 half = shape.area.size * ratio_ / 2.f;
        batch_.addShape(planeAround(shape.area, style.rotationDegrees), {-half, half}, style);
    }

    void operator()(const Overlay::Line& line) const {
        points_.clear();
        for (const glm::vec2& point : overlay_.points().subspan(line.first, line.count))
            points_.push_back(inFrame(point));
        batch_.addLine(points_, {line.style.color, line.style.width * ratio_});
    }

private:
    [[nodiscard]] glm::vec2 inFrame(const glm::vec2& place) const {
        return topLeft_ + place * glm::vec2(ratio_, -ratio_);
    }

    [[nodiscard]] QuadPlane planeAround(const PixelArea& area, float clockwiseDegrees) const {
        const float cosine = std::cos(glm::radians(clockwiseDegrees)), sine = std::sin(glm::radians(clockwiseDegrees));
        return {{inFrame(area.corner + area.size / 2.f), 0}, {cosine, -sine, 0}, {sine, cosine, 0}};
    }

    const FrameFacts& facts_;
    const Overlay& overlay_;
    QuadBatch& batch_;
    std::vector<glm::vec2>& points_;
    float ratio_;
    /// Of the whole picture.
    glm::vec2 topLeft_;
};

} // namespace

/// Draws the axis gizmo and then the overlay, last of all.
class OverlayPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "overlay"; }

    void declare(PassPlan& plan) const override {
        const RenderSettings& settings = plan.settings;
        const bool hasItems = settings.overlay && !settings.overlay->items().empty();
        if ((hasItems || settings.axisGizmo.enabled) && settings.pixelRatio > 0) plan.changes(FrameTexture::color);
    }

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        QuadBatch& batch = QuadBatch::start(context);
        if (settings.axisGizmo.enabled) {
            gizmo_.clear();
            const glm::vec2 size = glm::vec2(context.tile().wholeSize) / settings.pixelRatio;
            drawAxisGizmo(settings.axisGizmo, context.camera.orientation, size, gizmo_);
            paint(context, gizmo_, batch);
        }
        if (settings.overlay) paint(context, *settings.overlay, batch);
        batch.draw(context, "");
    }

private:
    void paint(const FrameFacts& facts, const Overlay& overlay, QuadBatch& batch) {
        const OverlayPainter painter(facts, overlay, batch, points_);
        for (const Overlay::Item& item : overlay.items()) std::visit(painter, item);
    }

    Overlay gizmo_;
    std::vector<glm::vec2> points_;
};

template std::shared_ptr<IPass> makePass<OverlayPass>();

} // namespace sheaf
