#include "gpu/gl/gl_shader.hpp"

#include "core/glsl_scanner.hpp"
#include "core/text.hpp"

#include <charconv>

namespace sheaf::gl {
namespace {

constexpr auto npos = std::string::npos;

/// The lines of a shader that must stay in front of its statements.
struct Directives {
    std::optional<glsl::Token> version;
    /// Or the `#endif` that closes the conditions around it.
    std::optional<glsl::Token> lastExtension;
};

Directives findDirectives(std::string_view text) {
    Directives found;
    glsl::Scanner scanner(text);
    int openConditions = 0;
    bool hasOpenExtension = false;
    while (const std::optional<glsl::Token> token = scanner.next()) {
        const std::string_view name = token->directiveName();
        if (name == "version") found.version = token;
        if (name.starts_with("if")) ++openConditions;
        if (name == "endif") --openConditions;
        if (name == "extension") hasOpenExtension = true;
        if (openConditions == 0 && std::exchange(hasOpenExtension, false)) found.lastExtension = token;
    }
    return found;
}

/// OpenGL must be told how many of `gl_ClipDistance` a vertex shader writes, and has no way to ask the shader.
int countClipDistances(std::string_view text) {
    constexpr std::string_view pragma = "#pragma clip_distances ";
    const std::size_t found = text.find(pragma);
    if (found == npos || text.find("gl_ClipDistance") == npos) return 0;
    int count = 0;
    std::from_chars(text.data() + found + pragma.size(), text.data() + text.size(), count);
    return count;
}

/// Gives portable GLSL the device's version and precision, keeping its line numbers.
std::string adapt(const std::string& original, const Device& device, bool clips) {
    const auto [version, lastExtension] = findDirectives(original);
    std::string text = original;
    if (version) {
        const bool isPortable = version->text.find("330") != npos || version->text.find("300 es") != npos;
        if (!isPortable) return text;
        text.replace(version->offset, version->text.size(), version->text.size(), ' ');
    }
    const bool roundsCoarsely = device.capabilities.subpixelBits < 8;
    const std::string start = concat(clips ? "#define HAS_CLIP_DISTANCES\n" : "",
                                     roundsCoarsely ? "#define FEW_SUBPIXEL_BITS\n" : "", "#line 1\n");
    if (device.tier != GlTier::Es30) return "#version 330 core\n" + start + text;

    // Extensions must come before any statement.
    const std::size_t body = lastExtension ? text.find('\n', lastExtension->offset) + 1 : 0;
    std::string precision;
    for (const char* type : {"float", "int", "sampler2D", "samplerCube", "usampler2D", "sampler2DArray",
                             "sampler2DShadow", "sampler2DArrayShadow"})
        precision += concat("precision highp ", type, ";\n");
    const std::string_view head(text.data(), body);
    text.insert(body, concat(precision, "#line ", std::ranges::count(head, '\n') + 1, '\n'));
    const std::string extension =
        clips ? concat("#extension ", device.extensions.clipDistanceExtension, " : require\n") : "";
    return concat("#version 300 es\n", extension, start, text);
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

} // namespace

ProgramBuild::ProgramBuild(const Device& device, GLuint program, const ProgramDescription& stages)
    : device_(device), program_(program) {
    if (!stages.vertex || !stages.fragment)
        fail(ErrorCode::InvalidArgument, "a program needs a vertex and a fragment shader");
    if (stages.geometry && !device.capabilities.geometryShaders)
        fail(ErrorCode::Unsupported, stages.geometry->name(), ": ", device.capabilities.api,
             " has no geometry shaders");

    const std::string& vertexText = stages.vertex->text();
    if (device.extensions.hasClipDistances) outputs_.clipDistances = countClipDistances(vertexText);
    outputs_.isFlatFromAnyVertex = vertexText.find("#pragma flat_from_any_vertex") != npos;
    attach(GL_VERTEX_SHADER, *stages.vertex);
    if (stages.geometry) attach(GL_GEOMETRY_SHADER, *stages.geometry);
    attach(GL_FRAGMENT_SHADER, *stages.fragment);
    device.api.LinkProgram(program);
}

// They live on until the program goes, but in a browser their logs could no longer be read.
ProgramBuild::~ProgramBuild() {
    if (device_.isAbandoned()) return;
    for (const Stage& stage : stages_) device_.api.DeleteShader(stage.object);
}

void ProgramBuild::attach(GLenum kind, const Shader& shader) {
    const GladGLContext& gl = device_.api;
    const std::string text = adapt(shader.text(), device_, outputs_.clipDistances > 0);
    const GLuint object = gl.CreateShader(kind);
    const char* start = text.c_str();
    gl.ShaderSource(object, 1, &start, nullptr);
    gl.CompileShader(object);
    gl.AttachShader(program_, object);
    stages_.push_back({object, shader});
}

bool ProgramBuild::isDone() const {
    GLint isDone = GL_TRUE;
    if (device_.capabilities.backgroundCompiles) device_.api.GetProgramiv(program_, GL_COMPLETION_STATUS_KHR, &isDone);
    return isDone != GL_FALSE;
}

void ProgramBuild::finish() const {
    const GladGLContext& gl = device_.api;
    GLint isLinked = GL_FALSE;
    gl.GetProgramiv(program_, GL_LINK_STATUS, &isLinked);
    if (isLinked != GL_FALSE) return;

    for (const Stage& stage : stages_) {
        GLint isCompiled = GL_FALSE;
        gl.GetShaderiv(stage.object, GL_COMPILE_STATUS, &isCompiled);
        if (isCompiled == GL_FALSE)
            fail(ErrorCode::Shader, nameLines(readLog(gl.GetShaderInfoLog, stage.object), stage.source));
    }
    fail(ErrorCode::Shader, stages_.front().source.name(), " and ", stages_.back().source.name(),
         " do not link: ", readLog(gl.GetProgramInfoLog, program_));
}

} // namespace sheaf::gl
