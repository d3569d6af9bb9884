#pragma once

#include "batch/programs/material_layout.hpp"
#include "batch/programs/program_cache.hpp"
#include "batch/programs/vertex_attributes.hpp"

#include <sheaf/geometry/mesh_data.hpp>

namespace sheaf {

/// The GLSL that suits programs to a kind of driver. Both texts are string literals.
struct DriverGlsl {
    /// Defines the functions of sheaf/driver_reads.glsl.
    std::string_view reads = "#include \"sheaf/driver_reads.glsl\"\n";
    /// May define the macros that sheaf/passes/output.glsl looks for.
    std::string_view output;

    friend bool operator==(const DriverGlsl&, const DriverGlsl&) = default;
};

/// Whether the kind's programs read the data table, to tell what an instance is and where it was.
[[nodiscard]] inline bool drawsMotion(DrawPass::Kind kind) {
    return kind == DrawPass::Kind::Data || kind == DrawPass::Kind::Prepass;
}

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
    [[nodiscard]] Primitive primitive() const { return primitive_; }
    [[nodiscard]] const MaterialLayout& layout() const { return layout_; }
    [[nodiscard]] const MaterialTraits& traits() const { return layout_.traits; }

    /// Otherwise the pass draws the bare mesh, with a program that all materials share.
    [[nodiscard]] bool runsEffect(const DrawPass& pass) const {
        return runsEffect(pass.kind, pass.fragment != nullptr);
    }
    [[nodiscard]] bool isDeformed() const { return attributes_[deformersAttribute] && !traits().isPlain; }
    /// Whether it draws the mesh's triangles just where they are.
    [[nodiscard]] bool isRigid() const;
    /// Lines and points without normals cannot be lit.
    [[nodiscard]] bool isLit() const;

    /// Compiles it if need be, and waits for that.
    ProgramId program(const DrawPass& pass, const DriverGlsl& driver);
    /// Starts to compile it if need be, and says whether `program` would not wait.
    bool isCompiled(const DrawPass& pass, const DriverGlsl& driver) {
        return cache_.isCompiled(*variantFor(pass, driver).program);
    }
    /// Has the driver compile a program for each pass that has drawn `other`, and says whether all of them are done.
    bool compileLike(const CompiledTechnique& other);
    /// The same for its own lit programs of late, with `line` before their `lightDefines`.
    bool compileWith(std::string_view line);

private:
    /// All that a pass adds to a program's text.
    struct PassCode {
        DrawPass::Kind kind;
        std::string defines, lightDefines;
        DriverGlsl driver;
        std::shared_ptr<const Shader> fragment;
    };
    struct Variant {
        PassCode code;
        std::shared_ptr<ProgramCache::Program> program;
        std::uint64_t lastUse;
    };

    [[nodiscard]] bool runsEffect(DrawPass::Kind kind, bool hasOwnFragment) const;
    [[nodiscard]] bool runsEffect(const PassCode& code) const {
        return runsEffect(code.kind, code.fragment != nullptr);
    }
    /// Starts to compile it if it is new.
    Variant& variantFor(const DrawPass& pass, const DriverGlsl& driver);
    [[nodiscard]] Shader preamble(const PassCode& code) const;
    [[nodiscard]] std::shared_ptr<ProgramCache::Program> compile(const PassCode& code) const;
    void retire(Variant& variant);

    ProgramCache& cache_;
    std::shared_ptr<const Effect> effect_;
    MaterialLayout layout_;
    AttributeSet attributes_;
    Primitive primitive_;
    std::vector<Variant> variants_;
    std::uint64_t uses_ = 0;
};

} // namespace sheaf
