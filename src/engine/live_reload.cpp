#include "engine/live_reload.hpp"

#include <sheaf/geometry/primitives.hpp>

#include <map>

namespace sheaf {
namespace {

class Reload {
public:
    Reload(std::span<const FileChange> changes, Scene& scene, RenderSettings& settings, const TrialDraw& tryDrawing)
        : scene_(scene), settings_(settings), tryDrawing_(tryDrawing) {
        for (const FileChange& change : changes) {
            if (change.error) {
                report.errors.push_back(*change.error);
                continue;
            }
            report.files.push_back(change.path);
            changes_[change.old.get()] = &change;
            if (const auto image = std::dynamic_pointer_cast<Image>(change.old)) image->assign(*fresh(image));
            if (const auto mesh = std::dynamic_pointer_cast<Mesh>(change.old)) mesh->setData(fresh(mesh)->takeData());
            if (const auto material = std::dynamic_pointer_cast<Material>(change.old)) materials_[material] = nullptr;
        }
    }

    void replaceModels() {
        for (const NodeId node : scene_.descendants()) {
            const auto model = scene_.contains(node) ? scene_.modelOf(node) : nullptr;
            if (model && fresh(model) != model && attempt([&] { tryModel(*fresh(model)); }))
                scene_.replaceModel(node, fresh(model));
        }
    }

    void updateMaterials() {
        for (const NodeId node : scene_.descendants()) {
            materials_.try_emplace(scene_.style(node).material);
            if (scene_.kind(node) != NodeKind::Geometry) continue;
            for (const MeshPart& part : std::get<0>(scene_.object(scene_.objectOf(node)))->parts) {
                materials_[part.material] = part.mesh;
                for (const auto& [name, variant] : part.variants) materials_[variant] = part.mesh;
            }
        }
        materials_.erase(nullptr);
        for (const auto& [material, mesh] : materials_) updateMaterial(material, mesh);
    }

    void updatePasses() {
        for (FullScreenPass& pass : settings_.passes) {
            const auto old = std::exchange(pass.shader, fresh(pass.shader));
            if (pass.shader != old && !attempt([&] { tryDrawing_({anyMesh()}, settings_); })) pass.shader = old;
        }
    }

    ReloadReport report;

private:
    /// The new version of a resource, or the resource itself if it has none.
    template <class T>
    std::shared_ptr<T> fresh(const std::shared_ptr<T>& resource) const {
        const auto found = changes_.find(resource.get());
        return found == changes_.end() ? resource : std::static_pointer_cast<T>(found->second->fresh);
    }

    static std::shared_ptr<Mesh> anyMesh() { return std::make_shared<Mesh>(makePlane()); }

    bool attempt(const std::function<void()>& action) {
        try {
            action();
            return true;
        } catch (const Error& error) {
            const auto isSame = [&](const Error& other) { return std::string_view(other.what()) == error.what(); };
            if (std::ranges::none_of(report.errors, isSame)) report.errors.push_back(error);
            return false;
        }
    }

    /// Sheaf's own effects are known to compile.
    void tryModel(const Model& model) const {
        for (const GeometryObject& geometry : model.data().geometries)
            for (const MeshPart& part : geometry.parts)
                if (part.material && part.material->effect() != Effect::builtin(part.material->effect()->name()))
                    tryDrawing_(part, settings_);
    }

    /// Effects cannot change, so one whose file or shaders have is made anew, once for all its materials.
    std::shared_ptr<const Effect> freshEffect(const std::shared_ptr<const Effect>& effect) {
        std::shared_ptr<const Effect>& result = effects_[effect];
        if (result) return result;
        result = fresh(effect);
        EffectDescription description = result->description();
        std::vector shaders{&description.surface, &description.displacement};
        if (auto& program = description.program)
            shaders.insert(shaders.end(), {&program->vertex, &program->geometry, &program->fragment});
        bool differs = false;
        for (std::shared_ptr<const Shader>* shader : shaders)
            differs |= std::exchange(*shader, fresh(*shader)) != *shader;
        if (differs) result = std::make_shared<Effect>(std::move(description));
        return result;
    }

    void updateMaterial(const std::shared_ptr<Material>& material, const std::shared_ptr<Mesh>& mesh) {
        const auto source = fresh(material);
        const auto effect = freshEffect(source->effect());
        if (source == material && effect == material->effect()) return;
        const auto candidate = std::make_shared<Material>(*source);
        candidate->setEffect(effect);
        if (attempt([&] { tryDrawing_({mesh ? mesh : anyMesh(), candidate}, settings_); }))
            material->assign(*candidate);
    }

    Scene& scene_;
    RenderSettings& settings_;
    const TrialDraw& tryDrawing_;
    std::map<const IResource*, const FileChange*> changes_;
    /// Each with a mesh that it draws, where one is known.
    std::map<std::shared_ptr<Material>, std::shared_ptr<Mesh>> materials_;
    std::map<std::shared_ptr<const Effect>, std::shared_ptr<const Effect>> effects_;
};

} // namespace

ReloadReport applyChanges(std::span<const FileChange> changes, Scene& scene, RenderSettings& settings,
                          const TrialDraw& tryDrawing) {
    if (changes.empty()) return {};
    Reload reload(changes, scene, settings, tryDrawing);
    reload.updatePasses();
    reload.replaceModels();
    reload.updateMaterials();
    return std::move(reload.report);
}

} // namespace sheaf
