#include "loaders/ply/ply_loader.hpp"

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/source_material.hpp"
#include "loaders/common/triangulator.hpp"
#include "loaders/ply/ply_body.hpp"

#include <sheaf/geometry/processing.hpp>

#include <algorithm>
#include <numeric>

namespace sheaf {
namespace {

bool varies(const std::vector<glm::vec4>& colors) {
    return std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end();
}

void copyVertex(const MeshData& from, std::uint32_t vertex, MeshData& to) {
    to.positions.push_back(from.positions[vertex]);
    if (!from.normals.empty()) to.normals.push_back(from.normals[vertex]);
    if (!from.uvs[0].empty()) to.uvs[0].push_back(from.uvs[0][vertex]);
    if (!from.uvs[1].empty()) to.uvs[1].push_back(from.uvs[1][vertex]);
    if (!from.colors.empty()) to.colors.push_back(from.colors[vertex]);
}

class ModelBuilder {
public:
    ModelBuilder(const PlyHeader& header, PlyBody body, LoadContext& context)
        : body_(std::move(body)), context_(context) {
        // Programs that write both kinds of colour fill the one that is not in use with a constant.
        if (varies(body_.vertices.colors)) body_.faceColors = {};
        createMaterialsFor(header);
    }

    ModelData build() && {
        if (!body_.edges.empty()) addIndexed(body_.vertices, Primitive::Lines, std::move(body_.edges));
        if (!body_.faceColors.empty() || !body_.cornerUvs.empty()) addFacesCornerByCorner();

        std::vector<std::uint32_t> triangles = std::move(body_.stripTriangles);
        triangles.reserve(triangles.size() + body_.corners.size());
        forEachFace([&](std::size_t, std::size_t, auto polygon) {
            triangulate(body_.vertices.positions, polygon, triangles, {}, context_);
        });
        if (!triangles.empty()) {
            addIndexed(std::move(body_.vertices), Primitive::Triangles, std::move(triangles));
        } else if (parts_.empty()) {
            std::vector<std::uint32_t> points(body_.vertices.positions.size());
            std::iota(points.begin(), points.end(), 0);
            addIndexed(std::move(body_.vertices), Primitive::Points, std::move(points));
        }
        ModelData model;
        addGeometryNode(model, {}, body_.origin, std::move(parts_));
        return model;
    }

private:
    /// One for each texture, and then a plain one.
    void createMaterialsFor(const PlyHeader& header) {
        const std::vector<glm::vec4>& colors = body_.faceColors.empty() ? body_.vertices.colors : body_.faceColors;
        const bool hasUvs = !body_.cornerUvs.empty() || !body_.vertices.uvs[0].empty();
        sources_.resize((hasUvs ? header.textureFiles.size() : 0) + 1, SourceMaterial::plain(!colors.empty()));
        for (std::size_t i = 0; i + 1 < sources_.size(); ++i) {
            sources_[i].name = nameToUtf8(header.textureFiles[i]);
            sources_[i].maps[MapRole::Color].request.file.name = sources_[i].name;
            sources_[i].colorTintsMap = false;
        }
        sources_.back().blendsVertexAlpha =
            std::ranges::any_of(colors, [](const glm::vec4& color) { return color.a < 0.99f; });
        materials_ = createMaterials(sources_, context_);
    }

    /// Calls `visit(face, firstCorner, polygon)`.
    template <class Visit>
    void forEachFace(const Visit& visit) const {
        for (std::size_t face = 0, first = 0; face < body_.faceSizes.size(); first += body_.faceSizes[face++])
            visit(face, first, std::span(body_.corners).subspan(first, body_.faceSizes[face]));
    }

    /// Gives each corner a vertex with its face's values, in one mesh for each texture. This uses the faces up.
    void addFacesCornerByCorner() {
        std::vector<MeshData> meshes(materials_.size());
        std::vector<std::uint32_t> own;
        forEachFace([&](std::size_t face, std::size_t first, std::span<const std::uint32_t> polygon) {
            MeshData& mesh = meshes[std::min<std::size_t>(body_.faceTextures.empty() ? 0 : body_.faceTextures[face],
                                                          meshes.size() - 1)];
            own.clear();
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                own.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
                copyVertex(body_.vertices, polygon[i], mesh);
                if (!body_.faceColors.empty()) setLast(mesh.colors, own.back(), body_.faceColors[face]);
                if (!body_.cornerUvs.empty()) setLast(mesh.uvs[0], own.back(), body_.cornerUvs[first + i]);
            }
            triangulate(mesh.positions, own, mesh.indices, {}, context_);
        });
        body_.faceSizes = {};
        body_.corners = {};
        for (std::size_t i = 0; i < meshes.size(); ++i) addPart(std::move(meshes[i]), i, true);
    }

    template <class T>
    static void setLast(std::vector<T>& array, std::size_t index, const T& value) {
        array.resize(index + 1);
        array.back() = value;
    }

    void addIndexed(MeshData mesh, Primitive primitive, std::vector<std::uint32_t> indices) {
        mesh.primitive = primitive;
        mesh.indices = std::move(indices);
        addPart(std::move(mesh), 0, primitive == Primitive::Lines);
    }

    void addPart(MeshData mesh, std::size_t material, bool needsWeld) {
        checkMeshSize(mesh.indices.size(), context_);
        // Scans hold the same colours twice, and their product would be too dark.
        if (sources_[material].maps.contains(MapRole::Color)) mesh.colors = {};
        dropNonFinite(mesh, context_);
        if (mesh.indices.empty()) return;
        repairAttributes(mesh);
        windWithNormals(mesh);
        if (needsWeld) weld(mesh);
        parts_.push_back({std::make_shared<Mesh>(std::move(mesh)), materials_[material]});
    }

    PlyBody body_;
    LoadContext& context_;
    std::vector<SourceMaterial> sources_;
    std::vector<std::shared_ptr<Material>> materials_;
    std::vector<MeshPart> parts_;
};

bool hasSignature(std::string_view file) {
    file = file.substr(std::min(file.find_first_not_of(" \t\r\n"), file.size()));
    return equalIgnoringCase(file.substr(0, file.substr(0, 4).find_first_of(" \t\r\n")), "ply");
}

class PlyLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".ply" || hasSignature(data.text());
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const FileData converted = fromUtf16(data);
        const std::string_view file = converted.text();
        TextScanner scanner(file);
        if (file.empty()) fail(ErrorCode::InvalidData, "the file is empty");
        if (!hasSignature(file)) return nullptr;
        const PlyHeader header = readPlyHeader(file, scanner);
        ModelData model = ModelBuilder(header, readPlyBody(header, file, scanner, context), context).build();
        return context.finishModel(std::move(model));
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makePlyLoader() {
    return std::make_shared<PlyLoader>();
}

} // namespace sheaf
