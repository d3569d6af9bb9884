#include "loaders/fbx/nodes.hpp"

namespace sheaf::fbx {
namespace {

const Object* parentOf(const Object& node) {
    for (const Link& target : node.targets)
        if (target.object->kind == "Model" && target.property.empty()) return target.object;
    return nullptr;
}

/// FBX 6 has the editor's own viewports among the nodes.
bool isViewport(const Object& node) {
    return node.subtype == "CameraSwitcher" || (node.subtype == "Camera" && node.name.starts_with("Producer "));
}

} // namespace

NodeTree::NodeTree(const Document& document, ModelData& model) {
    // The children of each node, and under null the roots.
    std::unordered_map<const Object*, std::vector<const Object*>> children;
    std::size_t count = 0;
    for (const Object& object : document.objects()) {
        if (object.kind != "Model" || (isViewport(object) && !object.sourceOf("Model"))) continue;
        children[parentOf(object)].push_back(&object);
        ++count;
    }
    if (count > document.context().limits().nodes)
        fail(ErrorCode::LimitExceeded, "has ", count, " nodes, and the limit is ", document.context().limits().nodes,
             " (Limits::nodes)");

    nodes_.reserve(count);
    std::vector<const Object*> waiting(children[nullptr].rbegin(), children[nullptr].rend());
    while (!waiting.empty()) {
        const Object& object = *waiting.back();
        waiting.pop_back();
        add(object, find(parentOf(object)), document);
        if (const auto found = children.find(&object); found != children.end())
            waiting.insert(waiting.end(), found->second.rbegin(), found->second.rend());
    }
    if (nodes_.size() < count) fail(ErrorCode::InvalidData, "some nodes are their own ancestors; the file is damaged");

    for (const Node& node : nodes_)
        model.nodes.push_back({.name = node.object->name,
                               .parent = node.parent,
                               .transform = node.transform.rest().product(),
                               .flags = {.visible = node.isShown}});
    // In Sheaf a hidden node hides its children, so it stays visible for those that are not to be hidden.
    for (auto node = model.nodes.rbegin(); node != model.nodes.rend(); ++node)
        if (node->flags.visible && node->parent) model.nodes[*node->parent].flags.visible = true;
}

void NodeTree::add(const Object& object, ModelIndex parentIndex, const Document& document) {
    const Node* parent = parentIndex ? &nodes_[*parentIndex] : nullptr;
    const Properties& properties = object.properties;
    const NodeTransform transform(properties, parent ? &parent->transform : nullptr);
    const Transform local = transform.rest().product();

    const bool followsParent = parent && properties.flag("Visibility Inheritance", true) && !document.isFromBlender();
    const bool isShown = properties.flag("Visibility", true) && properties.flag("Show", true);
    positions_[&object] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({&object, parentIndex, transform, parent ? parent->world * local : local,
                      isShown && (!followsParent || parent->isShown)});
}

ModelIndex NodeTree::find(const Object* object) const {
    const auto found = positions_.find(object);
    return found != positions_.end() ? ModelIndex(found->second) : std::nullopt;
}

std::uint32_t NodeTree::holderFor(std::uint32_t index, const Transform& place, ModelData& model) const {
    const bool isShown = nodes_[index].isShown;
    if (place == Transform() && model.nodes[index].flags.visible == isShown) return index;
    model.nodes.push_back(
        {.name = model.nodes[index].name, .parent = index, .transform = place, .flags = {.visible = isShown}});
    return static_cast<std::uint32_t>(model.nodes.size() - 1);
}

} // namespace sheaf::fbx
