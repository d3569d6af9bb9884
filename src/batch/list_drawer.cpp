#include "batch/list_drawer.hpp"

namespace sheaf {
namespace {

/// With fewer triangles, clearing the sieve's depths would cost more than it saves.
constexpr std::uint64_t fewestSifted = 4096, mostPixelsPerSifted = 100;
/// Where it finds little but back faces, the sieve costs more than it saves, and rests for a while.
constexpr std::uint64_t mostPercentKept = 35;
constexpr int passesBetweenTries = 30;
constexpr std::size_t mostIndicesAtOnce = 3 << 13;

bool isIn(const DrawPass& pass, const Batch& batch) {
    return batch.queue >= pass.firstQueue && batch.queue <= pass.lastQueue;
}

bool canBeSifted(const Batch& batch) {
    return batch.queue <= Queue::Masked && batch.technique->isRigid();
}

std::uint64_t indicesOf(const DrawRange& range) {
    return std::uint64_t{range.count} * range.instanceCount;
}

/// A small mesh is over before the processor would think of fetching it.
void prefetchStart(const auto& array) {
    constexpr std::size_t cacheLine = 64, lines = 12;
    const std::span bytes = std::as_bytes(array);
    for (std::size_t i = 0; i < std::min(bytes.size(), lines * cacheLine); i += cacheLine) prefetch(&bytes[i]);
}

RenderState renderState(const DrawList::State::Draw& draw, const DrawPass& pass) {
    const Batch& batch = *draw.batch;
    const bool blends = pass.kind == DrawPass::Kind::Color && batch.technique->layout().defines("ALPHA_BLEND");
    return {.cull = batch.doubleSided || pass.bothSides ? CullMode::None : CullMode::Back,
            .frontIsClockwise = draw.mirrored,
            .depthTest = pass.depthTest,
            .writeDepth = !blends,
            .blend = blends ? BlendMode::PremultipliedAlpha : BlendMode::Replace,
            .depthBias = pass.depthBias,
            .depthRange = pass.depthRange,
            .wireframe = pass.wireframe};
}

} // namespace

void ListDrawer::draw(DrawList::State& list, const DrawPass& pass, DeformationTable& deformations) {
    IRenderer& renderer = library_.renderer;
    renderer.setGlobal("materialTable", library_.materialTable.upload());
    if (list.isForData) renderer.setGlobal("dataTable", list.dataTexture);
    glm::dmat4 fromOrigin = pass.view;
    fromOrigin[3] = pass.view * glm::dvec4(list.origin, 1);
    renderer.setGlobal("passViewProjection", pass.projection * fromOrigin);
    const bool sifts = renderer.capabilities().software && prepareForSoftware(list, pass, pass.projection * fromOrigin);

    // Without their effects, neighbouring batches often need the same state, and then they go out together.
    DrawCall pending;
    const auto drawPending = [&] {
        if (!pending.ranges.empty()) drawWhole(std::exchange(pending, {}));
    };
    for (const DrawList::State::Draw& draw : list.draws) {
        Batch& batch = *draw.batch;
        if (!isIn(pass, batch)) continue;
        DrawCall call{.program = batch.technique->program(pass),
                      .geometry = batch.pool->geometry(),
                      .ranges = std::span(list.ranges).subspan(draw.firstRange, draw.rangeCount),
                      .topology = batch.topology,
                      .state = renderState(draw, pass),
                      .instances = list.buffer};
        if (batch.technique->isDeformed()) {
            renderer.setGlobal("deformerTable", library_.deformerTable.upload());
            renderer.setGlobal("deformationTable", deformations.upload());
        }
        const bool isSifted = sifts && canBeSifted(batch);
        if (!batch.technique->runsEffect(pass) && !isSifted) {
            if (call.program == pending.program && call.geometry == pending.geometry && call.state == pending.state &&
                call.ranges.data() == std::to_address(pending.ranges.end()))
                call.ranges = {pending.ranges.data(), std::to_address(call.ranges.end())};
            else
                drawPending();
            pending = call;
            continue;
        }
        drawPending();
        bindMaps(batch, call.program);
        uniforms_.push_back({"batchNumber", static_cast<double>(batch.serial)});
        call.uniforms = uniforms_;
        if (batch.plainMaterial)
            drawOneByOne(call, *batch.plainMaterial, list, pass);
        else if (isSifted)
            drawSifted(call, batch, list);
        else
            drawWhole(call);
    }
    drawPending();
    if (sifts && keptCount_ * 100 > siftedCount_ * mostPercentKept) list.passesWithoutSieve = passesBetweenTries;
}

bool ListDrawer::prepareForSoftware(DrawList::State& list, const DrawPass& pass, const glm::mat4& viewProjection) {
    std::uint64_t indices = 0, rigidIndices = 0;
    for (const DrawList::State::Draw& draw : list.draws) {
        if (!isIn(pass, *draw.batch)) continue;
        const std::uint64_t before = indices;
        for (const DrawRange& range : std::span(list.ranges).subspan(draw.firstRange, draw.rangeCount))
            indices += indicesOf(range);
        if (canBeSifted(*draw.batch)) rigidIndices += indices - before;
    }
    flushes_ = {indices, list.items.size()};

    const std::uint64_t pixels = std::uint64_t(pass.size.x) * pass.size.y;
    // A mesh that has changed since the cull no longer has the triangles that the device has.
    if (!library_.canSift() || !TriangleSieve::suits(pass) || !library_.staleMeshes.isEmpty() ||
        rigidIndices / 3 < std::max(fewestSifted, pixels / mostPixelsPerSifted))
        return false;
    if (list.passesWithoutSieve > 0) {
        --list.passesWithoutSieve;
        return false;
    }
    siftedCount_ = rigidIndices;
    keptCount_ = 0;
    sieve_.begin(pass, viewProjection);
    return true;
}

void ListDrawer::drawWhole(DrawCall call) {
    IRenderer& renderer = library_.renderer;
    std::span<const DrawRange> rest = call.ranges;
    for (std::size_t count = 0; renderer.capabilities().software && count < rest.size();) {
        if (!flushes_.advance(indicesOf(rest[count++]))) continue;
        call.ranges = rest.first(count);
        rest = rest.subspan(std::exchange(count, 0));
        renderer.draw(call);
        renderer.flush();
    }
    call.ranges = rest;
    if (!rest.empty()) renderer.draw(call);
}

void ListDrawer::prefetchAfter(std::size_t range, const DrawList::State& list) const {
    if (range + 2 >= list.ranges.size()) return;
    prefetch(&library_.groupShapes[list.rangeGroups[range + 2]]);
    prefetch(&library_.groupInfos[list.rangeGroups[range + 2]]);
    prefetch(&list.source->transform(list.items[list.ranges[range + 2].firstInstance].slot));
    const Group::Shape& next = library_.groupShapes[list.rangeGroups[range + 1]];
    prefetchStart(next.indices);
    prefetchStart(next.positions);
}

void ListDrawer::drawSifted(DrawCall call, const Batch& batch, const DrawList::State& list) {
    const auto send = [&] {
        if (siftedRanges_.empty()) return;
        call.geometry = batch.pool->withIndices(siftedIndices_);
        call.ranges = siftedRanges_;
        library_.renderer.draw(call);
        keptCount_ += siftedIndices_.size();
        siftedIndices_.clear();
        siftedRanges_.clear();
    };
    siftedIndices_.clear();
    siftedRanges_.clear();
    for (const DrawRange& range : std::exchange(call.ranges, {})) {
        const std::size_t number = &range - list.ranges.data();
        prefetchAfter(number, list);
        const std::uint32_t group = list.rangeGroups[number];
        const Group::Shape& shape = library_.groupShapes[group];
        const std::span all = shape.indices.subspan(range.first - library_.groupInfos[group].firstIndex, range.count);
        for (std::uint32_t item = range.firstInstance; item < range.firstInstance + range.instanceCount; ++item) {
            const Transform& world = list.source->transform(list.items[item].slot);
            const TriangleSieve::Subject subject{.positions = shape.positions.data(),
                                                 .reach = shape.reach,
                                                 .firstVertex = shape.firstVertex,
                                                 .basis = world.basis,
                                                 .offset = world.translation - list.origin,
                                                 .state = call.state,
                                                 .isSolid = batch.isSolid()};
            for (std::size_t done = 0; done < all.size(); done += mostIndicesAtOnce) {
                const auto first = static_cast<std::uint32_t>(siftedIndices_.size());
                const std::span some = all.subspan(done, std::min(mostIndicesAtOnce, all.size() - done));
                sieve_.sift(subject, some, siftedIndices_);
                if (const auto count = static_cast<std::uint32_t>(siftedIndices_.size() - first); count > 0)
                    siftedRanges_.push_back({count, 1, first, 0, item});
                if (!flushes_.advance(some.size())) continue;
                send();
                library_.renderer.flush();
            }
        }
    }
    send();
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
