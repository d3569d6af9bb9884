#include "loaders/assimp/collada_document.hpp"
#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/assimp/polygon_holes.hpp"
#include "loaders/common/text_scanner.hpp"

#include <set>

namespace sheaf {
namespace {

/// The ids of the geometries that are skinned or morphed, or are morph targets. Their positions must stay as they are.
std::set<std::string_view> deformedGeometries(const ColladaDocument& document) {
    std::set<std::string_view> ids;
    for (const char* kind : {"skin", "morph"})
        for (const pugi::xml_node controller : elementsNamed(document.root(), kind))
            ids.insert(document.target(controller).attribute("id").value());
    for (const pugi::xml_node targets : elementsNamed(document.root(), "IDREF_array"))
        for (const std::string_view id : wordsOf(targets)) ids.insert(id);
    return ids;
}

/// Where a corner's index of a position stands among its indices, and how many those are.
struct CornerLayout {
    explicit CornerLayout(pugi::xml_node polygons)
        : position(inputOf(polygons, "VERTEX").attribute("offset").as_uint()) {
        for (const pugi::xml_node input : polygons.children("input"))
            width = std::max(width, std::size_t{input.attribute("offset").as_uint()} + 1);
    }

    std::size_t position, width = 1;
};

/// The text of one `<p>` for a `<ph>`, which has a `<p>` for the outline and an `<h>` for each hole.
std::string withHolesJoined(pugi::xml_node polygon, const CornerLayout& layout, std::span<const glm::dvec3> positions) {
    std::vector<std::string_view> indices;
    std::vector<glm::dvec3> corners;
    std::vector<std::size_t> ringEnds;
    const auto addRing = [&](pugi::xml_node ring) {
        const std::vector<std::string_view> words = wordsOf(ring);
        if (words.size() % layout.width != 0)
            fail(ErrorCode::InvalidData, "a polygon with holes has ", words.size(), " indices for corners of ",
                 layout.width);
        for (std::size_t i = 0; i < words.size(); ++i) {
            TextScanner scanner(words[i]);
            const std::int64_t index = scanner.tryDigits().value_or(-1);
            const bool isOfPosition = i % layout.width == layout.position;
            if (index < 0 || !scanner.atEnd() || (isOfPosition && index >= std::ssize(positions)))
                fail(ErrorCode::InvalidData, "a polygon with holes has \"", nameToUtf8(words[i].substr(0, 20)),
                     "\" among its indices, and its mesh has ", positions.size(), " vertices");
            if (isOfPosition) corners.push_back(positions[index]);
        }
        indices.insert(indices.end(), words.begin(), words.end());
        ringEnds.push_back(corners.size());
    };
    addRing(polygon.child("p"));
    for (const pugi::xml_node hole : polygon.children("h")) addRing(hole);
    // Joining takes time in proportion to this, and the outline of a larger polygon may be too tangled to cut up.
    constexpr std::size_t mostHolesTimesCorners = 10'000'000;
    if (const std::size_t holes = ringEnds.size() - 1; holes * corners.size() > mostHolesTimesCorners)
        fail(ErrorCode::LimitExceeded, "a polygon has ", holes, " holes and ", corners.size(),
             " corners, which is too many to cut up; export the model with triangles");

    std::string text;
    for (const std::size_t corner : joinHoles(corners, ringEnds))
        for (const std::string_view index : std::span(indices).subspan(corner * layout.width, layout.width))
            text.append(index).append(" ");
    return text;
}

void joinAllHoles(ColladaDocument& document, pugi::xml_node mesh, std::span<const glm::dvec3> positions) {
    for (pugi::xml_node polygons : mesh.children("polygons")) {
        const CornerLayout layout(polygons);
        const auto withHoles = polygons.children("ph");
        for (const pugi::xml_node polygon : std::vector(withHoles.begin(), withHoles.end())) {
            const std::string outline = withHolesJoined(polygon, layout, positions);
            polygons.insert_child_before("p", polygon).text() = outline.c_str();
            document.discard(polygon);
            document.isChanged = true;
        }
    }
}

void subtractOrigin(ColladaSource& source, const glm::dvec3& origin) {
    for (std::size_t row = 0; row < source.rows; ++row)
        for (int axis = 0; axis < 3; ++axis) source.row(row)[axis] -= origin[axis];
    std::string text;
    for (const double number : source.numbers) appendFloat(text, number);
    source.array.text() = text.c_str();
}

} // namespace

void repairColladaGeometry(ColladaDocument& document, Repairs& repairs, ExpansionBudget& budget) {
    const std::set<std::string_view> deformed = deformedGeometries(document);
    // Meshes may share their positions.
    std::map<pugi::xml_node, glm::dvec3> originOfSource;
    for (const pugi::xml_node geometry : elementsNamed(document.root(), "geometry")) {
        const pugi::xml_node mesh = geometry.child("mesh");
        const pugi::xml_node element = document.target(inputOf(mesh.child("vertices"), "POSITION"));
        ColladaSource source = document.read(element, budget);
        std::vector<glm::dvec3> positions;
        for (std::size_t row = 0; source.stride >= 3 && row < source.rows; ++row)
            positions.emplace_back(source.row(row)[0], source.row(row)[1], source.row(row)[2]);
        joinAllHoles(document, mesh, positions);

        const std::string id = geometry.attribute("id").value();
        const auto [entry, isNew] = originOfSource.try_emplace(element, 0);
        glm::dvec3& origin = entry->second;
        if (isNew && !deformed.contains(id)) origin = mapOrigin(positions);
        if (origin == glm::dvec3(0)) continue;
        if (isNew) subtractOrigin(source, origin);
        // Assimp names a mesh after either, by version.
        setAttribute(geometry, "name", id);
        repairs.meshOrigins[id] = origin;
        document.isChanged = true;
    }
}

} // namespace sheaf
