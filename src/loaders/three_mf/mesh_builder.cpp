#include "loaders/three_mf/mesh_builder.hpp"

#include "loaders/three_mf/atlas.hpp"
#include "loaders/three_mf/paint.hpp"
#include "loaders/three_mf/vertex_copies.hpp"

#include <sheaf/geometry/processing.hpp>

namespace sheaf::three_mf {
namespace {

constexpr glm::vec4 white(1);

std::array<float, 4> toArray(const glm::vec4& color) {
    return {color.r, color.g, color.b, color.a};
}

Surface surfaceOf(const Appearance& appearance) {
    Surface surface{.finish = appearance.finish};
    if (appearance.texture) surface.texture = &appearance.texture->texture;
    if (appearance.materials) {
        surface.name = appearance.materials->names[appearance.material];
        surface.color = toArray(appearance.materials->colors[appearance.material]);
    }
    if (appearance.colors) {
        const auto isSeeThrough = [](const glm::vec4& color) { return color.a < 1; };
        surface.color = toArray(white);
        surface.blends = !appearance.texture && std::ranges::any_of(*appearance.colors, isSeeThrough);
    }
    return surface;
}

class MeshBuilder {
public:
    MeshBuilder(SourceMesh source, const MeshTools& tools)
        : source_(std::move(source)), tools_(tools), mesh_{.positions = std::move(source_.positions)},
          copies_(mesh_, tools.context) {
        if (!tools.showsPaint) source_.paint.clear();
        const auto needsAttributes = [](const CornerProperties& properties) {
            return properties.group && properties.group->kind != PropertyGroup::Kind::Materials;
        };
        hasAttributes_ =
            needsAttributes(source_.properties) || std::ranges::any_of(source_.triangleProperties, needsAttributes);
    }

    BuiltMesh build(std::span<const Volume> volumes) && {
        std::size_t next = 0;
        for (const Volume& volume : volumes) {
            const std::size_t end = std::min(volume.lastTriangle + std::size_t{1}, source_.triangleCount());
            const std::size_t first = std::max(next, std::min<std::size_t>(volume.firstTriangle, end));
            addTriangles(next, first, 0);
            if (volume.role == Volume::Role::Solid) addTriangles(first, end, volume.filament);
            needsWelding_ |= volume.role != Volume::Role::Solid;
            next = std::max(first, end);
        }
        addTriangles(next, source_.triangleCount(), 0);
        if (!unbaked_.empty()) addBakedTriangles();
        return finish();
    }

private:
    [[nodiscard]] std::uint32_t vertexAt(std::size_t triangle, std::size_t corner) const {
        return source_.indices[3 * triangle + corner];
    }
    [[nodiscard]] const CornerProperties& propertiesOf(std::size_t triangle) const {
        return source_.triangleProperties.empty() ? source_.properties : source_.triangleProperties[triangle];
    }
    [[nodiscard]] bool isPainted(std::size_t triangle) const {
        return triangle < source_.paint.size() && !source_.paint[triangle].empty() && !propertiesOf(triangle).group;
    }

    std::vector<std::uint32_t>& indicesOf(const Surface& surface) {
        const auto [entry, isNew] = placeOfSurface_.try_emplace(surface, indices_.size());
        if (isNew) indices_.push_back({surface, {}});
        return indices_[entry->second].second;
    }

    /// Neighbours mostly look the same, so it goes through them a stretch at a time.
    void addTriangles(std::size_t first, std::size_t end, Filament filament) {
        while (first < end) {
            if (first % 4096 == 0) tools_.context.stopIfCancelled();
            if (isPainted(first)) {
                addPainted(first++, filament);
                continue;
            }
            std::size_t other = first + 1;
            while (other < end && propertiesOf(other) == propertiesOf(first) && !isPainted(other)) ++other;
            if (propertiesOf(first).group)
                addWithProperties(first, other);
            else
                addStretch(first, other, {.filament = filament}, {});
            first = other;
        }
    }

    void addWithProperties(std::size_t first, std::size_t end) {
        Appearance appearance = appearanceOf(propertiesOf(first));
        if (appearance.needsBaking) {
            while (first < end) unbaked_.push_back(first++);
            return;
        }
        Surface surface = surfaceOf(appearance);
        // An object of one colour needs none at its vertices.
        const bool isWhole = end - first == source_.triangleCount();
        if (isWhole && appearance.colors && std::ranges::count(*appearance.colors, appearance.colors->front()) == 3) {
            surface.color = toArray(appearance.colors->front());
            appearance.colors.reset();
        }
        addStretch(first, end, surface, appearance);
    }

    void addStretch(std::size_t first, std::size_t end, const Surface& surface, const Appearance& appearance) {
        std::vector<std::uint32_t>& indices = indicesOf(surface);
        if (!hasAttributes_) {
            const auto stretch = std::span(source_.indices).subspan(3 * first, 3 * (end - first));
            indices.insert(indices.end(), stretch.begin(), stretch.end());
            return;
        }
        const std::array colors = appearance.colors.value_or(std::array{white, white, white});
        for (std::size_t triangle = first; triangle < end; ++triangle)
            for (std::size_t i = 0; i < 3; ++i)
                indices.push_back(copies_.with(vertexAt(triangle, i), colors[i], appearance.uvs[i]));
    }

    void addPainted(std::size_t triangle, Filament unpainted) {
        tools_.budget.spend(source_.paint[triangle].size(), 3 * sizeof(PaintedPiece));
        const std::vector<PaintedPiece> pieces = decodePaint(source_.paint[triangle]);
        const auto surfaceOfPiece = [&](Filament filament) {
            return Surface{.filament = filament != 0 ? filament : unpainted};
        };
        if (pieces.empty()) tools_.context.warn("some triangles have paint that cannot be read, which is left out");
        if (pieces.size() <= 1)
            return addStretch(triangle, triangle + 1, surfaceOfPiece(pieces.empty() ? 0 : pieces.front().filament), {});

        glm::mat3 corners;
        for (int i = 0; i < 3; ++i) corners[i] = mesh_.positions[vertexAt(triangle, i)];
        for (const PaintedPiece& piece : pieces) {
            std::vector<std::uint32_t>& indices = indicesOf(surfaceOfPiece(piece.filament));
            for (const glm::vec3& weights : piece.corners) indices.push_back(copies_.add(corners * weights));
        }
        needsWelding_ = true;
    }

    void addBakedTriangles() {
        std::vector<CornerProperties> properties;
        properties.reserve(unbaked_.size());
        for (const std::size_t triangle : unbaked_) properties.push_back(propertiesOf(triangle));
        const glm::vec4 beneath =
            source_.properties.group ? LayerStack(source_.properties, plainGrey).colorAt({1, 0, 0}) : plainGrey;
        const Atlas atlas = bakeLayers(properties, beneath, tools_.budget, tools_.context);
        const Texture* texture = tools_.materials.keep(atlas.texture);

        for (std::size_t i = 0; i < unbaked_.size(); ++i) {
            Surface surface = surfaceOf(appearanceOf(properties[i]));
            surface.texture = texture;
            surface.blends = !atlas.isOpaque;
            if (surface.finish && surface.finish->maps) surface.finish = nullptr; // Its maps have other coordinates.
            addStretch(unbaked_[i], unbaked_[i] + 1, surface, {.uvs = atlas.uvs[i]});
        }
    }

    BuiltMesh finish() {
        BuiltMesh built;
        bool isTextured = false;
        for (auto& [surface, indices] : indices_) {
            checkMeshSize(mesh_.indices.size() + indices.size(), tools_.context);
            const auto firstIndex = static_cast<std::uint32_t>(mesh_.indices.size());
            built.ranges.push_back({surface, firstIndex, static_cast<std::uint32_t>(indices.size())});
            if (firstIndex == 0)
                mesh_.indices = std::move(indices);
            else
                mesh_.indices.insert(mesh_.indices.end(), indices.begin(), indices.end());
            isTextured |= surface.texture != nullptr;
        }
        if (mesh_.indices.empty()) return {};
        if (std::ranges::all_of(mesh_.colors, [](const glm::vec4& color) { return color == white; }))
            mesh_.colors = std::vector<glm::vec4>();
        if (!isTextured) mesh_.uvs = {};
        if (needsWelding_) weld(mesh_);
        built.mesh = std::make_shared<Mesh>(std::move(mesh_));
        return built;
    }

    SourceMesh source_;
    const MeshTools& tools_;
    MeshData mesh_;
    VertexCopies copies_;
    /// In the order of their first triangles.
    std::vector<std::pair<Surface, std::vector<std::uint32_t>>> indices_;
    std::map<Surface, std::size_t> placeOfSurface_;
    /// The triangles that wait for `addBakedTriangles`.
    std::vector<std::size_t> unbaked_;
    /// Whether any corner may have a colour or a UV.
    bool hasAttributes_ = false;
    bool needsWelding_ = false;
};

} // namespace

BuiltMesh buildMesh(SourceMesh source, std::span<const Volume> volumes, const MeshTools& tools) {
    return MeshBuilder(std::move(source), tools).build(volumes);
}

} // namespace sheaf::three_mf
