#include "batch/submission/list_drawer.hpp"

namespace sheaf {
namespace {

RenderState renderState(const DrawOrder::Draw& draw, const DrawPass& pass) {
    const Batch& batch = *draw.batch;
    const MaterialTraits& material = batch.technique->traits();
    const bool blends = pass.kind == DrawPass::Kind::Color && material.blends;
    const BlendMode blend = material.adds ? BlendMode::Glow : BlendMode::PremultipliedAlpha;
    return {.cull = batch.doubleSided || pass.bothSides ? CullMode::None : CullMode::Back,
            .frontIsClockwise = draw.isMirrored,
            .depthTest = pass.depthTest,
            .writeDepth = pass.writeDepth.value_or(!blends),
            .blend = pass.blend.value_or(blends ? blend : BlendMode::Replace),
            .depthBias = pass.depthBias,
            .depthRange = pass.depthRange,
            .writeColor = pass.writeColor,
            .alphaToCoverage = pass.alphaToCoverage,
            .stencil = pass.stencil};
}

void applyDepthOptions(const MaterialTraits& material, RenderState& state) {
    if (!material.testsDepth) state.depthTest = DepthTest::Always;
    // A blended part writes depth only in the passes that ask for it.
    if (!material.writesDepth && !material.blends) state.writeDepth = false;
    // Vertices snap to a grid that is far finer than this share of a pixel.
    constexpr float pixelsOfSlope = 0.25f;
    state.depthBias.x += material.depthBias * pixelsOfSlope;
}

/// How far a batch is drawn towards the eye: as a share of its distance, or without perspective of the depth range.
/// The device's own constant bias is of no use for that, since it grows with the nearest point of each triangle.
double pullOf(const Batch& batch, const DrawPass& pass, const CameraView& camera) {
    constexpr double forEachBias = 1e-4;
    double pull = batch.technique->traits().depthBias * forEachBias;
    if ((batch.kind.traits & PartKind::IsLines) == 0) return pull;

    // A line's pixels lie beside it, where the surface that it is on may be nearer. The near plane allows only so much.
    constexpr double pixels = 1.5, most = 0.005;
    const double pixelSize = (camera.high.y - camera.low.y) / static_cast<float>(std::max(pass.size.y, 1));
    return pull + std::min(pixels * pixelSize * (camera.isPerspective ? 1 : std::abs(pass.projection[2].z)), most);
}

/// The same picture, with other depths.
glm::dmat4 pulledToEye(glm::dmat4 projection, double pull, const CameraView& camera) {
    projection[3].z += pull * (camera.isPerspective ? projection[3].z : 1);
    return projection;
}

/// The same matrix for points that are given relative to `origin`. It is worked out in doubles, so nothing jitters.
glm::dmat4 relativeTo(const glm::dvec3& origin, glm::dmat4 fromWorld) {
    fromWorld[3] = fromWorld * glm::dvec4(origin, 1);
    return fromWorld;
}

glm::mat4 viewProjectionOf(const DrawPass& pass, const glm::dvec3& origin) {
    return pass.projection * relativeTo(origin, pass.view);
}

FrameUniforms frameUniformsOf(const Viewpoint& viewpoint) {
    return {.orientation = viewpoint.orientation,
            .origin = viewpoint.origin,
            .perspective = viewpoint.camera.isPerspective ? 1.f : 0.f};
}

/// Whether `next` has the same state as `call`, and its ranges follow on.
bool continues(const DrawCall& call, const DrawCall& next) {
    return next.program == call.program && next.geometry == call.geometry && next.state == call.state &&
           next.ranges.data() == std::to_address(call.ranges.end());
}

} // namespace

ViewUniforms viewUniformsOf(const DrawPass& pass, const Viewpoint& viewpoint) {
    const glm::dvec3& origin = viewpoint.origin;
    const glm::mat4 now = viewProjectionOf(pass, origin);
    return {.viewProjection = now,
            .previousViewProjection =
                pass.previousViewProjection ? glm::mat4(relativeTo(origin, *pass.previousViewProjection)) : now,
            .size = glm::max(pass.size, 1),
            .pixelScale = pass.pixelScale,
            .exposure = pass.exposure,
            .storesLight = pass.storesLight ? 1.f : 0.f,
            .leavesHoles = pass.leavesHoles ? 1.f : 0.f,
            // In a shadow map, leaves that are a texel wide would fall apart into speckle.
            .shapeMapBias = viewpoint.selection == Selection::ShadowCasters ? 0.5f : -0.5f,
            .pointSetback =
                viewpoint.selection == Selection::ShadowCasters && pass.depthBias != glm::vec2(0) ? 1.f : 0.f};
}

void ListDrawer::draw(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass,
                      const MotionLog* motion) {
    const InstanceBuffer& buffer = prepare(visible, prepared, pass, motion);
    setPassUniforms(visible.viewpoint, prepared, pass, buffer);

    const glm::dvec3& origin = visible.viewpoint.origin;
    const ListInPass list{
        pass, prepared.order, instances_, stores_, origin, viewProjectionOf(pass, origin), prepared.driverNotes};
    if (pass.wireframe) wires_.prepare(prepared.order, pass);
    driver_.beginList(list);
    drawBatches(visible.viewpoint, prepared, pass, buffer.buffer());
    driver_.endList();
}

bool ListDrawer::compile(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass) {
    prepare(visible, prepared, pass, nullptr);
    bool areAllDone = true;
    for (const DrawOrder::Draw& draw : prepared.order.draws())
        if (draw.batch->isIn(pass) && !draw.batch->technique->isCompiled(pass, driver_.glslFor(pass)))
            areAllDone = false;
    return areAllDone;
}

const InstanceBuffer& ListDrawer::prepare(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass,
                                          const MotionLog* motion) {
    if (!prepared.isOrdered) prepared.order.arrange(visible, stores_.batches, driver_.slicing());
    prepared.isOrdered = true;

    const InstanceBuffer::Source source{prepared.order.items(), instances_, visible.viewpoint.origin};
    if (!drawsMotion(pass.kind)) {
        if (!prepared.hasInstances) prepared.instances.upload(stores_.renderer, source);
        prepared.hasInstances = true;
        return prepared.instances;
    }
    const PreparedList::MotionStamp stamp(motion, motion ? motion->interval() : 0);
    if (prepared.dataMotion != stamp) prepared.instancesWithData.uploadWithData(stores_.renderer, source, motion);
    prepared.dataMotion = stamp;
    return prepared.instancesWithData;
}

void ListDrawer::setPassUniforms(const Viewpoint& viewpoint, PreparedList& prepared, const DrawPass& pass,
                                 const InstanceBuffer& buffer) {
    IRenderer& renderer = stores_.renderer;
    uniforms_.assign(pass.uniforms.begin(), pass.uniforms.end());
    if (std::ranges::find(uniforms_, FrameUniforms::blockName, &Uniform::name) == uniforms_.end())
        uniforms_.push_back({FrameUniforms::blockName, prepared.frameBlock.send(renderer, frameUniformsOf(viewpoint))});
    viewUniform_ = uniforms_.size();
    uniforms_.push_back({ViewUniforms::blockName, prepared.viewBlock.send(renderer, viewUniformsOf(pass, viewpoint))});
    uniforms_.push_back({"materialTable", stores_.materials.table()});
    if (drawsMotion(pass.kind)) uniforms_.push_back({"dataTable", buffer.dataTable()});

    const auto isDeformed = [](const DrawOrder::Draw& draw) { return draw.batch->technique->isDeformed(); };
    if (std::ranges::none_of(prepared.order.draws(), isDeformed)) return;
    uniforms_.push_back({"deformerTable", stores_.meshes.deformerTable()});
    uniforms_.push_back({"deformationTable", deformations_.upload()});
}

void ListDrawer::drawBatches(const Viewpoint& viewpoint, PreparedList& prepared, const DrawPass& given,
                             BufferId instances) {
    const DrawOrder& order = prepared.order;
    const DriverGlsl driverGlsl = driver_.glslFor(given);
    // Without their effects, neighbouring batches often need the same state, and then they go out together.
    DrawCall joined;
    const Batch* joinedBatch = nullptr;
    const auto drawJoined = [&] {
        joined.uniforms = uniforms_;
        if (joinedBatch) driver_.draw(joined, *joinedBatch);
        joinedBatch = nullptr;
    };
    // A light sees every part where it really is.
    const bool followsDepthOptions = viewpoint.selection != Selection::ShadowCasters;
    DrawPass pass = given;
    double pull = 0;

    for (const DrawOrder::Draw& draw : order.draws()) {
        Batch& batch = *draw.batch;
        if (!batch.isIn(pass)) continue;
        DrawCall call{.program = batch.technique->program(pass, driverGlsl),
                      .geometry = batch.pool->geometry(),
                      .ranges = order.rangesOf(draw),
                      .topology = batch.topology,
                      .state = renderState(draw, pass),
                      .instances = instances};
        if (batch.topology == Topology::Points) {
            // A call that waits may still use the points that were chosen last.
            drawJoined();
            call.ranges = points_.choose(call.ranges, order.items(), viewpoint, given);
        }
        if (followsDepthOptions) applyDepthOptions(batch.technique->traits(), call.state);
        if (const double wanted = followsDepthOptions ? pullOf(batch, given, viewpoint.camera) : 0; wanted != pull) {
            drawJoined();
            pull = wanted;
            pass.projection = pulledToEye(given.projection, pull, viewpoint.camera);
            uniforms_[viewUniform_].value = prepared.viewBlock.send(stores_.renderer, viewUniformsOf(pass, viewpoint));
        }
        if (pass.wireframe) wires_.turnIntoLines(call, draw);
        if (batch.technique->runsEffect(pass)) {
            drawJoined();
            drawWithEffect(call, batch, order, pass);
        } else if (joinedBatch && continues(joined, call) && driver_.mayJoin(*joinedBatch) && driver_.mayJoin(batch)) {
            joined.ranges = {joined.ranges.data(), joined.ranges.size() + call.ranges.size()};
        } else {
            drawJoined();
            joined = call;
            joinedBatch = &batch;
        }
    }
    drawJoined();
}

void ListDrawer::drawWithEffect(DrawCall call, Batch& batch, const DrawOrder& order, const DrawPass& pass) {
    batchUniforms_.clear();
    addMaps(batch, call.program);
    if (batch.plainMaterial) return drawOneByOne(call, batch, order, pass);

    batchUniforms_.push_back({"batchNumber", static_cast<double>(batch.serial)});
    batchUniforms_.insert(batchUniforms_.end(), uniforms_.begin(), uniforms_.end());
    call.uniforms = batchUniforms_;
    driver_.draw(call, batch);
}

void ListDrawer::addMaps(Batch& batch, ProgramId program) {
    const Effect& effect = batch.technique->effect();
    if (!batch.samplers && batch.plainMaterial) {
        batch.samplers = assignSamplers(effect, stores_.renderer.uniforms(program));
    } else if (!batch.samplers) {
        batch.samplers.emplace();
        for (const auto& [slot, page] : batch.pages)
            batch.samplers->push_back({samplerName(effect.description().maps[slot]), slot});
    }
    for (const SamplerSlot& sampler : *batch.samplers)
        for (const auto& [slot, page] : batch.pages)
            if (slot == sampler.slot) batchUniforms_.push_back({sampler.name, page});
}

void ListDrawer::drawOneByOne(DrawCall call, const Batch& batch, const DrawOrder& order, const DrawPass& pass) {
    const Material& material = *batch.plainMaterial;
    const std::vector<EffectParameter>& parameters = material.effect()->description().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i)
        batchUniforms_.push_back({parameters[i].name, material.values()[i]});
    batchUniforms_.push_back({"sheafAlphaCutoff", material.alphaCutoff()});
    batchUniforms_.insert(batchUniforms_.end(), uniforms_.begin(), uniforms_.end());
    const std::size_t ofAllInstances = batchUniforms_.size();

    for (const DrawRange& range : std::exchange(call.ranges, {})) {
        for (const VisibleItem& item : order.items().subspan(range.firstInstance, range.instanceCount)) {
            const auto matrices = matrixUniforms(pass, instances_.transform(item.slot));
            batchUniforms_.resize(ofAllInstances);
            batchUniforms_.insert(batchUniforms_.end(), matrices.begin(), matrices.end());
            const DrawRange single{.count = range.count, .first = range.first};
            call.ranges = {&single, 1};
            call.uniforms = batchUniforms_;
            driver_.draw(call, batch);
        }
    }
}

} // namespace sheaf
