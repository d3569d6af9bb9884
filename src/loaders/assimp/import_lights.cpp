#include "loaders/assimp/scene_import.hpp"
#include "loaders/common/mesh_repair.hpp"

#include <sheaf/core/color.hpp>

#include <algorithm>
#include <numbers>

namespace sheaf {
namespace {

std::optional<LightType> lightType(aiLightSourceType type) {
    switch (type) {
    case aiLightSource_DIRECTIONAL: return LightType::Directional;
    case aiLightSource_SPOT: return LightType::Spot;
    case aiLightSource_POINT:
    case aiLightSource_AREA: return LightType::Point;
    default: return {}; // The environment is the ambient light.
    }
}

/// About a thousand of the model's vertices, where they stand in it.
std::vector<glm::dvec3> sampleSurface(const ModelData& model) {
    std::vector<Transform> worlds;
    std::vector<std::pair<std::span<const glm::vec3>, std::size_t>> placed;
    std::size_t total = 0;
    for (const ModelNode& node : model.nodes) {
        worlds.push_back(node.parent ? worlds[*node.parent] * node.transform : node.transform);
        if (!node.geometry) continue;
        for (const MeshPart& part : model.geometries[*node.geometry].parts)
            total += placed.emplace_back(part.mesh->data().positions, worlds.size() - 1).first.size();
    }
    std::vector<glm::dvec3> samples;
    std::size_t next = 0;
    for (const auto& [positions, node] : placed) {
        for (; next < positions.size(); next += total / 1000 + 1)
            samples.push_back(worlds[node].apply(positions[next]));
        next -= positions.size();
    }
    return samples;
}

/// How far the near side of the surface is, leaving aside the nearest fiftieth, such as a lamp's own shade.
double distanceToSurface(const glm::dvec3& point, std::span<const glm::dvec3> samples) {
    std::vector<double> distances;
    for (const glm::dvec3& sample : samples)
        if (const double distance = glm::distance(point, sample); std::isfinite(distance))
            distances.push_back(distance);
    if (distances.empty()) return 1;
    const auto nearSide = distances.begin() + std::ssize(distances) / 50;
    std::ranges::nth_element(distances, nearSide);
    return *nearSide;
}

class Placer {
public:
    Placer(const SceneImport& import, const NodeTree& tree, ModelData& model)
        : traits_(import.traits), tree_(tree), model_(model), surface_(sampleSurface(model)),
          metersPerUnit_(traits_.convention.metersPerUnit.value_or(import.context.options().metersPerUnit)) {}

    /// These formats have no unit of light and seldom a falloff: 1 makes a white surface white. So a lamp gets the
    /// intensity that does that on the near side of the model.
    void add(const aiLight& source) {
        const auto type = lightType(source.mType);
        glm::vec3 color(source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b);
        const float peak = std::max({color.r, color.g, color.b});
        if (!type || peak <= 0 || !allFinite(color)) return;
        color = glm::max(color / peak, 0.0f);

        Light light{.type = *type,
                    .color = traits_.linearMaterialColors ? color : srgbToLinear(color),
                    .intensity = std::numbers::pi_v<float> * std::min(peak, 1.0f),
                    .castShadow = false};
        const auto [node, world] = place(source.mName, source.mPosition, source.mDirection, source.mUp);
        if (*type != LightType::Directional) {
            const double distance = distanceToSurface(world.translation, surface_) * metersPerUnit_;
            light.intensity *= static_cast<float>(distance * distance);
        }
        if (*type == LightType::Spot && source.mAngleOuterCone > 0 && source.mAngleInnerCone >= 0) {
            light.outerConeDegrees = std::min(glm::degrees(source.mAngleOuterCone) / 2, 89.0f);
            light.innerConeDegrees = std::min(glm::degrees(source.mAngleInnerCone) / 2, 0.99f * light.outerConeDegrees);
        }
        node.light = static_cast<std::uint32_t>(model_.lights.size());
        model_.lights.push_back(light);
    }

    void add(const aiCamera& source) {
        const aiVector3D forward = traits_.camerasFaceMinusZ ? aiVector3D(0, 0, -1) : source.mLookAt;
        const auto [node, world] = place(source.mName, source.mPosition, forward, source.mUp);
        const float aspect = source.mAspect > 0 && std::isfinite(source.mAspect) ? source.mAspect : 4.0f / 3;
        const float halfAngle = source.mHorizontalFOV / 2;
        Lens lens;
        if (source.mOrthographicWidth > 0) {
            lens.projection = Projection::Orthographic;
            lens.height = 2 * source.mOrthographicWidth / aspect * glm::length(world.basis[1]) * metersPerUnit_;
        } else if (halfAngle > glm::radians(0.5f) && halfAngle < glm::radians(89.0f)) {
            lens.fovDegrees = 2 * glm::degrees(std::atan(std::tan(halfAngle) / aspect));
        }
        node.camera = static_cast<std::uint32_t>(model_.cameras.size());
        model_.cameras.push_back(lens);
    }

private:
    /// The node for something that stands at `position` in the node of its name, and that node's place in the model.
    /// It is the named node itself if that already faces the right way, and otherwise a new child.
    std::pair<ModelNode&, Transform> place(const aiString& name, const aiVector3D& position, const aiVector3D& forward,
                                           const aiVector3D& up) {
        const auto named = tree_.firstWithName.find(name.C_Str());
        const std::uint32_t index = named != tree_.firstWithName.end() ? named->second : 0;
        ModelNode& owner = model_.nodes[index];
        // The 3DS importer gives the position twice.
        const glm::dvec3 given = toGlm(position);
        const glm::dvec3 eye =
            glm::distance(given, owner.transform.translation) < 1e-4 * glm::length(given) ? glm::dvec3(0) : given;
        const auto orElse = [](const aiVector3D& vector, const glm::vec3& usual) {
            return vector.SquareLength() > 0 ? toGlm(vector) : usual;
        };
        const Transform local =
            Transform::lookingAt(eye, eye + glm::dvec3(orElse(forward, {0, 0, -1})), orElse(up, {0, 1, 0}));

        const Transform world = tree_.worlds[index] * local;
        if (local == Transform() && !owner.light && !owner.camera) return {owner, world};
        return {model_.nodes.emplace_back(ModelNode{.name = toName(name), .parent = index, .transform = local}), world};
    }

    const FormatTraits& traits_;
    const NodeTree& tree_;
    ModelData& model_;
    std::vector<glm::dvec3> surface_;
    double metersPerUnit_;
};

} // namespace

void importLightsAndCameras(const SceneImport& import, const NodeTree& tree, ModelData& model) {
    if (!import.scene.HasLights() && !import.scene.HasCameras()) return;
    Placer placer(import, tree, model);
    for (const aiLight* light : items(import.scene.mLights, import.scene.mNumLights))
        if (light) placer.add(*light);
    for (const aiCamera* camera : items(import.scene.mCameras, import.scene.mNumCameras))
        if (camera) placer.add(*camera);
}

} // namespace sheaf
