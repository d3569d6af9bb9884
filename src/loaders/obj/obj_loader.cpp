#include "loaders/obj/obj_loader.hpp"

#include "core/paths.hpp"
#include "loaders/common/imported_model.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/text_scanner.hpp"
#include "loaders/obj/mtl_parser.hpp"
#include "loaders/obj/obj_meshes.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sheaf {
namespace {

/// The materials of all of a file's MTL libraries.
class MaterialLibrary {
public:
    MaterialLibrary(const ObjFile& file, LoadContext& context) : context_(context) {
        std::set<std::string_view> seen{{}};
        for (const std::string_view names : file.libraries)
            if (seen.insert(names).second) readStatement(names);
        if (paths_.empty() && file.materials.size() > 1) {
            // The model and its library were renamed together, or the exporter forgot the statement.
            const std::size_t count = problems_.size();
            problems_.resize(tryRead(toText(context.path().stem()) + ".mtl") ? 0 : count);
        }
        for (const std::string& problem : problems_) context.warn(problem);
    }

    /// What a file with no `usemtl` at all must mean, if there is no choice.
    [[nodiscard]] const SourceMaterial* only() const {
        return materials_.size() == 1 ? &materials_.begin()->second : nullptr;
    }

    [[nodiscard]] const SourceMaterial* find(std::string_view name) const {
        const auto entry = materials_.find(nameToUtf8(name));
        if (entry != materials_.end()) return &entry->second;
        // Exporters write these names for faces that have no material.
        const bool isPlaceholder =
            name.empty() || name == "(null)" || name == "None" || equalIgnoringCase(name, "default");
        if (!isPlaceholder && !paths_.empty() && problems_.empty())
            context_.warn(concat("material \"", nameToUtf8(name), "\" is not in the MTL file"));
        return nullptr;
    }

private:
    /// One name may hold spaces, and spaces may part several names.
    void readStatement(std::string_view names) {
        names = names.substr(0, names.find(" # "));
        if (tryRead(unquoted(names))) return;
        constexpr std::string_view separator = ".mtl ";
        if (names.find(separator) == std::string_view::npos) return;
        problems_.pop_back();
        while (!names.empty()) {
            const std::size_t end = std::min(names.find(separator), names.size()) + separator.size() - 1;
            tryRead(names.substr(0, end));
            names.remove_prefix(std::min(names.find_first_not_of(' ', end), names.size()));
        }
    }

    bool tryRead(std::string_view name) {
        const FileReference reference{nameToUtf8(name)};
        std::filesystem::path path;
        try {
            path = context_.find(reference);
        } catch (const Error& error) {
            problems_.emplace_back(error.what());
            return false;
        }
        if (!paths_.insert(path).second) return true;
        const FileData data = fromUtf16(context_.read(reference));
        for (SourceMaterial& material : parseMtl(data.text(), path, context_)) {
            std::string key = material.name;
            materials_.try_emplace(std::move(key), std::move(material));
        }
        return true;
    }

    LoadContext& context_;
    std::set<std::filesystem::path> paths_;
    std::map<std::string, SourceMaterial> materials_;
    std::vector<std::string> problems_;
};

/// In step with `file.materials`. Those that no element uses stay plain, so their images are not read.
std::vector<SourceMaterial> readMaterials(const ObjFile& file, LoadContext& context) {
    std::vector<bool> isUsed(file.materials.size());
    for (const ObjGroup& group : file.groups)
        for (const ObjBatch& batch : group.batches)
            for (const ObjElement& element : batch.elements) isUsed[element.material] = true;

    const MaterialLibrary library(file, context);
    std::vector sources(file.materials.size(), SourceMaterial::plain(!file.colors.empty()));
    bool anyVisible = false;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!isUsed[i]) continue;
        if (i > 0) sources[i].name = nameToUtf8(file.materials[i]);
        const SourceMaterial* found =
            i > 0 ? library.find(file.materials[i]) : (sources.size() == 1 ? library.only() : nullptr);
        if (found) sources[i] = *found;
        anyVisible |= sources[i].opacity > 0;
    }
    // An exporter that writes `d 0` for everything has the scale upside down.
    for (SourceMaterial& source : sources) {
        if (!anyVisible) source.opacity = 1;
        if (!source.color && !file.colors.empty()) source.color = glm::vec3(1);
    }
    return sources;
}

glm::dvec3 originOf(const ObjGroup& group, const ObjFile& file) {
    Bounds bounds;
    for (const ObjBatch& batch : group.batches)
        for (const ObjCorner& corner : batch.corners) bounds.include(file.positions[corner.position]);
    return localOrigin(bounds);
}

ImportedModel buildModel(ObjFile file, LoadContext& context) {
    ImportedModel imported{.materials = readMaterials(file, context)};
    ObjMeshBuilder builder(file, context);
    for (ObjGroup& group : file.groups) {
        const glm::dvec3 origin = originOf(group, file);
        std::vector<MeshPart> parts;
        for (ObjBatch& batch : group.batches) {
            auto [data, ranges] = builder.build(std::exchange(batch, {}), origin, nameToUtf8(group.name));
            checkMeshSize(data.indices.size(), context);
            const auto mesh = std::make_shared<Mesh>(std::move(data));
            for (const ObjMesh::Range& range : ranges) {
                parts.push_back({mesh, nullptr, range.firstIndex, range.indexCount});
                imported.partMaterials.push_back(range.material);
            }
        }
        addGeometryNode(imported.model, group.name, origin, std::move(parts));
    }
    return imported;
}

/// Scans hold the same colours in their vertices and in a texture, and the product would be too dark.
void dropColorsUnderTextures(const ImportedModel& imported) {
    std::unordered_map<Mesh*, bool> isTextured;
    std::size_t next = 0;
    for (const GeometryObject& geometry : imported.model.geometries)
        for (const MeshPart& part : geometry.parts)
            isTextured.try_emplace(part.mesh.get(), true).first->second &=
                imported.materials[imported.partMaterials[next++]].maps.contains(MapRole::Color);
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each mesh is changed by itself.
    for (const auto& [mesh, textured] : isTextured) {
        if (!textured || mesh->data().uvs[0].empty() || mesh->data().colors.empty()) continue;
        MeshData data = mesh->takeData();
        data.colors = {};
        mesh->setData(std::move(data));
    }
}

class ObjLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".obj" && !isBinary(data.text()); // Compilers call their output .obj too.
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const FileData text = fromUtf16(data);
        ObjFile file = parseObj(text.text(), context);
        if (!file.isRecognized && !data.bytes.empty()) return nullptr;
        if (file.groups.empty()) fail(ErrorCode::InvalidData, "has no vertices; the export may have been empty");
        ImportedModel imported =
            buildModel(std::move(file), context); // Frees the parsed arrays before the rest is made.
        giveMaterials(imported, context);
        dropColorsUnderTextures(imported);
        return context.finishModel(std::move(imported.model));
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeObjLoader() {
    return std::make_shared<ObjLoader>();
}

} // namespace sheaf
