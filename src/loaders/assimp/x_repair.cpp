#include "loaders/assimp/inflate.hpp"
#include "loaders/assimp/repairs.hpp"
#include "loaders/assimp/x_tokenizer.hpp"
#include "loaders/common/text_scanner.hpp"

#include <utility>

// Assimp skips the effects of a DirectX file's materials, and gives a mesh that names a material the wrong one.
namespace sheaf {
namespace {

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
std::map<MapRole, std::string> readMaterialBody(XTokenizer& tokens) {
    std::map<MapRole, std::string> textures;
    std::vector<std::string_view> strings;
    bool inParameter = false;
    for (std::size_t depth = 1; depth > 0 && tokens.remaining() > 0;) {
        const XToken token = tokens.next();
        if (token.kind == XToken::Kind::Name && token.text == "EffectParamString") inParameter = true;
        if (token.kind == XToken::Kind::String && inParameter) strings.push_back(token.text);
        if (token.kind == XToken::Kind::Open) ++depth;
        if (token.kind != XToken::Kind::Close) continue;
        --depth;
        if (strings.size() == 2 && !strings[1].empty())
            if (const auto role = roleOf(strings[0])) textures.emplace(*role, nameToUtf8(strings[1]));
        strings.clear();
        inParameter = false;
    }
    return textures;
}

/// In a text file, numbers are names too.
bool isIdentifier(const XToken& token) {
    return token.kind == XToken::Kind::Name && token.text.find_first_not_of("0123456789") != std::string_view::npos;
}

class XRewriter {
public:
    explicit XRewriter(std::string_view text) : text_(text), tokens_(text) {
        while (tokens_.remaining() > 0) {
            const XToken token = tokens_.next();
            if (token.kind != XToken::Kind::Name) continue;
            if (token.text == "Material") readMaterial();
            if (token.text == "MeshMaterialList") readMaterialList();
        }
    }

    /// Nothing if the file needs no change.
    [[nodiscard]] std::optional<std::string> rewritten() const {
        return copied_ == 0 ? std::nullopt : std::optional(std::string(rewritten_).append(text_.substr(copied_)));
    }

    Repairs repairs;

private:
    [[nodiscard]] std::size_t offset() const { return text_.size() - tokens_.remaining(); }

    void replace(std::size_t from, std::size_t to, std::string_view bytes) {
        rewritten_.append(text_.substr(copied_, from - copied_)).append(bytes);
        copied_ = to;
    }

    /// Reads an object's name, which may be empty, and its opening brace. Gives nothing if there is no brace.
    std::optional<std::string_view> readHead() {
        std::string_view name;
        XToken token = tokens_.next();
        if (token.kind == XToken::Kind::Name) name = std::exchange(token, tokens_.next()).text;
        return token.kind == XToken::Kind::Open ? std::optional(name) : std::nullopt;
    }

    /// One that has an effect needs a name to be found by.
    void readMaterial() {
        const std::size_t nameOffset = offset();
        const auto head = readHead();
        if (!head) return;
        auto maps = readMaterialBody(tokens_);
        if (maps.empty()) return;
        std::string name(*head);
        if (name.empty()) {
            name = concat("effectMaterial", repairs.effectTextures.size());
            replace(nameOffset, nameOffset, tokens_.encode(name));
        }
        repairs.effectTextures[name] = std::move(maps);
    }

    void readMaterialList() {
        if (!readHead()) return;
        bool followsIdentifier = false;
        while (tokens_.remaining() > 0) {
            const XToken token = tokens_.next();
            if (token.kind == XToken::Kind::Close) return;
            if (token.kind == XToken::Kind::Open) {
                const std::size_t start = offset() - tokens_.braceBytes();
                const std::string_view name = skipBlock();
                // Braces with no type before them hold a reference.
                if (!followsIdentifier && !name.empty()) standInFor(name, start);
            }
            const bool isMaterial = token.kind == XToken::Kind::Name && token.text == "Material";
            if (isMaterial) readMaterial();
            followsIdentifier = isIdentifier(token) && !isMaterial;
        }
    }

    /// Reads on to the closing brace, and returns the first name before it.
    std::string_view skipBlock() {
        std::string_view name;
        for (std::size_t depth = 1; depth > 0 && tokens_.remaining() > 0;) {
            const XToken token = tokens_.next();
            if (token.kind == XToken::Kind::Name && name.empty()) name = token.text;
            if (token.kind == XToken::Kind::Open) ++depth;
            if (token.kind == XToken::Kind::Close) --depth;
        }
        return name;
    }

    /// Puts a material in place of the reference that was just read. A copy of the real one would not be shared.
    void standInFor(std::string_view name, std::size_t start) {
        const std::string standIn = concat("standInMaterial", repairs.standIns.size());
        repairs.standIns[standIn] = name;
        replace(start, offset(), tokens_.encodeMaterial(standIn));
    }

    std::string_view text_;
    XTokenizer tokens_;
    std::string rewritten_;
    std::size_t copied_ = 0;
};

} // namespace

Repairs repairX(FileData& file, const Limits& limits) {
    std::string_view text = file.text();
    if (!text.starts_with("xof ") || text.size() < xHeaderBytes + 4) return {};
    std::string inflated;
    if (text.substr(9, 3) == "zip") {
        inflated = concat(text.substr(0, 8), text[8] == 'b' ? "bin " : "txt ", text.substr(12, 4),
                          text[8] == 'b' ? "" : "\n") +
                   inflateMsZip(text.substr(xHeaderBytes + 4), limits.decodedBytes);
        text = inflated;
    }
    XRewriter rewriter(text);
    if (auto rewritten = rewriter.rewritten()) file = fileWithText(std::move(*rewritten));
    return std::move(rewriter.repairs);
}

} // namespace sheaf
