#include "loaders/fbx/geometry/geometry.hpp"

#include "core/large_array.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/triangulator.hpp"
#include "loaders/fbx/geometry/vertices.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace sheaf::fbx {
namespace {

/// The layers with which FBX 6 gives textures to polygons.
constexpr std::pair<std::string_view, MapRole> textureLayers[] = {
    {"LayerElementTexture", MapRole::Color},
    {"LayerElementEmissive_Textures", MapRole::Emissive},
    {"LayerElementEmissiveTextures", MapRole::Emissive},
    {"LayerElementSpecularTextures", MapRole::Specular},
    {"LayerElementTransparentTextures", MapRole::Opacity},
    {"LayerElementNormalMapTextures", MapRole::Normal},
    {"LayerElementBumpTextures", MapRole::Bump},
};

/// -1 is none.
int choiceAt(const Layer& layer, const Corner& corner) {
    return layer.empty() ? -1 : convertNumber<int>(layer.at(corner, glm::vec1(-1)).x);
}

class GeometryReader {
public:
    GeometryReader(const Object& mesh, const Document& document)
        : mesh_(mesh), record_(*mesh.record), document_(document), budget_(document.budget()) {}

    Geometry read(const GeometryNeeds& needs) && {
        // Unpacking the arrays is half of the work.
        const std::function<void()> steps[] = {[&] { readNormals(); }, [&] { readOtherLayers(needs); },
                                               [&] { readPolygons(needs.loosePoints); }};
        const Record& points = record_.child("Vertices");
        const std::size_t pointBytes = points.valueBytes.size() + points.child("a").valueBytes.size();
        // The other arrays are at least as large again.
        document_.forEach(std::size(steps), [&](std::size_t i) { steps[i](); }, 2 * pointBytes);

        const Deformers deformers(mesh_, points_.size(), document_);
        for (const Primitive primitive : {Primitive::Triangles, Primitive::Lines, Primitive::Points})
            if (cornerCounts_[static_cast<int>(primitive)] > 0) addMesh(primitive, deformers);
        result_.bones = deformers.bones();
        result_.blendChannels = deformers.channels();
        return std::move(result_);
    }

private:
    /// The indices of one surface, and a corner of its first polygon.
    struct Batch {
        Corner firstCorner;
        std::vector<std::uint32_t> indices;
    };

    void readPoints() {
        const std::vector<double> numbers = record_.child("Vertices").numbers<double>(budget_);
        checkMeshSize(numbers.size() / 3, document_.context());
        Bounds bounds;
        for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) bounds.include(glm::make_vec3(&numbers[i]));
        result_.origin = localOrigin(bounds);
        reserveLarge(points_, numbers.size() / 3);
        for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
            points_.emplace_back(glm::make_vec3(&numbers[i]) - result_.origin);
    }

    /// The last corner of each polygon has its bits inverted, which makes it negative.
    static std::uint32_t pointOf(std::int32_t corner) { return corner < 0 ? ~corner : corner; }
    static Primitive primitiveOfPolygon(std::size_t corners) {
        return static_cast<Primitive>(std::min<std::size_t>(corners, 3) - 1);
    }

    void readPolygons(bool loosePoints) {
        readPoints();
        corners_ = record_.child("PolygonVertexIndex").numbers<std::int32_t>(budget_);
        checkMeshSize(corners_.size(), document_.context());
        if (corners_.empty() && loosePoints)
            for (std::size_t i = 0; i < points_.size(); ++i) corners_.push_back(~static_cast<std::int32_t>(i));
        if (!corners_.empty() && corners_.back() >= 0) corners_.back() = ~corners_.back();

        for (const std::int32_t corner : corners_)
            if (pointOf(corner) >= points_.size())
                fail(ErrorCode::InvalidData, "a polygon names point ", pointOf(corner), " of ", points_.size());
        forEachPolygon([&](const Corner& /*first*/, std::uint32_t count) {
            cornerCounts_[static_cast<int>(primitiveOfPolygon(count))] += count;
            triangleCount_ += std::max(count, 2U) - 2;
        });
    }

    template <class Visit>
    void forEachPolygon(const Visit& visit) const {
        std::uint32_t start = 0, polygon = 0;
        for (std::uint32_t i = 0; i < corners_.size(); ++i) {
            if (corners_[i] >= 0) continue;
            visit(Corner{pointOf(corners_[start]), start, polygon++}, i + 1 - start);
            start = i + 1;
        }
    }

    [[nodiscard]] Layer readLayer(std::string_view element, const LayerKind& kind) const {
        return {record_.child(element), kind, budget_};
    }

    void readNormals() { layers_.normals = readLayer("LayerElementNormal", {"Normals", "NormalsIndex", 3}); }

    void readOtherLayers(const GeometryNeeds& needs) {
        layers_.colors = readLayer("LayerElementColor", {"Colors", "ColorIndex", 4});
        readUvSets(needs.uvSets);
        if (needs.tangents && !result_.secondUvSet) {
            layers_.tangents = readLayer("LayerElementTangent", {"Tangents", "TangentsIndex", 3});
            layers_.binormals = readLayer("LayerElementBinormal", {"Binormals", "BinormalsIndex", 3});
        }
        materials_ = readLayer("LayerElementMaterial", {"Materials", "", 1});
        for (const auto& [element, role] : textureLayers) textures_.push_back(readLayer(element, {"TextureId", "", 1}));
    }

    void readUvSets(const std::set<std::string_view>& wanted) {
        const auto nameOf = [](const Record* set) { return set->child("Name").value().text; };
        std::vector<const Record*> sets;
        for (const Record& element : record_.children)
            if (element.name == "LayerElementUV") sets.push_back(&element);
        if (sets.size() > 1) {
            const auto second = std::find_if(sets.begin() + 1, sets.end(), [&](const Record* set) {
                return nameOf(set) != nameOf(sets[0]) && wanted.contains(nameOf(set));
            });
            if (second != sets.end()) {
                sets[1] = *second;
                result_.secondUvSet = nameOf(sets[1]);
            }
        }
        for (std::size_t i = 0; i < std::min(sets.size(), layers_.uvs.size()); ++i)
            layers_.uvs[i] = Layer(*sets[i], {"UV", "UVIndex", 2}, budget_);
    }

    /// By material, and then by colour texture.
    std::map<std::pair<int, int>, Batch> sortPolygons(Primitive primitive, VertexBuilder& vertices) const {
        std::map<std::pair<int, int>, Batch> batches;
        auto batch = batches.end();
        std::vector<std::uint32_t> polygon;
        forEachPolygon([&](const Corner& first, std::uint32_t count) {
            if (primitiveOfPolygon(count) != primitive) return;
            const std::pair look(std::max(choiceAt(materials_, first), 0), choiceAt(textures_.front(), first));
            if (batch == batches.end() || batch->first != look) batch = batches.try_emplace(look, Batch{first}).first;
            // Most meshes have one batch.
            if (primitive == Primitive::Triangles && batches.size() == 1 && batch->second.indices.empty())
                reserveLarge(batch->second.indices, 3 * triangleCount_);

            polygon.clear();
            for (std::uint32_t corner = first.corner; corner < first.corner + count; ++corner)
                polygon.push_back(vertices.vertexFor({pointOf(corners_[corner]), corner, first.polygon}));
            std::vector<std::uint32_t>& indices = batch->second.indices;
            if (primitive == Primitive::Triangles)
                triangulate(vertices.positions(), polygon, indices, mesh_.name, document_.context());
            else
                indices.insert(indices.end(), polygon.begin(), polygon.end());
        });
        return batches;
    }

    void addMesh(Primitive primitive, const Deformers& deformers) {
        VertexBuilder vertices(points_, layers_, cornerCounts_[static_cast<int>(primitive)]);
        auto batches = sortPolygons(primitive, vertices);
        MeshData data = vertices.takeVertices();
        data.primitive = primitive;
        if (primitive != Primitive::Triangles) data.normals = {};

        const std::size_t firstSurface = result_.surfaces.size();
        for (auto& [look, batch] : batches) {
            checkMeshSize(data.indices.size() + batch.indices.size(), document_.context());
            Surface& surface = result_.surfaces.emplace_back();
            surface.part.firstIndex = static_cast<std::uint32_t>(data.indices.size());
            surface.part.indexCount = static_cast<std::uint32_t>(batch.indices.size());
            surface.material = look.first;
            for (std::size_t i = 0; i < textures_.size(); ++i)
                if (const int texture = choiceAt(textures_[i], batch.firstCorner); texture >= 0)
                    surface.textures[textureLayers[i].second] = texture;
            if (data.indices.empty())
                data.indices = std::move(batch.indices);
            else
                data.indices.insert(data.indices.end(), batch.indices.begin(), batch.indices.end());
        }

        repairAttributes(data);
        if (data.normals.empty()) data.tangents = {};
        windWithNormals(data);
        if (!deformers.bones().empty() || !deformers.channels().empty())
            deformers.addTo(data, vertices.pointsOfVertices());
        const auto mesh = std::make_shared<Mesh>(std::move(data));
        for (Surface& surface : std::span(result_.surfaces).subspan(firstSurface)) surface.part.mesh = mesh;
    }

    const Object& mesh_;
    const Record& record_;
    const Document& document_;
    ExpansionBudget& budget_;
    Geometry result_;
    std::vector<glm::vec3> points_;
    std::vector<std::int32_t> corners_;
    std::array<std::size_t, 3> cornerCounts_{}; ///< By primitive.
    std::size_t triangleCount_ = 0;
    VertexLayers layers_;
    Layer materials_;
    std::vector<Layer> textures_; ///< One for each of `textureLayers`.
};

} // namespace

Geometry readGeometry(const Object& mesh, const GeometryNeeds& needs, const Document& document) try {
    return GeometryReader(mesh, document).read(needs);
} catch (const Error& error) {
    const std::string& name = mesh.name.empty() && !mesh.targets.empty() ? mesh.targets[0].object->name : mesh.name;
    fail(error.code(), "mesh \"", name, "\": ", error.what());
}

} // namespace sheaf::fbx
