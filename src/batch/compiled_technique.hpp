#pragma once

#include "batch/geometry_pool.hpp"
#include "batch/material_layout.hpp"
#include "batch/program_cache.hpp"

#include <sheaf/batch/draw_list.hpp>

namespace sheaf {

/// Whether the vertex shader moves vertices in a way that depends on the material, the camera or the time.
[[nodiscard]] bool movesVertices(const Effect& effect, const MaterialLayout& layout);
/// Whether a pass that needs only shapes must still run the effect's code.
[[nodiscard]] bool changesShape(const Effect& effect, const MaterialLayout& layout);

/// An effect's code for one material layout and one kind of mesh, with a program for each pass that has drawn it
/// lately.
class CompiledTechnique {
public:
    CompiledTechnique(ProgramCache& cache, std::shared_ptr<const Effect> effect, MaterialLayout layout,
                      AttributeSet attributes, Primitive primitive);
    CompiledTechnique(const CompiledTechnique&) = delete;
    CompiledTechnique& operator=(const CompiledTechnique&) = delete;
    ~CompiledTechnique();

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
    ProgramId program(const DrawPass& pass);

private:
    struct Variant {
        DrawPass::Kind kind;
        std::string defines;
        std::shared_ptr<ProgramCache::Program> program;
        std::uint64_t lastUse;
    };

    [[nodiscard]] Shader preamble(const DrawPass& pass) const;
    [[nodiscard]] std::shared_ptr<ProgramCache::Program> compile(const DrawPass& pass) const;
    void retire(Variant& variant);

    ProgramCache& cache_;
    std::shared_ptr<const Effect> effect_;
    MaterialLayout layout_;
    AttributeSet attributes_;
    Primitive primitive_;
    bool isRigid_, neverDiscards_, changesShape_, mayFade_;
    std::vector<Variant> variants_;
    std::uint64_t uses_ = 0;
};

} // namespace sheaf
