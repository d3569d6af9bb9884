#include "batch/rays/baker.hpp"

#include "core/at_end.hpp"
#include "core/large_array.hpp"

namespace sheaf::rays {
namespace {

VertexLayout layoutOfVertices() {
    using Vertex = Baker::Vertex;
    constexpr ComponentType number = ComponentType::Float32;
    return {sizeof(Vertex),
            {{0, 3, number, offsetof(Vertex, position)},
             {1, 3, number, offsetof(Vertex, normal)},
             {2, 2, number, offsetof(Vertex, uv0)},
             {4, 4, number, offsetof(Vertex, color)},
             {5, 2, number, offsetof(Vertex, uv1)},
             {7, 2, number, offsetof(Vertex, place)}}};
}

/// Those above but the place, by `attributeMacros`.
constexpr AttributeSet bakedAttributes = 0b110111;

/// The origin of the frame is that of the world.
GpuInstance instanceOf(const Baker::Job& job) {
    constexpr std::uint16_t halfOne = 0x3C00;
    return {.basis = job.world.basis,
            .offset = job.world.translation,
            .parameters = job.parameters,
            .tint = {halfOne, halfOne, halfOne, halfOne},
            .materialAndFlags = job.material->firstEntry(),
            .entry = 0};
}

} // namespace

Baker::Vertex Baker::Vertex::of(const MeshData& mesh, std::size_t index) {
    Vertex vertex{.position = mesh.positions[index], .normal = vec3(0)};
    if (!mesh.normals.empty()) vertex.normal = mesh.normals[index];
    if (!mesh.uvs[0].empty()) vertex.uv0 = mesh.uvs[0][index];
    vertex.uv1 = mesh.uvs[1].empty() ? vertex.uv0 : mesh.uvs[1][index];
    if (!mesh.colors.empty()) vertex.color = mesh.colors[index];
    return vertex;
}

Baker::Job Baker::displacing(Job job, MeshData& mesh, std::size_t first) {
    const int count = static_cast<int>(std::min<std::size_t>(mesh.positions.size() - first, sheetTexels));
    job.primitive = Primitive::Points;
    job.size = {std::min(count, sheetSide), (count + sheetSide - 1) / sheetSide};
    job.needsBoth = !mesh.normals.empty();
    job.addVertices = [=, &mesh](std::vector<Vertex>& vertices) {
        for (int i = 0; i < count; ++i)
            vertices.emplace_back(Vertex::of(mesh, first + i)).place = vec2(ivec2(i % sheetSide, i / sheetSide)) + 0.5f;
    };
    job.take = [=, &mesh](const Texels& positions, const Texels& normals) {
        for (int i = 0; i < count; ++i) {
            mesh.positions[first + i] = positions.at(i % sheetSide, i / sheetSide).numbers();
            if (normals.first) mesh.normals[first + i] = normals.at(i % sheetSide, i / sheetSide).numbers();
        }
    };
    return job;
}

void Baker::run(std::vector<Job> jobs, float time) {
    const AtEnd end([&] { techniques_.clear(); });
    std::ranges::sort(jobs, std::greater(), [](const Job& job) { return job.size.y; });
    for (std::span<const Job> left = jobs; !left.empty();) {
        const Sheet sheet = arrange(left);
        bake(sheet, time);
        left = left.subspan(sheet.jobs.size());
    }
}

Baker::Sheet Baker::arrange(std::span<const Job> jobs) {
    Sheet sheet;
    ivec2 next(0);
    for (const Job& job : jobs) {
        if (next.x + job.size.x > sheetSide) next = {0, sheet.size.y};
        if (next.y + job.size.y > sheetSide) break;
        sheet.corners.push_back(next);
        sheet.size = max(sheet.size, next + job.size);
        next.x += job.size.x;
    }
    sheet.jobs = jobs.first(sheet.corners.size());
    return sheet;
}

void Baker::bake(const Sheet& sheet, float time) {
    IRenderer& renderer = stores_.renderer;
    const bool needsBoth = std::ranges::any_of(sheet.jobs, &Job::needsBoth);
    std::vector<Owned<TextureId>> textures(needsBoth ? 2 : 1);
    TargetDescription outputs;
    for (Owned<TextureId>& texture : textures) {
        texture = renderer.createTexture({sheet.size.x, sheet.size.y, TextureFormat::Rgba32UInt});
        outputs.colors.push_back({texture});
    }
    const Owned<TargetId> target = renderer.createTarget(outputs);
    renderer.beginPass({.target = target, .viewport = {0, 0, sheet.size.x, sheet.size.y}, .clearColor = vec4(0)});
    draw(sheet, time);
    renderer.endPass();

    const auto read = [&](int output) {
        std::vector<Entry> texels = largeArray<Entry>(static_cast<std::size_t>(sheet.size.x) * sheet.size.y);
        const Owned<BufferId> buffer = renderer.startRead(target, output);
        renderer.readBuffer(buffer, std::as_writable_bytes(std::span(texels)));
        return texels;
    };
    const std::vector<Entry> first = read(0);
    const std::vector<Entry> second = needsBoth ? read(1) : std::vector<Entry>();
    for (std::size_t i = 0; i < sheet.jobs.size(); ++i) {
        const int offset = sheet.corners[i].y * sheet.size.x + sheet.corners[i].x;
        const Job& job = sheet.jobs[i];
        job.take({&first[offset], sheet.size.x}, {job.needsBoth ? &second[offset] : nullptr, sheet.size.x});
    }
}

void Baker::draw(const Sheet& sheet, float time) {
    std::vector<Vertex> vertices;
    std::vector<GpuInstance> instances;
    std::vector<DrawRange> ranges;
    for (std::uint32_t i = 0; i < sheet.jobs.size(); ++i) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        sheet.jobs[i].addVertices(vertices);
        for (Vertex& vertex : std::span(vertices).subspan(first))
            vertex.place = (vertex.place + vec2(sheet.corners[i])) / vec2(sheet.size) * 2.f - 1.f;
        instances.push_back(instanceOf(sheet.jobs[i]));
        ranges.push_back(
            {.count = static_cast<std::uint32_t>(vertices.size()) - first, .first = first, .firstInstance = i});
    }

    IRenderer& renderer = stores_.renderer;
    const auto bufferOf = [&](const auto& elements) {
        return renderer.createBuffer({.data = std::as_bytes(std::span(elements)), .role = BufferRole::Vertices});
    };
    const Owned<BufferId> vertexBuffer = bufferOf(vertices), instanceBuffer = bufferOf(instances);
    const Owned<GeometryId> geometry = renderer.createGeometry(
        {.streams = {{vertexBuffer, layoutOfVertices()}}, .instanceLayout = GpuInstance::layout()});
    const ViewUniforms view{mat4(1), mat4(1), sheet.size, 1, 1, 1};
    const std::vector<Uniform> common{
        {FrameUniforms::blockName, frameBlock_.send(renderer, {.time = time, .perspective = 0})},
        {ViewUniforms::blockName, viewBlock_.send(renderer, view)},
        {"materialTable", stores_.materials.table()}};

    for (std::size_t i = 0; i < sheet.jobs.size(); ++i) {
        const Job& job = sheet.jobs[i];
        const std::vector<GpuMaterial::Binding>& bindings = job.material->bindings();
        std::vector<Uniform> uniforms = common;
        std::vector<std::string> names(bindings.size());
        for (std::size_t map = 0; map < bindings.size(); ++map) {
            names[map] = samplerName(job.material->material()->effect()->description().maps[bindings[map].slot]);
            // Without anisotropic filtering, which differs between drivers.
            const SamplerId sampler =
                renderer.sampler({job.material->material()->textures()[bindings[map].slot].sampler});
            uniforms.push_back({names[map], SampledTexture{bindings[map].surface.texture, sampler}});
        }
        renderer.draw({.program = programFor(job),
                       .geometry = geometry,
                       .ranges = {&ranges[i], 1},
                       .uniforms = uniforms,
                       .topology = job.primitive == Primitive::Points ? Topology::Points : Topology::Triangles,
                       .state = {.cull = CullMode::None, .depthTest = DepthTest::Always, .writeDepth = false},
                       .instances = instanceBuffer});
    }
}

ProgramId Baker::programFor(const Job& job) {
    const std::shared_ptr<const Effect>& effect = job.material->material()->effect();
    MaterialLayout layout = job.material->layout();
    // These change nothing that a built-in effect bakes, so more materials share a program without them.
    if (Effect::builtin(effect->name()) == effect)
        for (const AlphaMode mode : {AlphaMode::Mask, AlphaMode::Blend})
            for (const std::string& macro : macrosOf(mode, true)) std::erase(layout.macros, macro);
    const auto technique = techniques_.try_emplace({effect.get(), layout, job.primitive}, stores_.programs, effect,
                                                   layout, bakedAttributes, job.primitive);
    const DrawPass pass{.defines = "#define BAKING\n",
                        .fragment = job.primitive == Primitive::Points ? vertexEnding_ : surfaceEnding_};
    return technique.first->second.program(pass, {});
}

} // namespace sheaf::rays
