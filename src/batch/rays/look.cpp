#include "batch/rays/look.hpp"

#include "batch/rays/table_reader.hpp"

namespace sheaf::rays {
namespace {

int dividedRoundingUp(int count, int divisor) {
    return (count + divisor - 1) / divisor;
}

void addTriangle(const MeshData& mesh, std::span<const std::uint32_t> indices, const vec2& corner, float leg,
                 std::vector<Baker::Vertex>& vertices) {
    const vec3& first = mesh.positions[indices[0]];
    const vec3 flatNormal =
        safeNormalize(cross(mesh.positions[indices[1]] - first, mesh.positions[indices[2]] - first));
    const std::array places{corner, corner + vec2(leg, 0), corner + vec2(0, leg)};
    for (std::size_t i = 0; i < places.size(); ++i) {
        Baker::Vertex& vertex = vertices.emplace_back(Baker::Vertex::of(mesh, indices[i]));
        if (mesh.normals.empty()) vertex.normal = flatNormal;
        // The mesh's colours multiply at the hit.
        vertex.color = vec4(1);
        vertex.place = places[i];
    }
}

} // namespace

void Look::describe(const GpuMaterial& material) {
    const MaterialTraits& traits = material.traits();
    cutoff_ = material.material()->alphaCutoff();
    if (material.material()->doubleSided()) flags_ |= lookIsDoubleSided;
    if (traits.isUnlit && !traits.isPlain) flags_ |= lookIsUnlit;
    if (traits.blends) flags_ |= lookBlends;
    if (traits.cutsOut) flags_ |= lookCutsOut;
}

void Look::makeNeutral(const GpuMaterial& material) {
    describe(material);
    flags_ &= ~lookCutsOut;
    const Entry texel = TableReader(nullptr).packTexel({vec4(0.5f), vec4(0, 1, 0, 1), vec3(0), vec2(0)});
    store({&texel, 1}, {});
}

Baker::Job Look::bakeFrom(const Source& source, int side) {
    describe(*source.material);
    Baker::Job job{
        .material = source.material,
        .world = source.world,
        .parameters = source.parameters,
        .needsBoth = source.material->traits().transmits,
        .take = [this](const Baker::Texels& texels, const Baker::Texels& volumes) { store(texels, volumes); }};
    if (source.plan.kind == TilePlan::Kind::Cells)
        planCells(*source.part, side, job);
    else
        planUvs(source.plan, source.plan.kind == TilePlan::Kind::Uvs ? side : 1, job);
    job.size = size_;
    return job;
}

void Look::planUvs(const TilePlan& plan, int side, Baker::Job& job) {
    size_ = clamp(ceil(plan.usefulSize - 0.01f), 1.f, static_cast<float>(side));
    const glm::mat2x3 rows = transpose(plan.toTile);
    mapping_ = {rows[0], rows[1]};
    if (plan.repeats) flags_ |= lookRepeats;
    if (plan.uvSet == 1) flags_ |= lookReadsSecondUvs;

    job.addVertices = [toTile = plan.toTile, size = vec2(size_)](std::vector<Baker::Vertex>& vertices) {
        const mat2 toUvs = glm::inverse(mat2(toTile));
        for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)}) {
            const vec2 uv = toUvs * (corner - toTile[2]);
            vertices.push_back({.position = vec3(corner, 0), .uv0 = uv, .uv1 = uv, .place = corner * size});
        }
    };
}

void Look::planCells(const MeshPart& part, int side, Baker::Job& job) {
    const int triangles = static_cast<int>(part.triangleCount());
    // Where there are more triangles than texels, neighbours in the list share one.
    const int sharers = dividedRoundingUp(triangles, side * side), cells = dividedRoundingUp(triangles, sharers);
    const int columns = static_cast<int>(std::ceil(std::sqrt(cells))), cellSide = side / columns;
    size_ = ivec2(columns, dividedRoundingUp(cells, columns)) * cellSide;
    mapping_[0] = vec3(cellSide, columns, sharers);
    flags_ |= lookHasCells;

    job.addVertices = [=, &part](std::vector<Baker::Vertex>& vertices) {
        for (int cell = 0; cell < cells; ++cell) {
            const ivec2 corner = ivec2(cell % columns, cell / columns) * cellSide;
            addTriangle(part.mesh->data(), part.indices().subspan(std::size_t{3} * cell * sharers, 3), corner,
                        static_cast<float>(cellSide) + cellOverhang, vertices);
        }
    };
}

void Look::findVolume(const Baker::Texels& volumes) {
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            const vec4 volume = volumes.at(x, y).numbers();
            if (volume.w != 0) volume_ = abs(volume);
            if (volume.w <= 0) continue;
            flags_ |= lookIsVolume;
            return;
        }
    }
}

void Look::store(const Baker::Texels& texels, const Baker::Texels& volumes) {
    if (volumes.first) findVolume(volumes);
    bool varies = false;
    for (int y = 0; y < size_.y && !varies; ++y)
        for (int x = 0; x < size_.x; ++x) varies |= texels.at(x, y) != texels.at(0, 0);
    if (!varies) size_ = ivec2(1);

    const std::size_t count = static_cast<std::size_t>(size_.x) * size_.y;
    table_.fit(block_, lookEntries + count);
    Entry* entries = table_.edit(block_);
    entries[lookTile] = ivec4(record() + lookEntries, size_, flags_);
    entries[lookMapping] = vec4(mapping_[0], cutoff_);
    entries[lookMapping + 1] = vec4(mapping_[1], 0);
    entries[lookVolume] = volume_;
    for (int y = 0; y < size_.y; ++y) std::copy_n(&texels.at(0, y), size_.x, entries + lookEntries + y * size_.x);

    const auto hasLight = [](const Entry& texel) { return TableReader(nullptr).isGlowing(texel.bits()); };
    glows_ = (flags_ & lookIsUnlit) == 0 && std::ranges::any_of(std::span(entries + lookEntries, count), hasLight);
}

} // namespace sheaf::rays
