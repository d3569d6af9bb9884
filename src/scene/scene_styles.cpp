#include "core/outline_color.hpp"
#include "scene/scene_state.hpp"

// The part of Scene that says how nodes are drawn.
namespace sheaf {
namespace {

NodeStyle& ownStyle(Scene::State& scene, NodeId node) {
    std::unique_ptr<NodeStyle>& style = scene.details[scene.slotOf(node)].style;
    if (!style) style = std::make_unique<NodeStyle>();
    return *style;
}

/// Setting what is there already costs no frame anything.
template <class Field>
void setField(Scene::State& scene, NodeId node, Field NodeStyle::* field, Field value) {
    Field& own = ownStyle(scene, node).*field;
    if (own == value) return;
    own = std::move(value);
    scene.note(node.index, ChangeLog::Restyled);
}

} // namespace

NodeFlags Scene::flags(NodeId node) const {
    return state_->details[state_->slotOf(node)].flags;
}

void Scene::setFlags(NodeId node, const NodeFlags& flags) {
    state_->setFlags(state_->slotOf(node), flags);
}

void Scene::setVisible(NodeId node, bool visible) {
    NodeFlags changed = flags(node);
    changed.visible = visible;
    setFlags(node, changed);
}

const NodeStyle& Scene::style(NodeId node) const {
    static const NodeStyle plain;
    const auto& own = state_->details[state_->slotOf(node)].style;
    return own ? *own : plain;
}

void Scene::setStyle(NodeId node, NodeStyle style) {
    checkOutlineColor(style.outlineColor);
    ownStyle(*state_, node) = std::move(style);
    state_->note(node.index, ChangeLog::Restyled);
}

void Scene::setTint(NodeId node, const glm::vec4& tint) {
    setField(*state_, node, &NodeStyle::tint, tint);
}

void Scene::setMaterial(NodeId node, std::shared_ptr<Material> material) {
    setField(*state_, node, &NodeStyle::material, std::move(material));
}

void Scene::setVariant(NodeId node, std::string variant) {
    setField(*state_, node, &NodeStyle::variant, std::move(variant));
}

void Scene::setParameters(NodeId node, const std::optional<glm::vec4>& parameters) {
    setField(*state_, node, &NodeStyle::parameters, parameters);
}

void Scene::setLayers(NodeId node, std::optional<std::uint32_t> layers) {
    setField(*state_, node, &NodeStyle::layers, layers);
}

void Scene::setOutlined(NodeId node, bool outlined) {
    setField(*state_, node, &NodeStyle::outlined, outlined);
}

void Scene::setOutlineColor(NodeId node, const std::optional<glm::vec3>& color) {
    checkOutlineColor(color);
    setField(*state_, node, &NodeStyle::outlineColor, color);
}

void Scene::setEdges(NodeId node, std::optional<bool> edges) {
    setField(*state_, node, &NodeStyle::edges, edges);
}

void Scene::setXray(NodeId node, std::optional<bool> xray) {
    setField(*state_, node, &NodeStyle::xray, xray);
}

void Scene::setLabel(NodeId node, std::optional<std::uint32_t> label) {
    setField(*state_, node, &NodeStyle::label, label);
}

} // namespace sheaf
