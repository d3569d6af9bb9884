#include <sheaf/resource/shader.hpp>

#include "core/glsl_scanner.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace sheaf {
namespace {

constexpr std::size_t maxIncludeDepth = 64;

Shader::File builtinFile(std::string_view name) {
    struct Embedded {
        std::string_view name, text;
    };
    static constexpr Embedded files[] = {
#include "embedded_shaders.inc"
    };
    const auto* found = std::ranges::find(files, name, &Embedded::name);
    if (found == std::end(files))
        fail(ErrorCode::NotFound, "Sheaf has no shader file \"", name, "\"; it has: ", listNames(files));
    return {std::string(name), std::string(found->text)};
}

/// The name in `#include "name"` or `#include <name>`.
std::string_view includedName(const glsl::Token& directive) {
    const std::string_view rest = directive.directiveRest();
    const bool isOpened = rest.starts_with('"') || rest.starts_with('<');
    const std::size_t end = rest.find_first_of("\">", 1);
    if (!isOpened || end == std::string_view::npos)
        fail(ErrorCode::InvalidData, "#include needs a file name in quotes");
    return rest.substr(1, end - 1);
}

int countLines(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

} // namespace

struct Shader::Expansion {
    Shader& shader;
    const IncludeResolver& resolve;
    std::vector<std::string> open;
    std::set<std::string> done;

    void expand(const File& file) {
        if (!done.insert(file.name).second) return;
        open.push_back(file.name);
        shader.origins_.push_back({shader.lineCount_ + 1, file.name, 1});
        const std::string_view text = file.text;
        std::size_t copied = 0;
        int line = 1;
        glsl::Scanner scanner(text);
        while (const std::optional<glsl::Token> token = scanner.next()) {
            if (token->directiveName() != "include") continue;
            const std::string_view before = text.substr(copied, token->offset - copied);
            appendLines(before);
            line += countLines(before);
            expand(includedFile(*token, line));
            // What follows on the line stays if there is any, since a comment may start there.
            copied = token->offset + token->text.size();
            if (text.substr(copied).starts_with('\n')) {
                ++copied;
                ++line;
            }
            shader.origins_.push_back({shader.lineCount_ + 1, file.name, line});
        }
        appendLines(text.substr(copied));
        open.pop_back();
    }

    /// Ends the last line, if the text does not.
    void appendLines(std::string_view text) {
        if (text.empty()) return;
        shader.text_.append(text);
        shader.lineCount_ += countLines(text);
        if (text.ends_with('\n')) return;
        shader.text_.push_back('\n');
        ++shader.lineCount_;
    }

    [[nodiscard]] File includedFile(const glsl::Token& directive, int number) const try {
        const std::string_view name = includedName(directive);
        const bool isBuiltin = name.starts_with("sheaf/");
        if (!isBuiltin && !resolve)
            fail(ErrorCode::NotFound, "cannot include \"", name, "\"; load the shader through a ResourceManager");
        File file = isBuiltin ? builtinFile(name) : resolve(name, open.back());
        if (std::ranges::find(open, file.name) != open.end())
            fail(ErrorCode::InvalidData, "including \"", name, "\" makes a cycle");
        if (open.size() >= maxIncludeDepth)
            fail(ErrorCode::LimitExceeded, "includes are nested more than ", maxIncludeDepth, " deep");
        return file;
    } catch (const Error& error) {
        fail(error.code(), open.back(), ':', number, ": ", error.what());
    }
};

Shader::Shader(const File& file, const IncludeResolver& resolve) {
    Expansion{*this, resolve}.expand(file);
}

Shader Shader::builtin(std::string_view name) {
    return Shader(builtinFile(name));
}

std::string Shader::name() const {
    return origins_.empty() ? std::string() : origins_.front().file;
}

std::string Shader::locate(int line) const {
    const auto after = std::ranges::upper_bound(origins_, line, {}, &Origin::firstLine);
    if (after == origins_.begin()) return name();
    const Origin& origin = *std::prev(after);
    return concat(origin.file, ':', origin.fileLine + line - origin.firstLine);
}

Shader& Shader::append(const Shader& other) {
    for (Origin origin : std::vector(other.origins_)) {
        origin.firstLine += lineCount_;
        origins_.push_back(std::move(origin));
    }
    text_ += other.text_;
    lineCount_ += other.lineCount_;
    notifyChanged();
    return *this;
}

} // namespace sheaf
