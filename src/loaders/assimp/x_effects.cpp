#include "loaders/assimp/x_effects.hpp"

#include "loaders/assimp/inflate.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/common/text_scanner.hpp"

#include <utility>

namespace sheaf {
namespace {

constexpr std::size_t headerBytes = 16; ///< Such as "xof 0303txt 0032": version, encoding and bits in a float.

struct Token {
    enum class Kind { Name, String, Open, Close, Other };
    Kind kind = Kind::Other;
    std::string_view text;
};

class Tokenizer {
public:
    explicit Tokenizer(std::string_view file)
        : rest_(file.substr(headerBytes)), isBinary_(file[8] == 'b'), floatBytes_(file[14] == '6' ? 8 : 4) {}

    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }
    Token next() { return isBinary_ ? nextBinary() : nextText(); }

    /// The bytes of a name token.
    [[nodiscard]] std::string encode(const std::string& name) const {
        if (!isBinary_) return " " + name + " ";
        return std::string{1, 0, static_cast<char>(name.size()), 0, 0, 0} + name;
    }

private:
    std::string_view take(std::uint64_t count) {
        const std::string_view taken = rest_.substr(0, std::min<std::uint64_t>(count, rest_.size()));
        rest_.remove_prefix(taken.size());
        return taken;
    }
    template <class T>
    std::uint64_t takeNumber() {
        const std::string_view bytes = take(sizeof(T));
        return bytes.size() == sizeof(T) ? readNumber<T>(bytes.data()) : 0;
    }

    Token nextBinary() {
        enum Code { Name = 1, String, Integer, Guid = 5, IntegerList, FloatList, OpenBrace = 10, CloseBrace };
        switch (takeNumber<std::uint16_t>()) {
        case Name: return {Token::Kind::Name, take(takeNumber<std::uint32_t>())};
        case String: return {Token::Kind::String, take(takeNumber<std::uint32_t>())};
        case Integer: return {.text = take(4)};
        case Guid: return {.text = take(16)};
        case IntegerList: return {.text = take(takeNumber<std::uint32_t>() * 4)};
        case FloatList: return {.text = take(takeNumber<std::uint32_t>() * floatBytes_)};
        case OpenBrace: return {Token::Kind::Open};
        case CloseBrace: return {Token::Kind::Close};
        default: return {};
        }
    }

    Token nextText() {
        take(rest_.find_first_not_of(" \t\r\n;,"));
        if (rest_.starts_with('#') || rest_.starts_with("//")) return {.text = take(rest_.find_first_of("\r\n"))};
        if (rest_.starts_with('{')) return {Token::Kind::Open, take(1)};
        if (rest_.starts_with('}')) return {Token::Kind::Close, take(1)};
        if (!rest_.starts_with('"')) return {Token::Kind::Name, take(rest_.find_first_of(" \t\r\n;,{}\""))};
        take(1);
        const std::string_view text = take(rest_.find('"'));
        take(1);
        return {Token::Kind::String, text};
    }

    std::string_view rest_;
    bool isBinary_;
    std::size_t floatBytes_;
};

std::optional<MapRole> roleOf(std::string_view parameter) {
    constexpr std::pair<std::string_view, MapRole> prefixes[] = {{"diffuse", MapRole::Color},
                                                                 {"normal", MapRole::Normal},
                                                                 {"bump", MapRole::Bump},
                                                                 {"specular", MapRole::Specular},
                                                                 {"emissive", MapRole::Emissive}};
    if (equalIgnoringCase(parameter, "texture")) return MapRole::Color;
    for (const auto& [prefix, role] : prefixes)
        if (equalIgnoringCase(parameter.substr(0, prefix.size()), prefix)) return role;
    return {};
}

/// Reads on from a material's opening brace to its closing one.
std::map<MapRole, std::string> readMaterialBody(Tokenizer& tokens) {
    std::map<MapRole, std::string> textures;
    std::vector<std::string_view> strings;
    bool inParameter = false;
    for (std::size_t depth = 1; depth > 0 && tokens.remaining() > 0;) {
        const Token token = tokens.next();
        if (token.kind == Token::Kind::Name && token.text == "EffectParamString") inParameter = true;
        if (token.kind == Token::Kind::String && inParameter) strings.push_back(token.text);
        if (token.kind == Token::Kind::Open) ++depth;
        if (token.kind != Token::Kind::Close) continue;
        --depth;
        if (strings.size() == 2 && !strings[1].empty())
            if (const auto role = roleOf(strings[0])) textures.emplace(*role, nameToUtf8(strings[1]));
        strings.clear();
        inParameter = false;
    }
    return textures;
}

} // namespace

EffectTextures readEffectTextures(FileData& file, const Limits& limits) {
    std::string_view text = file.text();
    if (!text.starts_with("xof ") || text.size() < headerBytes + 4) return {};
    std::string inflated;
    if (text.substr(9, 3) == "zip") {
        inflated = concat(text.substr(0, 8), text[8] == 'b' ? "bin " : "txt ", text.substr(12, 4),
                          text[8] == 'b' ? "" : "\n") +
                   inflateMsZip(text.substr(headerBytes + 4), limits.decodedBytes);
        text = inflated;
    }
    if (text.find("EffectParamString") == std::string_view::npos) return {};

    EffectTextures textures;
    std::string renamed;
    std::size_t copied = 0;
    for (Tokenizer tokens(text); tokens.remaining() > 0;) {
        Token token = tokens.next();
        if (token.kind != Token::Kind::Name || token.text != "Material") continue;
        const std::size_t nameOffset = text.size() - tokens.remaining();
        std::string name;
        if (token = tokens.next(); token.kind == Token::Kind::Name) name = std::exchange(token, tokens.next()).text;
        if (token.kind != Token::Kind::Open) continue;

        auto maps = readMaterialBody(tokens);
        if (maps.empty()) continue;
        if (name.empty()) {
            name = concat("effectMaterial", textures.size());
            renamed.append(text.substr(copied, nameOffset - copied)).append(tokens.encode(name));
            copied = nameOffset;
        }
        textures[name] = std::move(maps);
    }
    if (copied > 0) {
        const auto owner = std::make_shared<const std::string>(std::move(renamed.append(text.substr(copied))));
        file = {std::as_bytes(std::span(*owner)), owner};
    }
    return textures;
}

} // namespace sheaf
