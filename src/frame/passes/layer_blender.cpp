#include "frame/passes/layer_blender.hpp"

#include "frame/planning/blend_method.hpp"

namespace sheaf {
namespace {

bool hasBlended(const FrameFacts& facts, const PartFilter& filter) {
    return facts.visible.hasAny(Queue::Blended, Queue::Blended, filter);
}

DrawPass blendedPass(const PassContext& context, const PartFilter& filter) {
    DrawPass pass = context.scenePass(DrawPass::Kind::Color);
    pass.firstQueue = pass.lastQueue = Queue::Blended;
    pass.filter = filter;
    return pass;
}

} // namespace

void LayerBlender::draw(PassContext& context, const Attachments& attachments, const PartFilter& filter) {
    forEachDrawOrder(context.visible, filter, [&](PartFilter ofOneOrder) {
        const PartFilter tested = ofOneOrder.andWithout(PartKind::SkipsDepthTest);
        const bool isByPixel = blendsByPixel(context.settings, context.renderer.capabilities());
        if (isByPixel && ofOneOrder.order == 0 && hasBlended(context, tested)) {
            drawLayers(context, attachments, tested);
            ofOneOrder = ofOneOrder.andWith(PartKind::SkipsDepthTest);
        }
        if (!hasBlended(context, ofOneOrder)) return;
        context.begin(attachments);
        context.drawScene(blendedPass(context, ofOneOrder));
    });
}

void LayerBlender::drawLayers(PassContext& context, const Attachments& picture, const PartFilter& filter) {
    const PartFilter covering = filter.andWith(PartKind::Covers), glowing = filter.andWith(PartKind::Glows);
    if (!hasBlended(context, covering)) {
        context.begin(picture);
        return context.drawScene(blendedPass(context, glowing));
    }

    const int samples = picture.depth.shape.samples;
    const PassTexture colors = context.scratch({TextureFormat::Rgba16Float});
    context.begin({.depth = picture.depth});
    DrawPass solids = stepPass(context, Step::FindSolids, colors, covering.andWithout(PartKind::SkipsDepthWrite));
    solids.writeDepth = true;
    // A little behind themselves, so that they and what lies in their plane pass the tests that follow.
    solids.depthBias = {-0.25f, -1};
    context.drawScene(solids);

    findLayers(context, picture.depth, covering);

    const PassTexture sums = samples > 1 ? context.scratch({TextureFormat::Rgba16Float, {}, samples}) : colors;
    context.begin({.colors = {sums}, .depth = picture.depth, .clearColor = glm::vec4(0)});
    drawWeighted(context, covering, BlendMode::Add);
    if (samples > 1) context.copy(sums, colors);

    context.begin(picture);
    DrawPass apply = stepPass(context, Step::Apply, colors, covering);
    apply.blend = BlendMode::PremultipliedAlpha;
    context.drawScene(apply);
    if (hasBlended(context, glowing)) drawWeighted(context, glowing, BlendMode::Glow);
}

void LayerBlender::findLayers(PassContext& context, const PassTexture& depth, const PartFilter& filter) {
    const TextureShape depthShape{TextureFormat::Depth32Float};
    const std::array depths{context.scratch(depthShape), context.scratch(depthShape), context.scratch(depthShape)};
    const PassTexture sums = context.scratch({TextureFormat::Rgba16Float});
    const PassTexture alphas = context.scratch({TextureFormat::Rgba8});

    // What solids hide must not count.
    context.copy(depth, depths[0]);
    context.begin({.colors = {sums}, .depth = depths[0], .clearColor = glm::vec4(0)});
    DrawPass sum = stepPass(context, Step::SumAll, alphas, filter);
    sum.blend = BlendMode::Add;
    context.drawScene(sum);

    for (int layer = 0; layer < std::ssize(depths); ++layer) {
        const bool isFirst = layer == 0;
        context.begin({.colors = {alphas},
                       .depth = depths[layer],
                       .clearColor = isFirst ? std::optional(glm::vec4(0)) : std::nullopt,
                       .clearDepth = 0});
        DrawPass peel = isFirst ? stepPass(context, Step::PeelFirst, sums, filter)
                                : stepPass(context, Step::PeelNext, depths[layer - 1], filter);
        peel.writeDepth = true;
        peel.writeColor = glm::bvec4(false);
        peel.writeColor[layer] = true;
        context.drawScene(peel);
    }

    const PassTexture layers = context.scratch({TextureFormat::Rgba32UInt});
    context.fill(layers, {"sheaf/screen/pack_layers.frag", "#define OWN_OUTPUTS\n"},
                 {{"firstDepth", depths[0]},
                  {"secondDepth", depths[1]},
                  {"thirdDepth", depths[2]},
                  {"alphas", alphas},
                  {"sums", sums}});
    context.setUniform({"sheafLayers", layers});
}

DrawPass LayerBlender::stepPass(PassContext& context, Step step, const PassTexture& source, const PartFilter& filter) {
    context.setUniform({"sheafLayerStep", static_cast<int>(step)});
    context.setUniform({"sheafLayerSource", source});
    DrawPass pass = alphaOnlyPass(context, defines_);
    pass.firstQueue = pass.lastQueue = Queue::Blended;
    pass.filter = filter;
    pass.blend = BlendMode::Replace;
    return pass;
}

void LayerBlender::drawWeighted(PassContext& context, const PartFilter& filter, BlendMode blend) {
    DrawPass pass = blendedPass(context, filter);
    defines_.clear();
    defines_.append(pass.defines);
    defines_.add("BLEND_LAYERS");
    if (blend == BlendMode::Glow) defines_.add("ONLY_GLOW");
    pass.defines = defines_.text();
    pass.blend = blend;
    context.drawScene(pass);
}

} // namespace sheaf
