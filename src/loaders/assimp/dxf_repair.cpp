#include "loaders/assimp/dxf_records.hpp"
#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/assimp/repairs.hpp"
#include "loaders/common/expansion_budget.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <cmath>

// Assimp rounds map coordinates to floats, and misplaces blocks that are turned, scaled or nested. So a drawing with
// either is written anew, with its blocks put in place and its points measured from nearby.
// Assimp makes one mesh of each layer, so what lies far from the rest gets a layer of its own, and so an origin.
namespace sheaf {
namespace {

struct PlacedEntity {
    const DxfEntity* records;
    glm::dmat4 place;
};

/// Calls `visit(index, point)` for each point of a record that is a place in the drawing.
template <class Visit>
void forEachPoint(const DxfRecord& record, const glm::dmat4& place, const Visit& visit) {
    // A polyline's own point means nothing, and nor does that of a "vertex" which lists the corners of a face.
    if (record.type == "POLYLINE" || (record.type == "VERTEX" && !record.text(71).empty())) return;
    for (int index = 0; index < 4; ++index)
        if (const auto point = record.point(index)) visit(index, glm::dvec3(place * glm::dvec4(*point, 1)));
}

/// The axes in which an insertion is given follow from its Z alone, by AutoCAD's "arbitrary axis algorithm".
glm::dmat4 axesAcross(const glm::dvec3& extrusion) {
    if (!std::isnormal(glm::length(extrusion))) return glm::dmat4(1);
    const glm::dvec3 z = glm::normalize(extrusion);
    const bool isUpright = std::max(std::abs(z.x), std::abs(z.y)) < 1.0 / 64;
    const glm::dvec3 x = glm::normalize(glm::cross(isUpright ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1), z));
    return glm::dmat4(glm::dmat3(x, glm::cross(z, x), z));
}

glm::dmat4 placeOfBlock(const DxfRecord& insertion, const DxfBlock& block) {
    glm::dmat4 place = axesAcross({insertion.number(210, 0), insertion.number(220, 0), insertion.number(230, 1)});
    place = glm::translate(place, insertion.point(0).value_or(glm::dvec3(0)));
    place = glm::rotate(place, glm::radians(insertion.number(50, 0)), glm::dvec3(0, 0, 1));
    place = glm::scale(place, glm::dvec3(insertion.number(41, 1), insertion.number(42, 1), insertion.number(43, 1)));
    return glm::translate(place, -block.base);
}

/// All that a drawing shows, with each block as often as it is inserted.
class FlatDrawing {
public:
    FlatDrawing(const DxfDrawing& drawing, const Limits& limits, std::size_t fileBytes)
        : drawing_(drawing), limits_(limits), budget_(limits, fileBytes) {
        add(drawing.entities, glm::dmat4(1), 0);
    }

    std::vector<PlacedEntity> entities;
    std::vector<glm::dvec3> points;

private:
    void add(const std::vector<DxfEntity>& list, const glm::dmat4& place, int depth) {
        if (depth > limits_.nesting)
            fail(ErrorCode::LimitExceeded, "blocks are nested more than ", limits_.nesting,
                 " deep (Limits::nesting); if a block inserts itself, remove the cycle");
        for (const DxfEntity& entity : list) {
            for (const DxfRecord& record : entity) {
                budget_.spend(1, sizeof(PlacedEntity));
                for (const DxfGroup& group : record.groups) budget_.spend(1, group.value.size() + sizeof(DxfGroup));
            }
            if (entity[0].type != "INSERT") {
                entities.push_back({&entity, place});
                for (const DxfRecord& record : entity)
                    forEachPoint(record, place,
                                 [&](int /*index*/, const glm::dvec3& point) { points.push_back(point); });
            } else if (const auto block = drawing_.blocks.find(entity[0].text(2)); block != drawing_.blocks.end()) {
                add(block->second.entities, place * placeOfBlock(entity[0], block->second), depth + 1);
            }
        }
    }

    const DxfDrawing& drawing_;
    const Limits& limits_;
    ExpansionBudget budget_;
};

class DxfWriter {
public:
    /// An entity that is over half of `cellSize` from `mainOrigin` is measured from the middle of its cell.
    DxfWriter(const glm::dvec3& mainOrigin, double cellSize) : mainOrigin_(mainOrigin), cellSize_(cellSize) {}

    void add(const PlacedEntity& entity) {
        const Cell cell = cellOf(entity);
        const glm::dvec3 origin = mainOrigin_ + cellSize_ * glm::dvec3(cell[0], cell[1], cell[2]);
        std::string layer(entity.records->front().text(layerCode));
        if (layer.empty()) layer = "0";
        // No layer's own name has a semicolon.
        if (cell != Cell()) layer += concat(';', cellNumbers_.try_emplace(cell, cellNumbers_.size() + 1).first->second);
        repairs.meshOrigins[layer] = origin;

        for (const DxfRecord& record : *entity.records) {
            addGroup(0, record.type);
            addGroup(layerCode, layer);
            forEachPoint(record, entity.place,
                         [&](int index, const glm::dvec3& point) { addPoint(index, point - origin); });
            for (const auto& [code, value] : record.groups)
                if (code != layerCode && (code < 10 || code > 33)) addGroup(code, value);
        }
        if (entity.records->front().type == "POLYLINE") addGroup(0, "SEQEND");
    }

    [[nodiscard]] std::string finish() { return std::move(text_ += "0\nENDSEC\n0\nEOF\n"); }

    Repairs repairs;

private:
    using Cell = std::array<double, 3>;
    static constexpr int layerCode = 8;

    [[nodiscard]] Cell cellOf(const PlacedEntity& entity) const {
        glm::dvec4 sum(0);
        for (const DxfRecord& record : *entity.records)
            forEachPoint(record, entity.place,
                         [&](int /*index*/, const glm::dvec3& point) { sum += glm::dvec4(point, 1); });
        const glm::dvec3 cell = glm::round((glm::dvec3(sum) / sum.w - mainOrigin_) / cellSize_);
        return std::isfinite(cell.x + cell.y + cell.z) ? Cell{cell.x, cell.y, cell.z} : Cell();
    }

    void addGroup(int code, std::string_view value) {
        text_.append(std::to_string(code)).append("\n").append(value).append("\n");
    }
    void addPoint(int index, const glm::dvec3& point) {
        for (int axis = 0; axis < 3; ++axis) {
            text_.append(std::to_string(10 * (axis + 1) + index)).append("\n");
            appendFloat(text_, point[axis], '\n');
        }
    }

    glm::dvec3 mainOrigin_;
    double cellSize_;
    std::map<Cell, std::size_t> cellNumbers_;
    std::string text_ = "0\nSECTION\n2\nENTITIES\n";
};

} // namespace

Repairs repairDxf(FileData& file, const Limits& limits) {
    if (!hasInsertionsOrFarPoints(file.text())) return {};
    const DxfDrawing drawing = readDxfDrawing(file.text());
    const FlatDrawing flat(drawing, limits, file.bytes.size());
    if (flat.entities.empty()) return {};

    DxfWriter writer(mapOrigin(flat.points), preciseSpan(flat.points));
    for (const PlacedEntity& entity : flat.entities) writer.add(entity);
    file = fileWithText(writer.finish());
    return std::move(writer.repairs);
}

} // namespace sheaf
