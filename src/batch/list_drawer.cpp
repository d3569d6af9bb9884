#include "batch/list_state.hpp"

namespace sheaf {
namespace {

RenderState renderState(const DrawList::State::Draw& draw, const DrawPass& pass) {
    const Batch& batch = *draw.batch;
    const bool blends = pass.kind == DrawPass::Kind::Color && batch.technique->layout().defines("ALPHA_BLEND");
    return {.cull = batch.doubleSided || pass.bothSides ? CullMode::None : CullMode::Back,
            .frontIsClockwise = draw.mirrored,
            .depthTest = pass.depthTest,
            .writeDepth = !blends,
            .blend = blends ? BlendMode::PremultipliedAlpha : BlendMode::Replace,
            .depthBias = pass.depthBias,
            .wireframe = pass.wireframe};
}

} // namespace

void ListDrawer::draw(const DrawList::State& list, const DrawPass& pass, DeformationTable& deformations) {
    IRenderer& renderer = library_.renderer;
    renderer.setGlobal("materialTable", library_.materialTable.upload());
    if (list.isForData) renderer.setGlobal("dataTable", list.dataTexture);
    glm::dmat4 fromOrigin = pass.view;
    fromOrigin[3] = pass.view * glm::dvec4(list.origin, 1);
    renderer.setGlobal("passViewProjection", pass.projection * fromOrigin);

    // Without their effects, neighbouring batches often need the same state, and then they go out together.
    DrawCall pending;
    const auto flush = [&] {
        if (!pending.ranges.empty()) renderer.draw(std::exchange(pending, {}));
    };
    for (const DrawList::State::Draw& draw : list.draws) {
        Batch& batch = *draw.batch;
        if (batch.queue < pass.firstQueue || batch.queue > pass.lastQueue) continue;
        DrawCall call{.program = batch.technique->program(pass, library_.programs),
                      .geometry = batch.pool->geometry(),
                      .ranges = std::span(list.ranges).subspan(draw.firstRange, draw.rangeCount),
                      .topology = batch.topology,
                      .state = renderState(draw, pass),
                      .instances = list.buffer};
        if (batch.technique->isDeformed()) {
            renderer.setGlobal("deformerTable", library_.deformerTable.upload());
            renderer.setGlobal("deformationTable", deformations.upload());
        }
        if (!batch.technique->runsEffect(pass)) {
            if (call.program == pending.program && call.geometry == pending.geometry && call.state == pending.state)
                call.ranges = {pending.ranges.data(), std::to_address(call.ranges.end())};
            else
                flush();
            pending = call;
            continue;
        }
        flush();
        bindMaps(batch, call.program);
        uniforms_.push_back({"batchNumber", static_cast<double>(batch.serial)});
        call.uniforms = uniforms_;
        if (batch.plainMaterial)
            drawOneByOne(call, *batch.plainMaterial, list, pass);
        else
            renderer.draw(call);
    }
    flush();
}

void ListDrawer::bindMaps(Batch& batch, ProgramId program) {
    const Effect& effect = batch.technique->effect();
    if (!batch.samplers && batch.plainMaterial) {
        batch.samplers = assignSamplers(effect, library_.renderer.uniforms(program));
    } else if (!batch.samplers) {
        batch.samplers.emplace();
        for (const auto& [slot, page] : batch.pages)
            batch.samplers->push_back({samplerName(effect.description().maps[slot]), slot});
    }
    uniforms_.clear();
    for (const SamplerSlot& sampler : *batch.samplers)
        for (const auto& [slot, page] : batch.pages)
            if (slot == sampler.slot) uniforms_.push_back({sampler.name, page});
}

void ListDrawer::drawOneByOne(DrawCall call, const Material& material, const DrawList::State& list,
                              const DrawPass& pass) {
    const std::vector<EffectParameter>& parameters = material.effect()->description().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) uniforms_.push_back({parameters[i].name, material.values()[i]});
    uniforms_.push_back({"sheafAlphaCutoff", material.alphaCutoff()});
    const std::size_t shared = uniforms_.size();

    for (const DrawRange& range : std::exchange(call.ranges, {})) {
        for (const auto& item : std::span(list.items).subspan(range.firstInstance, range.instanceCount)) {
            const auto matrices = matrixUniforms(pass, list.source->transform(item.slot));
            uniforms_.resize(shared);
            uniforms_.insert(uniforms_.end(), matrices.begin(), matrices.end());
            const DrawRange single{.count = range.count, .first = range.first};
            call.ranges = {&single, 1};
            call.uniforms = uniforms_;
            library_.renderer.draw(call);
        }
    }
}

} // namespace sheaf
