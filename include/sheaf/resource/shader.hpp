#pragma once

#include <sheaf/resource/resource.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// GLSL text in one piece, which remembers the file and line that each of its lines came from.
class SHEAF_API Shader : public IResource {
public:
    /// A file of GLSL. `name` appears in errors, and two files with the same name are the same file.
    struct File {
        std::string name; ///< For error messages.
        std::string text; ///< As it was read.
    };
    /// Finds the file that `#include "reference"` means inside the file `includer`, or throws.
    using IncludeResolver = std::function<File(std::string_view reference, const std::string& includer)>;

    Shader() = default;
    /// Expands `#include` lines, each file once. `sheaf/...` names one of Sheaf's own files, and any other name goes to
    /// `resolve`. An include cycle is an error.
    explicit Shader(const File& file, const IncludeResolver& resolve = {});
    /// One of Sheaf's own files, such as "sheaf/effects/pbr.glsl".
    [[nodiscard]] static Shader builtin(std::string_view name);

    /// The name of the first file.
    [[nodiscard]] std::string name() const;
    /// With its includes in place.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// "file:line" for a line of `text()`, counted from 1.
    [[nodiscard]] std::string locate(int line) const;

    /// Adds the text of `other` at the end.
    Shader& append(const Shader& other);

private:
    /// From `firstLine` of the text on, lines come from `file`, starting at its line `fileLine`.
    struct Origin {
        int firstLine;
        std::string file;
        int fileLine;
    };
    struct Expansion;

    std::string text_;
    int lineCount_ = 0;
    std::vector<Origin> origins_;
};

} // namespace sheaf
