#include "core/glsl_scanner.hpp"

#include <algorithm>
#include <charconv>
#include <span>

namespace sheaf::glsl {
namespace {

bool isPartOfWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::size_t lengthOfWord(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isPartOfWord) - text.begin());
}

std::string_view withoutLeadingBlanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

bool startsComment(std::string_view text) {
    return text.starts_with("//") || text.starts_with("/*");
}

/// `words` are those between `uniform` and the semicolon.
void readDeclaration(std::span<const std::string_view> words, std::vector<UniformDeclaration>& uniforms) {
    if (!words.empty() && (words[0] == "lowp" || words[0] == "mediump" || words[0] == "highp"))
        words = words.subspan(1);
    if (words.size() < 2 || words[1] == "{") return;
    // Commas within an initialiser start no name.
    int openBrackets = 0;
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (words[i] == "(") ++openBrackets;
        if (words[i] == ")") --openBrackets;
        if (i > 1 && (words[i - 1] != "," || openBrackets > 0)) continue;
        UniformDeclaration& uniform = uniforms.emplace_back(UniformDeclaration{words[0], words[i]});
        if (i + 2 < words.size() && words[i + 1] == "[")
            std::from_chars(words[i + 2].data(), words[i + 2].data() + words[i + 2].size(), uniform.arrayLength);
    }
}

} // namespace

std::string_view Token::directiveName() const {
    if (!isDirective()) return {};
    const std::string_view rest = withoutLeadingBlanks(text.substr(1));
    return rest.substr(0, lengthOfWord(rest));
}

std::string_view Token::directiveRest() const {
    return withoutLeadingBlanks(withoutLeadingBlanks(text.substr(1)).substr(directiveName().size()));
}

void Scanner::skipBlanksAndComments() {
    while (position_ < text_.size()) {
        const std::string_view rest = text_.substr(position_);
        if (startsComment(rest)) {
            const std::string_view closer = rest[1] == '/' ? "\n" : "*/";
            const std::size_t end = rest.find(closer, 2);
            position_ += end == std::string_view::npos ? rest.size() : end + closer.size();
        } else if (rest.front() > ' ' && rest.front() <= '~') {
            return;
        } else {
            ++position_;
        }
    }
}

std::size_t Scanner::endOfDirective() const {
    // A file's name may have two slashes in a row.
    bool isInQuotes = false;
    std::size_t end = position_;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
        if (text_[end] == '"') isInQuotes = !isInQuotes;
        if (!isInQuotes && startsComment(text_.substr(end))) break;
    }
    return end;
}

std::optional<Token> Scanner::next() {
    skipBlanksAndComments();
    if (position_ == text_.size()) return std::nullopt;
    const std::string_view rest = text_.substr(position_);
    const std::size_t length =
        rest.front() == '#' ? endOfDirective() - position_ : std::max<std::size_t>(lengthOfWord(rest), 1);
    const Token token{rest.substr(0, length), position_};
    position_ += length;
    return token;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    Scanner scanner(text);
    while (const std::optional<Token> token = scanner.next()) {
        words.push_back(token->isDirective() ? token->text.substr(0, 1) : token->text);
        if (!token->isDirective()) continue;
        Scanner inside(token->text.substr(1));
        while (const std::optional<Token> word = inside.next()) words.push_back(word->text);
    }
    return words;
}

std::vector<UniformDeclaration> declaredUniforms(std::string_view text) {
    const std::vector<std::string_view> words = wordsOf(text);
    std::vector<UniformDeclaration> uniforms;
    for (auto start = std::ranges::find(words, "uniform"); start != words.end();) {
        const auto end = std::find(start, words.end(), ";");
        readDeclaration({start + 1, end}, uniforms);
        start = std::find(end, words.end(), "uniform");
    }
    return uniforms;
}

} // namespace sheaf::glsl
