#include "frame/passes/eye_dome.hpp"

#include "frame/planning/frame_inputs.hpp"

namespace sheaf {
namespace {

/// How far away the neighbours are, in the units of `pointSize`.
constexpr float eyeDomeReach = 1.5f;

std::string_view eyeDomeDefines(const Fog& fog) {
    if (hasHeight(fog)) return "#define FOG\n#define HEIGHT_FOG\n";
    return fog.density > 0 ? "#define FOG\n" : "";
}

} // namespace

void drawEyeDomePoints(PassContext& context, const Attachments& scene, PartFilter filter, bool leavesHoles) {
    DrawPass points = context.scenePass(DrawPass::Kind::Color);
    points.lastQueue = Queue::Masked;
    points.filter = filter.andWith(PartKind::IsUnlitPoints);
    points.leavesHoles = leavesHoles;
    context.drawScene(points);

    const PassTexture depth = context.scratch({scene.depth.shape.format});
    context.copy(scene.depth, depth);
    context.begin({.colors = scene.colors, .depth = scene.depth, .storeDepth = scene.storeDepth});
    // It is drawn at the far plane, and so passes this test on every sample that has a point.
    context.drawScreen({"sheaf/screen/eye_dome.frag", eyeDomeDefines(context.settings.fog)},
                       {{"source", depth},
                        {"strength", context.settings.pointClouds.eyeDome},
                        {"reach", std::max(eyeDomeReach * points.pixelScale, 1.f)}},
                       {.depthTest = DepthTest::Less, .writeDepth = false, .blend = BlendMode::Multiply});
}

} // namespace sheaf
