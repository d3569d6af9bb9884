#include "loaders/assimp/collada_document.hpp"
#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/common/mesh_repair.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace sheaf {
namespace {

/// Assimp 5 misreads a Collada element's numbers if they start with a blank.
FileData withoutBlanksBeforeNumbers(FileData file) {
    const std::string_view text = file.text();
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    std::vector<std::byte> trimmed;
    std::size_t copied = 0;
    for (std::size_t end = text.find('>'); end != std::string_view::npos; end = text.find('>', end + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\r\n", end + 1);
        if (next == end + 1 || next == std::string_view::npos ||
            std::string_view("-0123456789").find(text[next]) == std::string_view::npos)
            continue;
        trimmed.insert(trimmed.end(), &bytes[std::exchange(copied, next)], &bytes[end + 1]);
    }
    if (copied == 0) return file;
    trimmed.insert(trimmed.end(), &bytes[copied], std::to_address(bytes.end()));
    return FileData::from(std::move(trimmed));
}

/// Assimp wants four numbers. One alone is a grey, and none is black.
void completeColors(ColladaDocument& document) {
    for (const pugi::xml_node library : document.root().children("library_effects")) {
        for (const pugi::xml_node color : elementsNamed(library, "color")) {
            std::vector<double> numbers = numbersIn(color);
            if (numbers.size() >= 4 || numbers.size() != wordsOf(color).size()) continue;
            numbers.resize(3, numbers.size() == 1 ? numbers[0] : 0);
            std::string text;
            for (const double number : numbers) appendFloat(text, number);
            color.text() = text.append("1").c_str();
            document.isChanged = true;
        }
    }
}

/// Assimp refuses the whole model for one image with no file.
void nameImageFiles(ColladaDocument& document) {
    for (pugi::xml_node image : elementsNamed(document.root(), "image")) {
        pugi::xml_node source = image.child("init_from");
        if (!wordsOf(source).empty() || source.child("hex")) continue;
        // Collada 1.5 has the file one level further down.
        const pugi::xml_node reference = source.child("ref");
        const std::string file = wordsOf(reference).empty() ? concat(noFilePrefix, image.attribute("id").value())
                                                            : std::string(reference.child_value());
        if (!source) source = image.append_child("init_from");
        source.prepend_child(pugi::node_pcdata).set_value(file.c_str());
        document.isChanged = true;
    }
}

/// Assimp 5 finds no image in Collada 1.5, which for Assimp differs from 1.4 in nothing else.
void passAsVersion14(ColladaDocument& document) {
    const pugi::xml_node root = document.root();
    if (std::string_view(root.attribute("version").value()).starts_with("1.4")) return;
    // Only 1.5 can embed one.
    if (elementsNamed(root, "image").empty() || !elementsNamed(root, "hex").empty()) return;
    setAttribute(root, "version", "1.4.1");
    for (pugi::xml_node sampler : elementsNamed(root, "sampler2D")) {
        const std::string_view url = sampler.child("instance_image").attribute("url").value();
        if (url.starts_with('#')) sampler.prepend_child("source").text() = std::string(url.substr(1)).c_str();
    }
    document.isChanged = true;
}

/// In doubles. Nothing if it has a step of a rare kind.
std::optional<glm::dmat4> transformOf(pugi::xml_node node) {
    glm::dmat4 product(1);
    for (const pugi::xml_node step : node.children()) {
        const std::string_view kind = step.name();
        if (kind == "lookat" || kind == "skew") return std::nullopt;
        if (kind != "matrix" && kind != "translate" && kind != "scale" && kind != "rotate") continue;
        std::vector<double> numbers = numbersIn(step);
        numbers.resize(16);
        const glm::dvec3 vector = glm::make_vec3(numbers.data());
        if (kind == "matrix") product *= glm::transpose(glm::make_mat4(numbers.data()));
        if (kind == "translate") product = glm::translate(product, vector);
        if (kind == "scale") product = glm::scale(product, vector);
        if (kind == "rotate" && numbers[3] != 0) product = glm::rotate(product, glm::radians(numbers[3]), vector);
    }
    return product;
}

void keepNodePositions(ColladaDocument& document, Repairs& repairs) {
    const std::vector<pugi::xml_node> nodes = elementsNamed(document.root(), "node");
    // Assimp names a node after its id, or else its sid.
    const auto nameOf = [](pugi::xml_node node) -> std::string {
        return node.attribute("id").as_string(node.attribute("sid").value());
    };
    std::unordered_map<std::string, std::size_t> uses;
    for (const pugi::xml_node node : nodes) ++uses[nameOf(node)];

    for (const pugi::xml_node node : nodes) {
        const glm::dvec3 position = transformOf(node).value_or(glm::dmat4(1))[3];
        if (!isFarOut(position) || !allFinite(position)) continue;
        if (const std::string name = nameOf(node); name.empty() || uses[name] > 1) {
            setAttribute(node, "id", document.newId());
            document.isChanged = true;
        }
        repairs.nodePositions[nameOf(node)] = position;
    }
}

} // namespace

Repairs repairCollada(FileData& file, const Limits& limits) {
    ColladaDocument document(file.text());
    ExpansionBudget budget(limits, file.bytes.size());
    Repairs repairs;
    completeColors(document);
    nameImageFiles(document);
    passAsVersion14(document);
    keepNodePositions(document, repairs);
    repairColladaKeys(document, budget);
    repairColladaGeometry(document, repairs, budget);
    if (document.isChanged) file = fileWithText(document.text());
    file = withoutBlanksBeforeNumbers(std::move(file));
    return repairs;
}

} // namespace sheaf
