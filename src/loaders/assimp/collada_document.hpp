#pragma once

#include "loaders/assimp/repairs.hpp"
#include "loaders/common/expansion_budget.hpp"

#include <pugixml.hpp>

#include <string_view>
#include <unordered_map>
#include <vector>

namespace sheaf {

/// The words of an element's text.
[[nodiscard]] std::vector<std::string_view> wordsOf(pugi::xml_node element);
/// Its numbers, as far as they go.
[[nodiscard]] std::vector<double> numbersIn(pugi::xml_node element);
/// Those of that name under `root`, at any depth.
[[nodiscard]] std::vector<pugi::xml_node> elementsNamed(pugi::xml_node root, std::string_view name);
/// The `<input>` of an element that has that semantic, if there is one.
[[nodiscard]] pugi::xml_node inputOf(pugi::xml_node element, const char* semantic);
void setAttribute(pugi::xml_node element, const char* name, const std::string& value);

/// The numbers of a `<source>`, as rows.
struct ColladaSource {
    pugi::xml_node array;
    std::vector<double> numbers;
    /// All rows lie within `numbers`.
    std::size_t rows = 0, offset = 0, stride = 1;

    [[nodiscard]] std::span<double> row(std::size_t index) {
        return std::span(numbers).subspan(offset + index * stride, stride);
    }
};

/// A Collada file that is being repaired.
class ColladaDocument {
public:
    /// It is empty if `text` is not XML.
    explicit ColladaDocument(std::string_view text);

    [[nodiscard]] pugi::xml_node root() const { return xml_.child("COLLADA"); }
    /// The element that an attribute such as `source="#positions"` refers to, if there is one.
    [[nodiscard]] pugi::xml_node target(pugi::xml_node element, const char* attribute = "source") const;
    /// It has no rows if `source` is no such element.
    [[nodiscard]] ColladaSource read(pugi::xml_node source, ExpansionBudget& budget) const;
    /// An id that nothing has.
    [[nodiscard]] std::string newId();
    /// Takes an element out of the file. Handles to it, and to what is in it, stay valid.
    void discard(pugi::xml_node element) { discarded_.append_move(element); }
    [[nodiscard]] std::string text() const;

    bool isChanged = false;

private:
    pugi::xml_document xml_;
    /// Beside the root, and never written.
    pugi::xml_node discarded_;
    std::unordered_map<std::string, pugi::xml_node> byId_;
    std::size_t madeIds_ = 0;
};

/// Joins the holes of polygons to their outlines, and moves meshes in map coordinates to the origin.
void repairColladaGeometry(ColladaDocument& document, Repairs& repairs, ExpansionBudget& budget);
/// Spells STEP keys out as linear ones, which is all that Assimp knows.
void repairColladaKeys(ColladaDocument& document, ExpansionBudget& budget);

} // namespace sheaf
