#include "scene/scene_state.hpp"

#include <sheaf/core/log.hpp>

#include <algorithm>
#include <set>

// The part of Scene that reads the tree.
namespace sheaf {
namespace {

std::size_t trianglesOf(const GeometryObject& geometry) {
    std::size_t count = 0;
    for (const MeshPart& part : geometry.parts) count += part.triangleCount();
    return count;
}

/// On one line, whatever the name holds.
std::string inQuotes(std::string_view name) {
    std::string escaped;
    for (const char c : name) {
        if (c == '"' || c == '\\' || c == '\n') escaped += '\\';
        escaped += c == '\n' ? 'n' : c;
    }
    return '"' + printable(escaped) + '"';
}

std::string describe(const SceneObject& object) {
    if (const auto* geometry = std::get_if<0>(&object)) {
        const std::size_t parts = (*geometry)->parts.size();
        return concat(parts, parts == 1 ? " part, " : " parts, ", trianglesOf(**geometry), " triangles");
    }
    if (const auto* light = std::get_if<Light>(&object)) {
        if (light->type == LightType::Rectangle)
            return concat("rectangle light, ", light->size.x, " x ", light->size.y, " m");
        return concat(std::array{"directional", "point", "spot"}[static_cast<int>(light->type)], " light");
    }
    if (std::holds_alternative<std::shared_ptr<const Drawable>>(object)) return "drawable";
    return std::get<Lens>(object).projection == Projection::Perspective ? "perspective camera" : "orthographic camera";
}

} // namespace

NodeId Scene::find(std::string_view name, NodeId root) const {
    if (const NodeId found = tryFind(name, root)) return found;
    constexpr std::size_t mostListed = 30;
    std::set<std::string_view> listed;
    std::string names;
    for (const NodeId node : descendants(root))
        if (const std::string& known = this->name(node);
            !known.empty() && listed.size() < mostListed && listed.insert(known).second)
            names += concat(names.empty() ? "; the names include \"" : ", \"", known, '"');
    fail(ErrorCode::NotFound, "there is no node \"", name, '"', names);
}

NodeId Scene::tryFind(std::string_view name, NodeId root) const {
    NodeId found;
    state_->walk(state_->slotOrRoot(root), [&](std::uint32_t slot, std::size_t depth) {
        if (!found && depth > 0 && state_->names[slot] == name) found = state_->idAt(slot);
        return !found;
    });
    return found;
}

std::vector<NodeId> Scene::descendants(NodeId root) const {
    std::vector<NodeId> nodes;
    state_->walk(state_->slotOrRoot(root), [&](std::uint32_t slot, std::size_t depth) {
        if (depth > 0) nodes.push_back(state_->idAt(slot));
        return true;
    });
    return nodes;
}

std::vector<NodeId> Scene::children(NodeId node) const {
    std::vector<NodeId> nodes;
    for (std::uint32_t slot = state_->links[state_->slotOrRoot(node)].firstChild; slot != 0;
         slot = state_->nextSibling(slot))
        nodes.push_back(state_->idAt(slot));
    return nodes;
}

Camera Scene::camera(NodeId node) const {
    if (kind(node) != NodeKind::Camera)
        fail(ErrorCode::InvalidArgument, "node ", inQuotes(name(node)), " is no camera");
    return {{state_->aimed(node.index), std::get<Lens>(object(objectOf(node)))}};
}

std::vector<PlacedLight> Scene::lights() const {
    std::vector<PlacedLight> placed;
    state_->collectLights(placed);
    return placed;
}

std::vector<PlacedDrawable> Scene::drawables() const {
    std::vector<PlacedDrawable> placed;
    state_->collectDrawables(placed);
    return placed;
}

std::string Scene::dump() const {
    // Deeper nodes give their depth as a number, or a long chain would need quadratic space.
    constexpr std::size_t deepestIndent = 64;
    std::string text;
    state_->walk(0, [&](std::uint32_t slot, std::size_t depth) {
        if (depth == 0) return true;
        const State::Details& node = state_->details[slot];
        const glm::dvec3 position = state_->locals[slot].translation;
        text.append(2 * (std::min(depth, deepestIndent) - 1), ' ');
        if (depth > deepestIndent) text += concat('[', depth, "] ");
        text += inQuotes(state_->names[slot]);
        if (node.object) text += concat(" #", node.object.index, ' ', describe(object(node.object)));
        if (position != glm::dvec3(0)) text += concat(" at (", position.x, ", ", position.y, ", ", position.z, ')');
        text += node.flags.visible ? "\n" : " hidden\n";
        return true;
    });
    return text;
}

} // namespace sheaf
