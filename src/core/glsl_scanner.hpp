#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace sheaf::glsl {

/// A word, a number, one mark of punctuation, or a whole line for the preprocessor.
struct Token {
    [[nodiscard]] bool isDirective() const { return text.front() == '#'; }
    /// Such as "include". It is empty for any other token.
    [[nodiscard]] std::string_view directiveName() const;
    /// What follows that name, without the blanks before it.
    [[nodiscard]] std::string_view directiveRest() const;

    /// That of a directive ends with its line, or where a comment starts.
    std::string_view text;
    /// In the scanned text.
    std::size_t offset;
};

/// Reads GLSL a token at a time, and skips its comments. It expands no macros.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    /// None at the end of the text.
    std::optional<Token> next();

private:
    void skipBlanksAndComments();
    [[nodiscard]] std::size_t endOfDirective() const;

    std::string_view text_;
    std::size_t position_ = 0;
};

/// The texts of all tokens, with the directives taken apart too: each gives "#" and then its words.
[[nodiscard]] std::vector<std::string_view> wordsOf(std::string_view text);

/// One name of a declaration such as `uniform lowp sampler2D a, b[2];`.
struct UniformDeclaration {
    std::string_view type, name;
    /// 0 unless it is an array whose length is written as a number.
    int arrayLength = 0;
};

/// In the order of the text. Blocks are left out.
[[nodiscard]] std::vector<UniformDeclaration> declaredUniforms(std::string_view text);

} // namespace sheaf::glsl
