#include <sheaf/resource/shader.hpp>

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

/// Skips blanks and then `word`, if that is what `text` starts with.
bool consume(std::string_view& text, std::string_view word) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

/// The name in `#include "name"` or `#include <name>`, or nothing for any other line.
std::optional<std::string_view> includedName(std::string_view line) {
    if (!consume(line, "#") || !consume(line, "include")) return std::nullopt;
    const bool opened = consume(line, "\"") || consume(line, "<");
    const std::size_t end = line.find_first_of("\">");
    if (!opened || end == std::string_view::npos) fail(ErrorCode::InvalidData, "#include needs a file name in quotes");
    return line.substr(0, end);
}

/// Whether a block comment is open after `line`.
bool endsInComment(std::string_view line, bool inComment) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const std::string_view pair = line.substr(i, 2);
        if (!inComment && pair == "//") break;
        if (pair == (inComment ? "*/" : "/*")) {
            inComment = !inComment;
            ++i;
        }
    }
    return inComment;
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
        bool inComment = false;
        std::string_view rest = file.text;
        for (int number = 1; !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            if (const auto included = inComment ? std::nullopt : includedFile(line, number)) {
                expand(*included);
                shader.origins_.push_back({shader.lineCount_ + 1, file.name, number + 1});
                continue;
            }
            shader.text_.append(line).push_back('\n');
            ++shader.lineCount_;
            inComment = endsInComment(line, inComment);
        }
        open.pop_back();
    }

    [[nodiscard]] std::optional<File> includedFile(std::string_view line, int number) const try {
        const auto name = includedName(line);
        if (!name) return std::nullopt;
        const bool isBuiltin = name->starts_with("sheaf/");
        if (!isBuiltin && !resolve)
            fail(ErrorCode::NotFound, "cannot include \"", *name, "\"; load the shader through a ResourceManager");
        File file = isBuiltin ? builtinFile(*name) : resolve(*name, open.back());
        if (std::ranges::find(open, file.name) != open.end())
            fail(ErrorCode::InvalidData, "including \"", *name, "\" makes a cycle");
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
