#include "batch/programs/compiled_technique.hpp"

#include "batch/programs/plain_program.hpp"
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

Shader endingOf(DrawPass::Kind kind) {
    constexpr std::array files{"sheaf/passes/forward.frag", "sheaf/passes/shape.frag", "sheaf/passes/data.frag",
                               "sheaf/passes/prepass.frag"};
    return Shader::builtin(files[static_cast<int>(kind)]);
}

} // namespace

CompiledTechnique::CompiledTechnique(ProgramCache& cache, std::shared_ptr<const Effect> effect, MaterialLayout layout,
                                     AttributeSet attributes, Primitive primitive)
    : cache_(cache), effect_(std::move(effect)), layout_(std::move(layout)), attributes_(attributes),
      primitive_(primitive) {}

CompiledTechnique::~CompiledTechnique() {
    for (Variant& variant : variants_) retire(variant);
}

void CompiledTechnique::retire(Variant& variant) {
    cache_.retire(std::move(variant.program), runsEffect(variant.code) ? effect_ : nullptr);
}

bool CompiledTechnique::runsEffect(DrawPass::Kind kind, bool hasOwnFragment) const {
    // A plain program has no `Surface` to give to other code.
    if (traits().isPlain) return kind == DrawPass::Kind::Color && !hasOwnFragment;
    if (kind == DrawPass::Kind::Color || traits().changesShape()) return true;
    // Data counts a blended surface only where it is dense enough.
    return drawsMotion(kind) && (traits().blends || hasOwnFragment);
}

bool CompiledTechnique::isRigid() const {
    return !traits().isPlain && primitive_ == Primitive::Triangles && !isDeformed() && !traits().movesVertices();
}

bool CompiledTechnique::isLit() const {
    return !traits().isUnlit && (primitive_ == Primitive::Triangles || attributes_[normalAttribute]);
}

ProgramId CompiledTechnique::program(const DrawPass& pass, const DriverGlsl& driver) try {
    ProgramCache::Program& program = *variantFor(pass, driver).program;
    cache_.check(program);
    return program.id;
} catch (const Error& error) {
    if (error.code() != ErrorCode::Shader || traits().isPlain || pass.fragment) throw;
    fail(ErrorCode::Shader, error.what(), adviceOn(effect_->description()));
}

bool CompiledTechnique::compileLike(const CompiledTechnique& other) {
    if (&other == this) return true;
    bool areAllDone = true;
    for (const Variant& theirs : other.variants_) {
        const PassCode& code = theirs.code;
        const DrawPass pass{
            .kind = code.kind, .defines = code.defines, .lightDefines = code.lightDefines, .fragment = code.fragment};
        if (!isCompiled(pass, code.driver)) areAllDone = false;
    }
    return areAllDone;
}

bool CompiledTechnique::compileWith(std::string_view line) {
    constexpr std::uint64_t usesOfAFewFrames = 32;
    std::vector<PassCode> codes;
    for (const auto& [code, program, lastUse] : variants_)
        if (!code.lightDefines.empty() && !code.lightDefines.starts_with(line) && lastUse + usesOfAFewFrames > uses_)
            codes.push_back(code);

    bool areAllDone = true;
    for (const PassCode& code : codes) {
        const std::string lightDefines = concat(line, code.lightDefines);
        const DrawPass pass{
            .kind = code.kind, .defines = code.defines, .lightDefines = lightDefines, .fragment = code.fragment};
        if (!isCompiled(pass, code.driver)) areAllDone = false;
    }
    return areAllDone;
}

CompiledTechnique::Variant& CompiledTechnique::variantFor(const DrawPass& pass, const DriverGlsl& driver) {
    // What is not lit keeps one program, whatever the lights.
    const std::string_view lightDefines = isLit() ? pass.lightDefines : std::string_view();
    for (Variant& variant : variants_) {
        const PassCode& code = variant.code;
        if (code.kind != pass.kind || code.defines != pass.defines || code.lightDefines != lightDefines ||
            code.driver != driver || code.fragment != pass.fragment)
            continue;
        variant.lastUse = ++uses_;
        return variant;
    }
    // Each mix of lights and settings has its own, and there are thousands of mixes.
    constexpr std::size_t mostVariants = 32;
    if (variants_.size() == mostVariants) {
        const auto oldest = std::ranges::min_element(variants_, {}, &Variant::lastUse);
        retire(*oldest);
        variants_.erase(oldest);
    }
    const PassCode code{pass.kind, std::string(pass.defines), std::string(lightDefines), driver, pass.fragment};
    return variants_.emplace_back(Variant{code, compile(code), ++uses_});
}

Shader CompiledTechnique::preamble(const PassCode& code) const {
    std::string text = code.defines + code.lightDefines;
    const auto define = [&](std::string_view macro) { text += concat("#define ", macro, '\n'); };
    constexpr std::array primitiveMacros{"POINTS", "LINES", "TRIANGLES"};
    define(primitiveMacros[static_cast<int>(primitive_)]);
    if (runsEffect(code)) {
        define("HAS_MATERIAL");
        if (traits().displaces) define("HAS_DISPLACEMENT");
        for (const std::string& macro : layout_.macros) define(macro);
        for (std::size_t i = 0; i < deformersAttribute; ++i)
            if (attributes_[i]) define(attributeMacros[i]);
    } else if (code.kind != DrawPass::Kind::Shape && attributes_[normalAttribute]) {
        define(attributeMacros[normalAttribute]);
    }
    if (drawsMotion(code.kind)) define("DATA_PASS");
    if (code.kind != DrawPass::Kind::Color) define("SHAPE_ONLY");
    if (isDeformed()) {
        define(attributeMacros[deformersAttribute]);
        define(concat("MORPH_ENTRIES ", 1 + attributes_[normalAttribute] + attributes_[tangentAttribute]));
    }
    text += concat("#include \"sheaf/material.glsl\"\n", code.driver.reads, code.driver.output);
    if (runsEffect(code)) text += layout_.declarations(*effect_);
    return Shader({concat("declarations for effect ", effect_->name()), text});
}

std::shared_ptr<ProgramCache::Program> CompiledTechnique::compile(const PassCode& code) const {
    const EffectDescription& effect = effect_->description();
    if (traits().isPlain && runsEffect(code)) {
        const Shader fragment =
            adaptPlainFragment(*effect.program->fragment, layout_, concat(code.defines, code.driver.output));
        return cache_.acquire(*effect.program->vertex, fragment, effect.program->geometry.get());
    }

    const Shader common = preamble(code);
    Shader vertex = common;
    vertex.append(Shader::builtin("sheaf/vertex.glsl"));
    if (runsEffect(code) && effect.displacement) vertex.append(*effect.displacement);
    vertex.append(Shader::builtin("sheaf/instance.vert"));

    Shader fragment({common.name(), "#define FRAGMENT_STAGE\n"});
    if (primitive_ == Primitive::Points) fragment.append(Shader::builtin("sheaf/points/extensions.glsl"));
    fragment.append(common).append(Shader::builtin("sheaf/surface.glsl"));
    if (runsEffect(code)) fragment.append(*effect.surface);
    fragment.append(Shader::builtin("sheaf/evaluate_surface.glsl"));
    fragment.append(code.fragment ? *code.fragment : endingOf(code.kind));
    return cache_.acquire(vertex, fragment);
}

} // namespace sheaf
