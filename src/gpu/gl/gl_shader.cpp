#include "gpu/gl/gl_shader.hpp"

#include "core/text.hpp"

#include <charconv>

namespace sheaf::gl {
namespace {

constexpr auto npos = std::string::npos;

/// The start of the last line that begins with `directive`, or `npos`.
std::size_t findDirective(const std::string& text, std::string_view directive) {
    for (std::size_t at = text.rfind(directive); at != npos; at = at == 0 ? npos : text.rfind(directive, at - 1)) {
        const std::size_t before = at == 0 ? npos : text.find_last_not_of(" \t", at - 1);
        if (before == npos || text[before] == '\n') return at;
    }
    return npos;
}

/// Gives portable GLSL the device's version and precision, keeping its line numbers.
std::string adapt(std::string text, GlTier tier) {
    if (const std::size_t start = findDirective(text, "#version"); start != npos) {
        const std::string line = text.substr(start, text.find('\n', start) - start);
        if (line.find("330") == npos && line.find("300 es") == npos) return text;
        text.erase(start, line.size());
    }
    if (tier != GlTier::Es30) return "#version 330 core\n#line 1\n" + text;

    // Extensions must come before any statement.
    const std::size_t extension = findDirective(text, "#extension");
    const std::size_t body = extension == npos ? 0 : text.find('\n', extension) + 1;
    std::string precision;
    for (const char* type : {"float", "int", "sampler2D", "samplerCube", "usampler2D", "sampler2DArray",
                             "sampler2DShadow", "sampler2DArrayShadow"})
        precision += concat("precision highp ", type, ";\n");
    const std::string_view head(text.data(), body);
    text.insert(body, concat(precision, "#line ", std::ranges::count(head, '\n') + 1, '\n'));
    return "#version 300 es\n#line 1\n" + text;
}

/// Drivers write a place as "0:12(3)", "0(12)" or "ERROR: 0:12".
std::string nameLines(const std::string& log, const Shader& shader) {
    std::istringstream lines(log);
    std::string named;
    // The first errors matter. Warnings would bury them, and so would the overloads that some drivers list.
    for (std::string line; std::getline(lines, line) && std::ranges::count(named, '\n') < 5;) {
        if (line.find("warning") != npos || line.starts_with("WARNING")) continue;
        const std::size_t place = std::min(line.find("0:"), line.find("0("));
        int number = 0;
        if (place <= std::string_view("ERROR: ").size()) {
            const char* end = std::from_chars(&line[place + 2], line.data() + line.size(), number).ptr;
            const std::size_t message = line.find(':', end - line.data());
            if (number > 0 && message != npos) line = shader.locate(number) + line.substr(message);
        }
        if (!line.empty()) named += (named.empty() ? "" : "\n") + (number > 0 ? line : shader.name() + ": " + line);
    }
    return named;
}

template <class ReadLog>
std::string readLog(ReadLog read, GLuint object) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    read(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

void attachStage(const Device& device, GLuint program, GLenum stage, const Shader& shader) {
    const GladGLContext& gl = device.api;
    const std::string text = adapt(shader.text(), device.tier);
    const GLuint object = gl.CreateShader(stage);
    const char* start = text.c_str();
    gl.ShaderSource(object, 1, &start, nullptr);
    gl.CompileShader(object);
    gl.AttachShader(program, object);
    // It lives on until the program goes.
    gl.DeleteShader(object);

    GLint compiled = 0;
    gl.GetShaderiv(object, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) fail(ErrorCode::Shader, nameLines(readLog(gl.GetShaderInfoLog, object), shader));
}

} // namespace

void buildProgram(const Device& device, GLuint program, const ProgramDescription& stages) {
    if (!stages.vertex || !stages.fragment)
        fail(ErrorCode::InvalidArgument, "a program needs a vertex and a fragment shader");
    if (stages.geometry && !device.capabilities.geometryShaders)
        fail(ErrorCode::Unsupported, stages.geometry->name(), ": ", device.capabilities.api,
             " has no geometry shaders");

    attachStage(device, program, GL_VERTEX_SHADER, *stages.vertex);
    if (stages.geometry) attachStage(device, program, GL_GEOMETRY_SHADER, *stages.geometry);
    attachStage(device, program, GL_FRAGMENT_SHADER, *stages.fragment);
    device.api.LinkProgram(program);

    GLint linked = 0;
    device.api.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0)
        fail(ErrorCode::Shader, stages.vertex->name(), " and ", stages.fragment->name(),
             " do not link: ", readLog(device.api.GetProgramInfoLog, program));
}

} // namespace sheaf::gl
