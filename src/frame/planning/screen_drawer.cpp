#include "frame/planning/screen_drawer.hpp"

#include "core/text.hpp"

namespace sheaf {

ProgramId ScreenDrawer::programFor(const ScreenShader& shader) {
    const std::string_view userCode = shader.code ? std::string_view(shader.code->text()) : "";
    for (Compiled& known : programs_) {
        if (known.file != shader.file || known.defines != shader.defines || known.userCode != userCode) continue;
        if (shader.code) known.owner = shader.code;
        return known.id;
    }

    std::string start = concat(shader.defines, "#include \"sheaf/screen/screen.glsl\"\n");
    if (!shader.file.empty()) start += concat("#include \"", shader.file, "\"\n");
    Shader fragment({"a full-screen pass", start});
    if (shader.code) fragment.append(*shader.code);
    const Shader vertex = Shader::builtin("sheaf/screen/screen.vert");
    programs_.push_back({std::string(shader.file), std::string(shader.defines), std::string(userCode),
                         renderer_.startProgram({&vertex, &fragment})});
    if (shader.code) programs_.back().owner = shader.code;
    return programs_.back().id;
}

void ScreenDrawer::draw(const ScreenShader& shader, std::span<const Uniform> uniforms, const RenderState& state) {
    if (triangle_.empty()) triangle_ = renderer_.createGeometry({});
    const DrawRange range{.count = 3};
    renderer_.draw({.program = programFor(shader),
                    .geometry = triangle_,
                    .ranges = {&range, 1},
                    .uniforms = uniforms,
                    .state = state});
}

void ScreenDrawer::dropOrphans() {
    std::erase_if(programs_, [](const Compiled& known) { return known.owner && known.owner->expired(); });
}

} // namespace sheaf
