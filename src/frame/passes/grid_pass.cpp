#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// The grid's plane as the camera sees it. Shaders have only floats, so places on it are given from an anchor that is
/// near what the picture shows.
struct GridPlane {
    GridPlane(const Grid& grid, const Frustum& camera) {
        const glm::dmat3 axes(camera.orientation);
        normal = glm::normalize(glm::dvec3(grid.normal));
        // Of the world's axes, the one that lies flattest in the plane gives the first direction.
        const glm::dvec3 steepness = glm::abs(normal);
        const int flattest = steepness.x <= std::min(steepness.y, steepness.z) ? 0 : steepness.y <= steepness.z ? 1 : 2;
        directions[0] = glm::normalize(glm::dmat3(1)[flattest] - normal * normal[flattest]);
        directions[1] = glm::cross(normal, directions[0]);

        const glm::dvec3 eye = camera.position - grid.origin;
        if (glm::dot(normal, camera.isPerspective ? eye : axes[2]) < 0) normal = -normal;
        height = glm::dot(normal, eye);
        const glm::dvec2 extent = camera.high - camera.low;
        const glm::dvec3 right = axes[0] * extent.x, up = axes[1] * extent.y, corner = axes * glm::dvec3(camera.low, 0);
        if (camera.isPerspective) {
            const auto fromRay = [&](const glm::dvec3& ray) {
                return glm::dvec3(ray * directions, -glm::dot(normal, ray) / height);
            };
            fromPicture = {fromRay(right), fromRay(up), fromRay(corner - axes[2])};
            anchor = eye * directions;
            viewer = {0, 0, height};
            isEdgeOn = height < 1e-9;
        } else {
            const double facing = glm::dot(normal, axes[2]);
            const auto onPlane = [&](const glm::dvec3& point) {
                return (point - axes[2] * glm::dot(normal, point) / facing) * directions;
            };
            fromPicture = {{onPlane(right), 0}, {onPlane(up), 0}, {0, 0, 1}};
            anchor = onPlane(eye + corner);
            viewer = {onPlane(eye) - anchor, 0};
            isEdgeOn = facing < 1e-4;
        }
    }

    /// Towards the side that the camera sees.
    glm::dvec3 normal;
    /// Of the two axes, in the world.
    glm::dmat2x3 directions;
    /// Of the camera above the plane.
    double height;
    /// From the grid's origin, along its axes.
    glm::dvec2 anchor;
    /// Takes a place in the picture, from 0 to 1, to homogeneous coordinates on the plane.
    glm::dmat3 fromPicture;
    /// What distances are measured from, with its height in Z.
    glm::dvec3 viewer;
    bool isEdgeOn;
};

} // namespace

/// Draws the grid over the finished picture. Each pixel works out where its ray meets the plane, so the grid has no
/// end and no clip planes.
class GridPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "grid"; }

    void declare(PassPlan& plan) const override {
        if (!plan.settings.grid.enabled) return;
        plan.reads(FrameTexture::depth);
        plan.changes(FrameTexture::color);
    }

    void run(PassContext& context) override {
        const Grid& grid = context.settings.grid;
        const GridPlane plane(grid, context.camera);
        if (plane.isEdgeOn) return;
        const double pixelScale = double{context.settings.pixelRatio} * context.settings.supersampling;
        const double pixelSize = (context.camera.high.y - context.camera.low.y) / context.size.y;
        context.setUniform({"gridPlane", glm::dvec4(plane.normal, plane.height)});
        context.setUniform({"gridPixelSize", pixelSize});
        setSpacings(context, plane, pixelSize * std::max(pixelScale, 1.0));

        defines_.clear();
        defines_.add("LEVELS", shifts_.size());
        if (hasHeight(context.settings.fog)) defines_.add("HEIGHT_FOG");
        if (context.visible.has(Queue::Blended)) drawCover(context);
        context.fill(context.output(FrameTexture::color), {"sheaf/screen/grid.frag", defines_.text()},
                     {{"fromPicture", plane.fromPicture},
                      {"anchor", plane.anchor},
                      {"viewer", plane.viewer},
                      {"fadeDistance", grid.fadeDistance},
                      {"lineWidth", grid.lineWidth * pixelScale},
                      {"color", grid.color},
                      {"firstAxisColor", colorAlong(plane.directions[0], grid)},
                      {"secondAxisColor", colorAlong(plane.directions[1], grid)}},
                     BlendMode::PremultipliedAlpha);
    }

private:
    /// Tells the shader of each spacing that the picture may need, each ten times the one before.
    void setSpacings(PassContext& context, const GridPlane& plane, double pixelSize) {
        const double unit = context.settings.grid.spacing;
        // Lines that come closer than this many pixels start to fade. Those that were asked for stay while they can.
        const double leastGap = (unit > 0 ? 7 : 50) * pixelSize;
        const double nearestGap = leastGap * (context.camera.isPerspective ? plane.height : 1);
        const double power = std::floor(std::log10(nearestGap / (unit > 0 ? unit : 1)));
        double spacing = unit > 0 ? unit * std::pow(10, std::max(power, 0.0)) : std::pow(10, power);
        context.setUniform({"finestSpacing", spacing});
        context.setUniform({"leastGap", leastGap});
        for (glm::vec2& shift : shifts_) {
            shift = glm::fract(plane.anchor / spacing);
            spacing *= 10;
        }
        context.setUniform({"shifts", UniformValue::array<glm::vec2>(shifts_)});
    }

    /// Blended parts leave no depth, so this draws how much of the grid they hide.
    void drawCover(PassContext& context) {
        if (!coverShader_) coverShader_ = std::make_shared<Shader>(Shader::builtin("sheaf/passes/grid_cover.frag"));
        const PassTexture cover = context.scratch({TextureFormat::R8});
        context.begin({.colors = {cover}, .clearColor = glm::vec4(0)});
        DrawPass pass = context.scenePass(DrawPass::Kind::Color);
        pass.firstQueue = pass.lastQueue = Queue::Blended;
        pass.filter.with = PartKind::Covers;
        pass.fragment = coverShader_;
        pass.blend = BlendMode::PremultipliedAlpha;
        context.drawScene(pass);
        context.setUniform({"source", cover});
        defines_.add("COVER");
    }

    static glm::vec4 colorAlong(const glm::dvec3& direction, const Grid& grid) {
        const glm::dvec3 shares = glm::abs(direction);
        return grid.axisColors[shares.x >= std::max(shares.y, shares.z) ? 0 : shares.y >= shares.z ? 1 : 2];
    }

    /// For each spacing: how far the anchor lies into its cell.
    std::array<glm::vec2, 8> shifts_{};
    std::shared_ptr<const Shader> coverShader_;
    Defines defines_;
};

template std::shared_ptr<IPass> makePass<GridPass>();

} // namespace sheaf
