#include "frame/screen_pass.hpp"

#include "core/text.hpp"

namespace sheaf {

ProgramId ScreenPass::compile(const Program& program) {
    const std::string_view userCode = program.userCode ? std::string_view(program.userCode->text()) : "";
    for (Compiled& known : programs_) {
        if (known.file != program.file || known.defines != program.defines || known.userCode != userCode) continue;
        if (program.userCode) known.owner = program.userCode;
        return known.id;
    }

    const Shader vertex = Shader::builtin("sheaf/screen/screen.vert");
    Shader fragment({"a full-screen pass", concat(program.defines, "#include \"sheaf/screen/screen.glsl\"\n",
                                                  "#include \"sheaf/screen/", program.file, "\"\n")});
    if (program.userCode) fragment.append(*program.userCode);
    programs_.push_back({std::string(program.file), std::string(program.defines), std::string(userCode),
                         renderer_.createProgram({&vertex, &fragment})});
    if (program.userCode) programs_.back().owner = program.userCode;
    return programs_.back().id;
}

void ScreenPass::dropOrphans() {
    std::erase_if(programs_, [](const Compiled& known) { return known.owner && known.owner->expired(); });
}

void ScreenPass::draw(const Program& program, std::span<const Uniform> uniforms, BlendMode blend, DepthTest depthTest) {
    if (triangle_.empty()) triangle_ = renderer_.createGeometry({});
    renderer_.setGlobal("farDepth", renderer_.capabilities().zeroToOneDepth ? 0 : -1);
    const DrawRange range{.count = 3};
    renderer_.draw({.program = compile(program),
                    .geometry = triangle_,
                    .ranges = {&range, 1},
                    .uniforms = uniforms,
                    .state = {.depthTest = depthTest, .writeDepth = false, .blend = blend}});
}

void ScreenPass::fill(const RenderSurface& surface, const Program& program, std::initializer_list<Uniform> uniforms,
                      BlendMode blend) {
    renderer_.beginPass({.target = surface.target()});
    draw(program, uniforms, blend);
}

} // namespace sheaf
