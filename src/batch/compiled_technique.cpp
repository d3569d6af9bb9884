#include "batch/compiled_technique.hpp"

#include "batch/plain_program.hpp"
#include "core/text.hpp"

namespace sheaf {
namespace {

/// What a compiler cannot say about an effect's mistake, since it sees the effect inside Sheaf's own GLSL.
std::string adviceOn(const EffectDescription& effect) {
    for (const std::shared_ptr<const Shader>& code : {effect.surface, effect.displacement})
        if (code && std::ranges::count(code->text(), '{') != std::ranges::count(code->text(), '}'))
            return concat("\nThe braces in ", code->name(), " do not match.");
    return concat(
        "\nThe parameters of effect \"", effect.name, "\", read as material.NAME, are: ", listNames(effect.parameters),
        ". Its maps, read as NAME() or NAME(uv), are: ", listNames(effect.maps), ". None may be a GLSL keyword.");
}

} // namespace

bool movesVertices(const Effect& effect, const MaterialLayout& layout) {
    return effect.description().displacement || layout.defines("BILLBOARD") || layout.defines("WIDE_LINES");
}

bool changesShape(const Effect& effect, const MaterialLayout& layout) {
    return effect.description().surface &&
           (movesVertices(effect, layout) || layout.defines("ALPHA_MASK") || layout.defines("POINT_SIZE"));
}

CompiledTechnique::CompiledTechnique(ProgramCache& cache, std::shared_ptr<const Effect> effect, MaterialLayout layout,
                                     AttributeSet attributes, Primitive primitive)
    : cache_(cache), effect_(std::move(effect)), layout_(std::move(layout)), attributes_(attributes),
      primitive_(primitive), isRigid_(effect_->description().surface && primitive == Primitive::Triangles &&
                                      !attributes[deformersAttribute] && !movesVertices(*effect_, layout_)),
      neverDiscards_(effect_->description().surface &&
                     effect_->description().surface->text().find("discard") == std::string::npos),
      changesShape_(changesShape(*effect_, layout_)),
      mayFade_(effect_->description().surface && layout_.defines("ALPHA_BLEND")) {}

CompiledTechnique::~CompiledTechnique() {
    for (Variant& variant : variants_) retire(variant);
}

void CompiledTechnique::retire(Variant& variant) {
    cache_.retire(std::move(variant.program), runsEffect({.kind = variant.kind}) ? effect_ : nullptr);
}

ProgramId CompiledTechnique::program(const DrawPass& pass) {
    for (Variant& variant : variants_) {
        if (variant.defines != pass.defines || variant.kind != pass.kind) continue;
        variant.lastUse = ++uses_;
        return variant.program->id;
    }
    // Each mix of lights and settings has its own, and there are thousands of mixes.
    constexpr std::size_t mostVariants = 32;
    if (variants_.size() == mostVariants) {
        const auto oldest = std::ranges::min_element(variants_, {}, &Variant::lastUse);
        retire(*oldest);
        variants_.erase(oldest);
    }
    variants_.push_back({pass.kind, std::string(pass.defines), compile(pass), ++uses_});
    return variants_.back().program->id;
}

Shader CompiledTechnique::preamble(const DrawPass& pass) const {
    std::string text(pass.defines);
    const auto define = [&](std::string_view macro) { text += concat("#define ", macro, '\n'); };
    constexpr std::array primitiveMacros{"POINTS", "LINES", "TRIANGLES"};
    define(primitiveMacros[static_cast<int>(primitive_)]);
    if (runsEffect(pass)) {
        define("HAS_MATERIAL");
        if (effect_->description().displacement) define("HAS_DISPLACEMENT");
        for (const std::string& macro : layout_.macros) define(macro);
        for (std::size_t i = 0; i < deformersAttribute; ++i)
            if (attributes_[i]) define(attributeMacros[i]);
    } else if (pass.kind == DrawPass::Kind::Data && attributes_[normalAttribute]) {
        define(attributeMacros[normalAttribute]);
    }
    if (pass.kind == DrawPass::Kind::Data) define("DATA_PASS");
    if (isDeformed()) {
        define(attributeMacros[deformersAttribute]);
        define(concat("MORPH_ENTRIES ", 1 + attributes_[normalAttribute] + attributes_[tangentAttribute]));
    }
    text += "#include \"sheaf/material.glsl\"\n";
    if (runsEffect(pass)) text += layout_.declarations(*effect_);
    return Shader({concat("declarations for effect ", effect_->name()), text});
}

std::shared_ptr<ProgramCache::Program> CompiledTechnique::compile(const DrawPass& pass) const {
    const EffectDescription& effect = effect_->description();
    Shader vertex = preamble(pass), fragment({vertex.name(), "#define FRAGMENT_STAGE\n"});
    fragment.append(vertex);
    if (effect.program && pass.kind == DrawPass::Kind::Color)
        return cache_.acquire(*effect.program->vertex, adaptPlainFragment(*effect.program->fragment, pass, layout_),
                              effect.program->geometry.get());

    vertex.append(Shader::builtin("sheaf/vertex.glsl"));
    if (runsEffect(pass) && effect.displacement) vertex.append(*effect.displacement);
    vertex.append(Shader::builtin("sheaf/instance.vert"));

    fragment.append(Shader::builtin("sheaf/surface.glsl"));
    if (runsEffect(pass)) fragment.append(*effect.surface);
    constexpr std::array endings{"sheaf/passes/forward.frag", "sheaf/passes/shape.frag", "sheaf/passes/data.frag"};
    fragment.append(Shader::builtin(endings[static_cast<int>(pass.kind)]));
    try {
        return cache_.acquire(vertex, fragment);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Shader) throw;
        fail(ErrorCode::Shader, error.what(), adviceOn(effect));
    }
}

} // namespace sheaf
