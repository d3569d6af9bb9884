#pragma once

#include "batch/geometry_pool.hpp"
#include "batch/material_layout.hpp"

#include <sheaf/batch/draw_list.hpp>

#include <unordered_map>

namespace sheaf {

/// Programs by their source text. They stay when their materials go, so the next model finds them compiled.
class ProgramCache {
public:
    explicit ProgramCache(IRenderer& renderer) : renderer_(renderer) {}

    ProgramId find(const Shader& vertex, const Shader& fragment, const Shader* geometry = nullptr);

private:
    IRenderer& renderer_;
    std::unordered_map<std::string, Owned<ProgramId>> programs_;
};

/// Whether the vertex shader moves vertices in a way that depends on the material, the camera or the time.
[[nodiscard]] bool movesVertices(const Effect& effect, const MaterialLayout& layout);
/// Whether a pass that needs only shapes must still run the effect's code.
[[nodiscard]] bool changesShape(const Effect& effect, const MaterialLayout& layout);

/// An effect's code for one material layout and one kind of mesh, with a program for each pass that has drawn it.
class CompiledTechnique {
public:
    CompiledTechnique(std::shared_ptr<const Effect> effect, MaterialLayout layout, AttributeSet attributes,
                      Primitive primitive);

    [[nodiscard]] const Effect& effect() const { return *effect_; }
    [[nodiscard]] const MaterialLayout& layout() const { return layout_; }
    [[nodiscard]] bool runsEffect(const DrawPass& pass) const {
        return pass.kind == DrawPass::Kind::Color || changesShape_ || (pass.kind == DrawPass::Kind::Data && mayFade_);
    }
    [[nodiscard]] bool isDeformed() const { return attributes_[deformersAttribute] && effect_->description().surface; }
    /// Whether it draws the mesh's triangles just where they are.
    [[nodiscard]] bool isRigid() const { return isRigid_; }
    /// Whether the effect's own code never discards a fragment.
    [[nodiscard]] bool neverDiscards() const { return neverDiscards_; }
    ProgramId program(const DrawPass& pass, ProgramCache& cache);

private:
    struct Variant {
        DrawPass::Kind kind;
        std::string defines;
        ProgramId program;
    };

    [[nodiscard]] Shader preamble(const DrawPass& pass) const;
    ProgramId compile(const DrawPass& pass, ProgramCache& cache) const;

    std::shared_ptr<const Effect> effect_;
    MaterialLayout layout_;
    AttributeSet attributes_;
    Primitive primitive_;
    bool isRigid_, neverDiscards_, changesShape_, mayFade_;
    std::vector<Variant> variants_;
};

} // namespace sheaf
