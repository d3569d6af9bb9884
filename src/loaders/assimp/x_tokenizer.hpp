#pragma once

#include "loaders/common/byte_order.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace sheaf {

constexpr std::size_t xHeaderBytes = 16; ///< Such as "xof 0303txt 0032": version, encoding and bits in a float.

struct XToken {
    enum class Kind { Name, String, Open, Close, Other };
    Kind kind = Kind::Other;
    std::string_view text;
};

/// Reads a text or binary DirectX file that is not compressed.
class XTokenizer {
public:
    explicit XTokenizer(std::string_view file)
        : rest_(file.substr(xHeaderBytes)), isBinary_(file[8] == 'b'), floatBytes_(file[14] == '6' ? 8 : 4) {}

    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }
    [[nodiscard]] std::size_t braceBytes() const { return isBinary_ ? 2 : 1; }
    XToken next() { return isBinary_ ? nextBinary() : nextText(); }

    /// The bytes of a name token.
    [[nodiscard]] std::string encode(const std::string& name) const {
        if (!isBinary_) return " " + name + " ";
        return std::string{Name, 0, static_cast<char>(name.size()), 0, 0, 0} + name;
    }
    /// The bytes of a black material.
    [[nodiscard]] std::string encodeMaterial(const std::string& name) const {
        constexpr char numbers = 11;
        const std::string start = encode("Material") + encode(name);
        if (!isBinary_) return start + "{ 0;0;0;0;; 0; 0;0;0;; 0;0;0;; }";
        return start + std::string{OpenBrace, 0, FloatList, 0, numbers, 0, 0, 0} +
               std::string(numbers * floatBytes_, '\0') + std::string{CloseBrace, 0};
    }

private:
    enum Code : char { Name = 1, String, Integer, Guid = 5, IntegerList, FloatList, OpenBrace = 10, CloseBrace };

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

    XToken nextBinary() {
        switch (takeNumber<std::uint16_t>()) {
        case Name: return {XToken::Kind::Name, take(takeNumber<std::uint32_t>())};
        case String: return {XToken::Kind::String, take(takeNumber<std::uint32_t>())};
        case Integer: return {.text = take(4)};
        case Guid: return {.text = take(16)};
        case IntegerList: return {.text = take(takeNumber<std::uint32_t>() * 4)};
        case FloatList: return {.text = take(takeNumber<std::uint32_t>() * floatBytes_)};
        case OpenBrace: return {XToken::Kind::Open};
        case CloseBrace: return {XToken::Kind::Close};
        default: return {};
        }
    }

    XToken nextText() {
        take(rest_.find_first_not_of(" \t\r\n;,"));
        if (rest_.starts_with('#') || rest_.starts_with("//")) return {.text = take(rest_.find_first_of("\r\n"))};
        if (rest_.starts_with('{')) return {XToken::Kind::Open, take(1)};
        if (rest_.starts_with('}')) return {XToken::Kind::Close, take(1)};
        if (!rest_.starts_with('"')) return {XToken::Kind::Name, take(rest_.find_first_of(" \t\r\n;,{}\""))};
        take(1);
        const std::string_view text = take(rest_.find('"'));
        take(1);
        return {XToken::Kind::String, text};
    }

    std::string_view rest_;
    bool isBinary_;
    std::size_t floatBytes_;
};

} // namespace sheaf
