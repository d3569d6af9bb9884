#include "loaders/assimp/collada_document.hpp"

#include "loaders/common/text_scanner.hpp"

namespace sheaf {
namespace {

/// Calls `visit` for each element under `root`, without recursion.
template <class Visit>
void forEachElement(pugi::xml_node root, const Visit& visit) {
    root.find_node([&](pugi::xml_node node) {
        if (node.type() == pugi::node_element) visit(node);
        return false;
    });
}

struct TextWriter final : pugi::xml_writer {
    void write(const void* bytes, std::size_t size) override { text.append(static_cast<const char*>(bytes), size); }

    std::string text = "<?xml version=\"1.0\"?>\n";
};

} // namespace

std::vector<std::string_view> wordsOf(pugi::xml_node element) {
    std::vector<std::string_view> words;
    for (TextScanner scanner(element.child_value()); scanner.skipToWord();) words.push_back(scanner.word());
    return words;
}

std::vector<double> numbersIn(pugi::xml_node element) {
    std::vector<double> numbers;
    for (TextScanner scanner(element.child_value()); scanner.skipToWord();) {
        const std::optional<double> number = scanner.tryNumber();
        if (!number) break;
        numbers.push_back(*number);
    }
    return numbers;
}

std::vector<pugi::xml_node> elementsNamed(pugi::xml_node root, std::string_view name) {
    std::vector<pugi::xml_node> elements;
    forEachElement(root, [&](pugi::xml_node element) {
        if (element.name() == name) elements.push_back(element);
    });
    return elements;
}

pugi::xml_node inputOf(pugi::xml_node element, const char* semantic) {
    return element.find_child_by_attribute("input", "semantic", semantic);
}

void setAttribute(pugi::xml_node element, const char* name, const std::string& value) {
    element.remove_attribute(name);
    element.append_attribute(name) = value.c_str();
}

ColladaDocument::ColladaDocument(std::string_view text) {
    // Whatever the encoding is said to be, the bytes of names pass through as they are.
    if (!xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8)) xml_.reset();
    discarded_ = xml_.append_child("discarded");
    forEachElement(root(), [&](pugi::xml_node element) {
        // Effects, images and materials often share their ids with what is looked up here.
        const std::string_view name = element.name();
        if (name == "source" || name == "geometry" || name == "node" || name.ends_with("_array"))
            byId_.try_emplace(element.attribute("id").value(), element);
    });
    byId_.erase("");
}

pugi::xml_node ColladaDocument::target(pugi::xml_node element, const char* attribute) const {
    const std::string_view url = element.attribute(attribute).value();
    const auto found = byId_.find(std::string(url.substr(url.starts_with('#') ? 1 : 0)));
    return found == byId_.end() ? pugi::xml_node() : found->second;
}

ColladaSource ColladaDocument::read(pugi::xml_node source, ExpansionBudget& budget) const {
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    ColladaSource result{.array = target(accessor),
                         .offset = accessor.attribute("offset").as_uint(0),
                         .stride = std::max(accessor.attribute("stride").as_uint(1), 1U)};
    budget.spend(std::string_view(result.array.child_value()).size(), 1);
    result.numbers = numbersIn(result.array);
    const std::size_t room = (result.numbers.size() - std::min(result.offset, result.numbers.size())) / result.stride;
    result.rows = std::min<std::size_t>(accessor.attribute("count").as_uint(0), room);
    return result;
}

std::string ColladaDocument::newId() {
    for (;;)
        if (std::string id = concat("unnamed", ++madeIds_); !byId_.contains(id)) return id;
}

std::string ColladaDocument::text() const {
    TextWriter writer;
    root().print(writer, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(writer.text);
}

} // namespace sheaf
