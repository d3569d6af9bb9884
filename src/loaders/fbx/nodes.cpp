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

bool isSwitchedOn(const Object& node) {
    return node.properties.flag("Visibility", true) && node.properties.flag("Show", true);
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
    // Under one that is hidden after all, nodes keep their own switch, for when it is shown.
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        bool& isVisible = model.nodes[index].flags.visible;
        node.sharesSwitch = isVisible == node.isShown;
        if (node.parent && !model.nodes[*node.parent].flags.visible) isVisible = isSwitchedOn(*node.object);
    }
}

void NodeTree::add(const Object& object, ModelIndex parentIndex, const Document& document) {
    const Node* parent = parentIndex ? &nodes_[*parentIndex] : nullptr;
    const Properties& properties = object.properties;
    const NodeTransform transform(properties, parent ? &parent->transform : nullptr);
    const Transform local = transform.rest().product();

    const bool followsParent = parent && properties.flag("Visibility Inheritance", true) && !document.isFromBlender();
    positions_[&object] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({&object, parentIndex, transform, parent ? parent->world * local : local,
                      isSwitchedOn(object) && (!followsParent || parent->isShown)});
}

ModelIndex NodeTree::find(const Object* object) const {
    const auto found = positions_.find(object);
    return found != positions_.end() ? ModelIndex(found->second) : std::nullopt;
}

std::uint32_t NodeTree::holderFor(std::uint32_t index, const Transform& place, ModelData& model) const {
    const bool isVisible = nodes_[index].sharesSwitch;
    if (place == Transform() && isVisible) return index;
    model.nodes.push_back(
        {.name = model.nodes[index].name, .parent = index, .transform = place, .flags = {.visible = isVisible}});
    return static_cast<std::uint32_t>(model.nodes.size() - 1);
}

} // namespace sheaf::fbx
