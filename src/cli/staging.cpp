#include "staging.hpp"

#include "point_sizes.hpp"

#include <sheaf/core/error.hpp>
#include <sheaf/resource/helper_parts.hpp>
#include <sheaf/resource/label.hpp>

#include <algorithm>
#include <charconv>

namespace sheaf::cli {

double gridLevel(const Bounds& model) {
    // Without a gap, the grid would show through whatever lies flat at the bottom.
    return model.empty() ? 0 : model.min.y - 0.003 * glm::length(model.size());
}

Staging::Staging(const std::filesystem::path& model, const RenderRequest& request, const Shots& shots,
                 ResourceManager& resources, const WarningHandler& onWarning)
    : shots_(shots), lettering_(request.text, resources) {
    const auto loaded = resources.load<Model>(model, request.loading.options);
    try {
        if (request.colors.source) coding_.emplace(*loaded, request.colors);
        const NodeId root = scene_.add(coding_ ? coding_->model() : loaded);
        dress(root, *loaded, request, resources);
        styleNodes(request);
        pinNotes(request);
        animate(root, *loaded, request.sequence);
    } catch (const Error& error) {
        throw Error(error.code(), toText(model) + ": " + error.what());
    }

    const bool needsExtent =
        shots.isFramed() || request.ground || request.settings.grid.enabled || request.camera.orthographic;
    const std::size_t strays = needsExtent ? measure() : 0;
    if (strays > 0 && shots.isFramed())
        onWarning(toText(model) + ": the framing leaves out stray geometry that lies far from the rest (" +
                  std::to_string(strays) + " of its triangles, lines or points)");
    addSunAndGround(request);
}

std::size_t Staging::measure() {
    // One framing holds for the whole sequence.
    constexpr int mostSamples = 48;
    std::size_t strays = 0;
    for (int shot = 0; shot < (playback_ ? shots_.count() : 1); shot += 1 + shots_.count() / mostSamples) {
        if (playback_) scene_.seek(playback_, shots_.time(shot));
        Subject pose(scene_);
        strays = std::max(strays, pose.leaveOutStrays());
        shots_.include(pose, extent_);
    }
    return strays;
}

void Staging::dress(NodeId root, const Model& model, const RenderRequest& request, ResourceManager& resources) {
    const std::vector<std::string>& variants = model.data().variants;
    if (!request.variant.empty() && std::ranges::find(variants, request.variant) == variants.end())
        throw Error(ErrorCode::NotFound,
                    "there is no variant \"" + request.variant + "\"; sheaf info --json lists them");
    NodeStyle style{.variant = request.variant};
    if (!request.material.empty())
        style.material = resources.load<Material>(toPath(request.material), request.loading.options);
    if (request.nodes.xraysAll) style.xray = true;
    scene_.setStyle(root, style);

    const bool isForPoints = request.points.pixels || request.points.meters || request.settings.pointClouds.eyeDome > 0;
    if (isForPoints && !hasPoints(model))
        throw Error(ErrorCode::NotFound, "the model has no points for --point-size, --point-diameter or --eye-dome");
    sizePoints(scene_, request.points);
}

void Staging::styleNodes(const RenderRequest& request) {
    const auto forEachNamed = [&](const std::string& name, const auto& change) {
        static_cast<void>(findNode(scene_, name));
        for (const NodeId node : scene_.descendants())
            if (scene_.name(node) == name) change(node);
    };
    const NodeRequest& nodes = request.nodes;
    for (const std::string& name : nodes.outlined)
        forEachNamed(name, [&](NodeId node) { scene_.setOutlined(node, true); });
    for (const auto& outline : nodes.outlineColors) {
        forEachNamed(outline.first, [&](NodeId node) {
            scene_.setOutlined(node, true);
            scene_.setOutlineColor(node, outline.second);
        });
    }
    for (const std::string& name : nodes.xrayed) forEachNamed(name, [&](NodeId node) { scene_.setXray(node, true); });
    for (const std::string& name : nodes.solid) forEachNamed(name, [&](NodeId node) { scene_.setXray(node, false); });
    for (const auto& label : request.labels)
        forEachNamed(label.first, [&](NodeId node) { scene_.setLabel(node, label.second); });
}

void Staging::pinNotes(const RenderRequest& request) {
    const TextStyle style = lettering_.plateStyle(request.settings);
    for (const auto& [name, text] : request.nodes.notes) {
        const NodeId node = findNode(scene_, name);
        const Bounds bounds = scene_.bounds(node);
        const glm::dvec3 middle =
            bounds.empty() ? glm::dvec3(0) : scene_.worldTransform(node).inverse().apply(bounds.center());
        scene_.add(
            Label::pinned(text, style, {.offset = glm::vec2(3, -3) * style.size, .leaderWidth = style.size / 12}),
            {.parent = node, .transform = Transform::at(middle)});
    }
}

void Staging::animate(NodeId root, const Model& model, const SequenceRequest& request) {
    const std::vector<Animation>& all = model.data().animations;
    if (!shots_.isTimed() || (all.empty() && !request.animation)) return;
    if (all.empty()) throw Error(ErrorCode::NotFound, "the model has no animations");

    const std::string name = request.animation.value_or("");
    int number = 0;
    const bool isNumber =
        std::from_chars(name.data(), name.data() + name.size(), number).ptr == name.data() + name.size();
    const bool isName = request.animation && std::ranges::find(all, name, &Animation::name) != all.end();
    playback_ = scene_.play(root, isNumber && !isName ? AnimationName(number) : AnimationName(name));
}

void Staging::addSunAndGround(const RenderRequest& request) {
    if (request.sun) {
        const auto [azimuth, elevation] = *request.sun;
        scene_.add(Light{.intensity = 3}, {.transform = Camera::framing({}, {azimuth, elevation}).transform});
    }
    if (!request.ground) return;
    const MeshPart ground = makeShadowCatcher(extent_.bounds);
    // The light that is left in a shadow is worked out, so only a little is added for what bounces.
    ground.material->set("color", glm::vec4(0, 0, 0, 0.9f));
    // The framing is tight around the model, and would cut its shadow off.
    if (shots_.isFramed()) ground.material->set("borderFade", 0.12);
    scene_.add(ground, {.transform = shadowCatcherPlace(extent_.bounds)});
}

RenderSettings Staging::settings(RenderSettings common) const {
    common.grid.origin.y = gridLevel(extent_.bounds);
    // The axes have letters, which stay as legible as other text in a large picture.
    common.axisGizmo.size = std::max(common.axisGizmo.size, 6 * lettering_.plateStyle(common).size);
    common.overlay = lettering_.overlay(common, coding_);
    return common;
}

Camera Staging::prepare(int shot) {
    if (playback_) scene_.seek(playback_, shots_.time(shot));
    return shots_.camera(shot, scene_, extent_);
}

} // namespace sheaf::cli
