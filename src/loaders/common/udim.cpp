#include "loaders/common/udim.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sheaf {
namespace {

/// Tiles count from 1001 in rows of ten.
constexpr int firstTile = 1001, tilesAcross = 10, tileRows = 100;

/// Where a file's name says which tile it is.
struct TileMark {
    enum class Kind {
        Number,       ///< `<UDIM>`
        ColumnAndRow, ///< `<UVTILE>`, which becomes `u1_v1`
        FirstTile,    ///< `.1001.`: some exporters name that file, and leave the others to be found.
    };
    Kind kind;
    std::size_t start, length;
};

std::optional<TileMark> findMark(const SourceMap& map) {
    if (map.texture.image || map.request.embedded) return {};
    std::string name = map.request.file.name;
    std::ranges::transform(name, name.begin(), toLower);
    if (const std::size_t start = name.rfind("<udim>"); start != std::string::npos)
        return {{TileMark::Kind::Number, start, 6}};
    if (const std::size_t start = name.rfind("<uvtile>"); start != std::string::npos)
        return {{TileMark::Kind::ColumnAndRow, start, 8}};
    const std::string_view stem = std::string_view(name).substr(0, name.rfind('.'));
    if (stem.ends_with(".1001") || stem.ends_with("_1001")) return {{TileMark::Kind::FirstTile, stem.size() - 4, 4}};
    return {};
}

/// Null if it has none.
const SourceMap* findTiledMap(const SourceMaterial& material) {
    for (const auto& [role, map] : material.maps)
        if (findMark(map)) return &map;
    return nullptr;
}

class TileSplitter {
public:
    TileSplitter(ImportedModel& imported, LoadContext& context) : imported_(imported), context_(context) {}

    void splitAll() {
        std::vector<std::uint32_t> materials;
        std::size_t next = 0;
        for (GeometryObject& geometry : imported_.model.geometries) {
            for (MeshPart& part : std::exchange(geometry.parts, {})) {
                const std::uint32_t material = imported_.partMaterials.at(next++);
                const std::map<int, MeshPart> tiles = split(part, imported_.materials.at(material));
                for (const auto& [tile, tilePart] : tiles) {
                    geometry.parts.push_back(tilePart);
                    materials.push_back(materialFor(material, tile));
                }
                if (!tiles.empty()) continue;
                geometry.parts.push_back(std::move(part));
                materials.push_back(material);
            }
        }
        imported_.partMaterials = std::move(materials);
        // What nothing uses any more must not be reported as missing.
        const std::set<std::uint32_t> used(imported_.partMaterials.begin(), imported_.partMaterials.end());
        for (const auto& [key, position] : tileMaterials_)
            if (!used.contains(key.first)) imported_.materials[key.first].maps.clear();
    }

private:
    /// By tile, from 0. Empty if the material has no tiles.
    std::map<int, MeshPart> split(const MeshPart& part, const SourceMaterial& material) {
        const SourceMap* map = findTiledMap(material);
        if (!map) return {};
        const std::map<int, std::vector<std::uint32_t>> byTile = sortByTile(part, map->texture);
        const auto hasOwnImage = [&](const auto& entry) { return tileOf(*map, entry.first).has_value(); };
        if (std::ranges::none_of(byTile, hasOwnImage)) return {};
        if (byTile.size() == 1) return {{byTile.begin()->first, part}};

        // The primitives only change places within the part, so other parts of the mesh stay as they are.
        MeshData data = part.mesh->takeData();
        std::map<int, MeshPart> parts;
        std::uint32_t first = part.firstIndex;
        for (const auto& [tile, indices] : byTile) {
            std::ranges::copy(indices, data.indices.begin() + first);
            parts[tile] = {part.mesh, nullptr, first, static_cast<std::uint32_t>(indices.size())};
            first += parts[tile].indexCount;
        }
        part.mesh->setData(std::move(data));
        return parts;
    }

    /// Each primitive goes by its middle, since its corners may lie on the tile's edge.
    static std::map<int, std::vector<std::uint32_t>> sortByTile(const MeshPart& part, const Texture& texture) {
        const std::vector<glm::vec2>& uvs = part.mesh->data().uvs[texture.uvSet];
        const std::uint32_t corners = cornerCount(part.mesh->data().primitive);
        std::map<int, std::vector<std::uint32_t>> byTile;
        for (std::size_t i = 0; i < part.indices().size(); i += corners) {
            const auto primitive = part.indices().subspan(i, corners);
            glm::vec2 middle(0);
            for (const std::uint32_t index : primitive)
                middle += uvs.empty() ? glm::vec2(0) : uvs[index] / static_cast<float>(corners);
            const glm::vec2 place = texture.transform * glm::vec3(middle, 1);
            const bool isOnTile = place.x >= 0 && place.x < tilesAcross && place.y >= 0 && place.y < tileRows;
            std::vector<std::uint32_t>& indices =
                byTile[isOnTile ? static_cast<int>(place.x) + tilesAcross * static_cast<int>(place.y) : 0];
            indices.insert(indices.end(), primitive.begin(), primitive.end());
        }
        return byTile;
    }

    std::uint32_t materialFor(std::uint32_t original, int tile) {
        const auto [entry, isNew] =
            tileMaterials_.try_emplace({original, tile}, static_cast<std::uint32_t>(imported_.materials.size()));
        if (!isNew) return entry->second;
        SourceMaterial material = imported_.materials[original];
        for (auto& [role, map] : material.maps) map = tileOf(map, tile).value_or(map);
        imported_.materials.push_back(std::move(material));
        return entry->second;
    }

    /// None if the map as it is serves that tile.
    std::optional<SourceMap> tileOf(SourceMap map, int tile) {
        const std::optional<TileMark> mark = findMark(map);
        if (!mark) return {};
        const glm::ivec2 place(tile % tilesAcross, tile / tilesAcross);
        FileReference& file = map.request.file;
        file.isImage = true;
        file.name.replace(mark->start, mark->length,
                          mark->kind == TileMark::Kind::ColumnAndRow ? concat('u', place.x + 1, "_v", place.y + 1)
                                                                     : concat(firstTile + tile));
        // With no such file, the name was an ordinary one, of an image that repeats.
        if (mark->kind == TileMark::Kind::FirstTile && (tile == 0 || !exists(file))) return {};
        map.texture.transform[2] -= glm::vec2(place);
        map.texture.sampler.wrapU = map.texture.sampler.wrapV = Wrap::Clamp;
        return map;
    }

    bool exists(const FileReference& file) try { return !context_.find(file).empty(); } catch (const Error&) {
        return false;
    }

    ImportedModel& imported_;
    LoadContext& context_;
    std::map<std::pair<std::uint32_t, int>, std::uint32_t> tileMaterials_;
};

} // namespace

void splitByTextureTiles(ImportedModel& imported, LoadContext& context) {
    if (std::ranges::any_of(imported.materials, findTiledMap)) TileSplitter(imported, context).splitAll();
}

} // namespace sheaf
