#include "batch/submission/edge_drawer.hpp"

#include "batch/submission/list_drawer.hpp"
#include "core/text.hpp"

#include <cstring>

namespace sheaf {
namespace {

constexpr std::uint32_t indicesPerEdge = 6;

} // namespace

void EdgeDrawer::draw(const VisibleSet& visible, const DrawPass& pass, const EdgeLines& lines) {
    runs_.collect(visible, pass, lines);
    if (runs_.rigid().empty() && runs_.bent().empty()) return;
    if (rectangles_.empty()) makeGeometry();

    const SampledTexture table = stores_.meshes.edgeTable();
    const ViewUniforms view = viewUniformsOf(pass, visible.viewpoint);
    uniforms_.assign({{ViewUniforms::blockName, viewBlock_.send(stores_.renderer, view)},
                      {"edgeTable", table},
                      {"edgeDepths", lines.depth},
                      {"depthError", lines.depthError},
                      {"lineWidth", lines.width * pass.pixelScale},
                      {"creaseCosine", creaseCosineOf(lines)},
                      {"drawsSilhouettes", lines.silhouettes},
                      {"hiddenOpacity", lines.hiddenOpacity}});
    uniforms_.insert(uniforms_.end(), pass.uniforms.begin(), pass.uniforms.end());
    if (!runs_.rigid().empty()) drawRuns(runs_.rigid(), programFor(pass.defines, false));
    if (runs_.bent().empty()) return;

    uniforms_.push_back({"deformerTable", table});
    uniforms_.push_back({"deformationTable", deformations_.upload()});
    drawRuns(runs_.bent(), programFor(pass.defines, true));
}

void EdgeDrawer::makeGeometry() {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t edge = 0; edge < GpuEdges::Run::mostRecords; ++edge)
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * edge + corner);
    IRenderer& renderer = stores_.renderer;
    indices_ = renderer.createBuffer({.data = std::as_bytes(std::span(indices)), .role = BufferRole::Indices});
    instances_ = renderer.createBuffer({.usage = BufferUsage::Dynamic, .role = BufferRole::Vertices});
    rectangles_ = renderer.createGeometry({.indices = indices_, .instanceLayout = PlacedEdgeRun::layout()});
}

ProgramId EdgeDrawer::programFor(std::string_view defines, bool bends) {
    for (const Variant& variant : variants_)
        if (variant.defines == defines && variant.bends == bends) return variant.program->id;

    constexpr std::size_t mostVariants = 8;
    if (variants_.size() == mostVariants) variants_.erase(variants_.begin());
    const auto stage = [&](std::string_view file) {
        return Shader({"edges", concat(defines, bends ? "#define HAS_DEFORMERS\n" : "", "#include \"", file, "\"\n")});
    };
    const auto program = stores_.programs.acquire(stage("sheaf/edges/edge.vert"), stage("sheaf/edges/edge.frag"));
    return variants_.emplace_back(Variant{std::string(defines), bends, program}).program->id;
}

void EdgeDrawer::drawRuns(std::span<const PlacedEdgeRun> runs, ProgramId program) {
    IRenderer& renderer = stores_.renderer;
    std::memcpy(renderer.mapBuffer(instances_, runs.size_bytes()).data(), runs.data(), runs.size_bytes());
    renderer.unmapBuffer(instances_);

    const DrawRange range{indicesPerEdge * GpuEdges::Run::mostRecords, static_cast<std::uint32_t>(runs.size())};
    // Where lines meet or crowd, their soft rims must not add up.
    constexpr RenderState state{
        .cull = CullMode::None, .depthTest = DepthTest::Always, .writeDepth = false, .blend = BlendMode::Max};
    renderer.draw({.program = program,
                   .geometry = rectangles_,
                   .ranges = {&range, 1},
                   .uniforms = uniforms_,
                   .state = state,
                   .instances = instances_});
}

} // namespace sheaf
