#include "batch/programs/plain_program.hpp"

#include "core/glsl_scanner.hpp"
#include "core/text.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <charconv>

namespace sheaf {
namespace {

/// In order, with arrays unrolled.
std::vector<std::string> declaredSamplers(const Shader& shader) {
    std::vector<std::string> names;
    for (const glsl::UniformDeclaration& uniform : glsl::declaredUniforms(shader.text())) {
        if (uniform.type != "sampler2D") continue;
        if (uniform.arrayLength == 0) names.emplace_back(uniform.name);
        for (int element = 0; element < uniform.arrayLength; ++element)
            names.push_back(concat(uniform.name, '[', element, ']'));
    }
    return names;
}

std::optional<std::size_t> slotByName(const std::vector<EffectMap>& maps, std::string_view sampler) {
    sampler.remove_prefix(sampler.rfind('.') + 1);
    if (const auto named = std::ranges::find(maps, sampler, &EffectMap::name); named != maps.end())
        return named - maps.begin();

    constexpr std::string_view prefix = "texture_";
    const std::size_t digits = sampler.find_first_of("0123456789");
    if (!sampler.starts_with(prefix) || digits == std::string_view::npos) return std::nullopt;
    const std::string_view kind = sampler.substr(prefix.size(), digits - prefix.size());
    int remaining = 0;
    std::from_chars(&sampler[digits], sampler.data() + sampler.size(), remaining);
    for (std::size_t slot = 0; slot < maps.size(); ++slot)
        if (maps[slot].name.find(kind) != std::string::npos && --remaining == 0) return slot;
    return std::nullopt;
}

} // namespace

Shader adaptPlainFragment(const Shader& fragment, const MaterialLayout& layout, std::string_view passGlsl) {
    const std::vector<std::string_view> tokens = glsl::wordsOf(fragment.text());
    std::string_view output;
    int depth = 0;
    for (auto token = tokens.begin(); token != tokens.end() && output.empty(); ++token) {
        depth += (*token == "(") - (*token == ")");
        if (*token == "out" && depth == 0) output = *(std::find(token, tokens.end(), ";") - 1);
    }
    if (output.empty())
        fail(ErrorCode::Shader, fragment.name(), ": the shader declares no output; add one such as `out vec4 color;`");

    std::string ending = concat("#undef main\n#define PLAIN_OUTPUT ", output, '\n');
    for (const std::string& macro : layout.macros) ending += concat("#define ", macro, '\n');
    ending += concat(passGlsl, "#include \"sheaf/passes/plain.frag\"\n");
    Shader adapted({fragment.name(), "#define main plainMain\n"});
    adapted.append(fragment).append(Shader({"the ending of a plain program", ending}));
    return adapted;
}

std::vector<SamplerSlot> assignSamplers(const Effect& effect, std::span<const UniformInfo> uniforms) {
    const PlainProgram& program = *effect.description().program;
    std::vector<std::string> declared;
    for (const auto& stage : {program.fragment, program.vertex, program.geometry})
        if (stage) std::ranges::move(declaredSamplers(*stage), std::back_inserter(declared));
    // Samplers inside a struct come last.
    for (const UniformInfo& uniform : uniforms)
        if (uniform.isSampler && std::ranges::find(declared, uniform.name) == declared.end())
            declared.push_back(uniform.name);

    std::vector<SamplerSlot> slots;
    slots.reserve(declared.size());
    for (std::size_t position = 0; position < declared.size(); ++position)
        slots.push_back(
            {declared[position], slotByName(effect.description().maps, declared[position]).value_or(position)});
    return slots;
}

std::array<Uniform, 6> matrixUniforms(const DrawPass& pass, const Transform& world) {
    const glm::dmat4 model = world.matrix(), all = pass.projection * (pass.view * model);
    return {{{"model", model},
             {"view", pass.view},
             {"projection", pass.projection},
             {"mvpMat", all},
             {"u_MVPMatrix", all},
             {"viewPos", glm::dvec3(glm::inverse(pass.view)[3])}}};
}

} // namespace sheaf
