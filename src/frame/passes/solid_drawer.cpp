#include "frame/passes/solid_drawer.hpp"

#include "frame/passes/eye_dome.hpp"

namespace sheaf {
namespace {

/// The parts that neither test nor write depth as usual, and so cannot be drawn in two steps.
constexpr unsigned unusualDepth = PartKind::SkipsDepthTest | PartKind::SkipsDepthWrite;

} // namespace

bool SolidDrawer::readsDepth(const FrameFacts& facts) {
    return hasEyeDome(facts) || facts.visible.hasAny(Queue::Opaque, Queue::Masked, {.with = PartKind::IsLines});
}

void SolidDrawer::draw(PassContext& context, const Attachments& attachments, PartFilter filter) {
    if (hasEyeDome(context)) {
        drawEyeDomePoints(context, attachments, filter, leavesHoles);
        filter = filter.andWithout(PartKind::IsUnlitPoints);
    }
    forEachDrawOrder(context.visible, filter,
                     [&](const PartFilter& ofOneOrder) { drawOneOrder(context, attachments, ofOneOrder); });
}

void SolidDrawer::drawOneOrder(PassContext& context, const Attachments& attachments, const PartFilter& filter) {
    const DrawList::Summary& visible = context.visible;
    const PartFilter lines = filter.andWith(PartKind::IsLines), others = filter.andWithout(PartKind::IsLines);
    const bool smoothsCutOuts =
        attachments.depth.shape.samples > 1 && visible.hasAny(Queue::Masked, Queue::Masked, others);
    if (visible.hasAny(Queue::Opaque, Queue::Masked, others))
        context.drawScene(colorPass(context, Queue::Opaque, smoothsCutOuts ? Queue::Opaque : Queue::Masked, others));
    if (smoothsCutOuts) drawCutOuts(context, others);
    if (visible.hasAny(Queue::Opaque, Queue::Masked, lines)) drawLines(context, attachments, lines);
}

// Alpha to coverage would store that alpha in the picture too, so it only writes depth, and the colour follows where
// the depth is equal. That also shades each sample of a tree once, however many leaves lie behind it.
void SolidDrawer::drawCutOuts(PassContext& context, const PartFilter& filter) {
    DrawPass coverage = alphaOnlyPass(context, defines_);
    defines_.add("CUT_OUT_SAMPLES", coverage.samples);
    coverage.defines = defines_.text();
    coverage.firstQueue = coverage.lastQueue = Queue::Masked;
    coverage.filter = filter.andWithout(unusualDepth);
    coverage.writeColor = glm::bvec4(false);
    coverage.alphaToCoverage = true;
    context.drawScene(coverage);

    DrawPass color = colorPass(context, Queue::Masked, Queue::Masked, coverage.filter);
    defines_.clear();
    defines_.append(color.defines);
    defines_.add("CUT_OUT_SAMPLES", color.samples);
    color.defines = defines_.text();
    color.depthTest = DepthTest::Equal;
    color.writeDepth = false;
    context.drawScene(color);

    const PartFilter untested = filter.andWith(PartKind::SkipsDepthTest);
    const PartFilter unwritten = filter.andWith(PartKind::SkipsDepthWrite).andWithout(PartKind::SkipsDepthTest);
    for (const PartFilter& rest : {unwritten, untested})
        if (context.visible.hasAny(Queue::Masked, Queue::Masked, rest))
            context.drawScene(colorPass(context, Queue::Masked, Queue::Masked, rest));
}

void SolidDrawer::drawLines(PassContext& context, Attachments attachments, const PartFilter& filter) {
    const bool hasSurfaces = context.visible.hasAny(Queue::Opaque, Queue::Masked, {.without = PartKind::IsLines});
    if (hasSurfaces) {
        const PassTexture depth = context.scratch({attachments.depth.shape.format});
        context.copy(attachments.depth, depth);
        context.setUniform({"sheafSolidDepth", depth});
        context.begin(goingOn(attachments));
    }
    DrawPass pass = colorPass(context, Queue::Opaque, Queue::Masked, filter);
    defines_.clear();
    defines_.append(pass.defines);
    if (hasSurfaces) defines_.add("WHOLE_LINES");
    pass.defines = defines_.text();
    context.drawScene(pass);
}

DrawPass SolidDrawer::colorPass(const PassContext& context, Queue first, Queue last, const PartFilter& filter) const {
    DrawPass pass = context.scenePass(DrawPass::Kind::Color);
    pass.firstQueue = first;
    pass.lastQueue = last;
    pass.filter = filter;
    pass.leavesHoles = leavesHoles;
    return pass;
}

} // namespace sheaf
