#include "loaders/assimp/scene_import.hpp"
#include "loaders/common/unitless_lights.hpp"

#include <cmath>

namespace sheaf {
namespace {

std::optional<LightType> lightType(aiLightSourceType type) {
    switch (type) {
    case aiLightSource_DIRECTIONAL: return LightType::Directional;
    case aiLightSource_SPOT: return LightType::Spot;
    case aiLightSource_POINT: return LightType::Point;
    case aiLightSource_AREA: return LightType::Rectangle;
    default: return {}; // The environment is the ambient light.
    }
}

class Placer {
public:
    Placer(const SceneImport& import, const NodeTree& tree, ModelData& model)
        : traits_(import.traits), tree_(tree), model_(model),
          metersPerUnit_(traits_.convention.metersPerUnit.value_or(import.context.options().metersPerUnit)) {}

    void add(const aiLight& source) {
        const auto type = lightType(source.mType);
        if (!type) return;
        const auto light = unitlessLight({*type,
                                          {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b},
                                          traits_.linearMaterialColors,
                                          glm::degrees(source.mAngleInnerCone),
                                          glm::degrees(source.mAngleOuterCone),
                                          {source.mSize.x, source.mSize.y}});
        if (!light) return;
        ModelNode& node = place(source.mName, source.mPosition, source.mDirection, source.mUp).first;
        node.light = static_cast<std::uint32_t>(model_.lights.size());
        model_.lights.push_back(*light);
    }

    void fitLamps() { fitLampsToModel(model_, metersPerUnit_); }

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
    double metersPerUnit_;
};

} // namespace

void importLightsAndCameras(const SceneImport& import, const NodeTree& tree, ModelData& model) {
    if (!import.scene.HasLights() && !import.scene.HasCameras()) return;
    Placer placer(import, tree, model);
    for (const aiLight* light : items(import.scene.mLights, import.scene.mNumLights))
        if (light) placer.add(*light);
    placer.fitLamps();
    for (const aiCamera* camera : items(import.scene.mCameras, import.scene.mNumCameras))
        if (camera) placer.add(*camera);
}

} // namespace sheaf
