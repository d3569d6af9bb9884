#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/resource/load_context.hpp>

#include "core/text.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sheaf {

class JsonDocument;

/// A value in a `JsonDocument`, or the absence of one; `null` counts as absent. Reading it as the wrong type, or
/// reading an absent one with no fallback, throws an error that gives its path, such as `nodes[12].rotation`.
class JsonValue {
public:
    JsonValue() = default;

    explicit operator bool() const { return present_; }
    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isBoolean() const;

    /// A member of an object. Those of an absent value are absent. `key` must outlive the result.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    /// The data of a glTF extension on this object.
    [[nodiscard]] JsonValue extension(std::string_view name) const { return (*this)["extensions"][name]; }
    /// The elements of an array; none if it is absent.
    [[nodiscard]] std::vector<JsonValue> items() const;
    /// The members of an object; none if it is absent.
    [[nodiscard]] std::vector<std::pair<std::string_view, JsonValue>> members() const;
    /// Warns of each key that is not among `known`.
    void expectKeys(std::initializer_list<std::string_view> known, LoadContext& context) const;

    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text(std::string_view fallback) const { return present_ ? text() : fallback; }
    /// A copy of the text.
    [[nodiscard]] std::string string() const { return std::string(text()); }
    /// Held to the range of a float, since some exporters write the largest double for "infinite".
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double fallback) const { return present_ ? number() : fallback; }
    /// From 0 to 2^48, so that sums, and products with a stride, cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t fallback) const { return present_ ? whole() : fallback; }
    /// A number that a float cannot hold is an error.
    [[nodiscard]] float real() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] bool flag(bool fallback) const { return present_ ? flag() : fallback; }
    /// The position among `names` of this text, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// A position in a list of `count` things.
    [[nodiscard]] std::uint32_t index(std::size_t count) const;
    /// Fills `out` from an array of exactly that many numbers, or leaves it alone if the array is absent.
    void numbers(std::span<double> out) const;
    /// The same with each as `real` reads it, from an array that must be there.
    void reals(std::span<float> out) const;
    /// The value as compact JSON.
    [[nodiscard]] std::string json() const;

    // Each of these leaves `target` as it is if the value is absent.
    void read(std::string& target) const { target = text(target); }
    void read(bool& target) const { target = flag(target); }
    void read(double& target) const { target = number(target); }
    void read(float& target) const { target = present_ ? real() : target; }
    template <class Enum>
    void read(Enum& target, std::span<const std::string_view> names) const {
        if (present_) target = static_cast<Enum>(choice(names));
    }

    template <glm::length_t Length, class T>
    [[nodiscard]] glm::vec<Length, T> vector(glm::vec<Length, T> fallback) const {
        glm::vec<Length, double> result(fallback);
        numbers({&result.x, Length});
        return result;
    }

    /// Searches the document, so it is for errors alone.
    [[nodiscard]] std::string path() const;

    /// Throws `InvalidData`, with this value's path and a space before the words.
    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        fail(ErrorCode::InvalidData, path(), ' ', parts...);
    }

private:
    friend class JsonDocument;
    friend struct JsonAccess;

    /// Throws, saying what the value must be and what it is.
    [[noreturn]] void rejectAsNot(std::string_view expected) const;

    /// The bytes of the parser's own handle, which keeps its large header out of every other file.
    /// For an absent value, that of the nearest object that is there.
    std::array<std::uintptr_t, 2> element_{};
    const JsonDocument* document_ = nullptr;
    std::string_view missingKey_;
    bool present_ = false;
};

/// Parsed JSON, safe to read from several threads. It stands on simdjson: a scene of 100,000 nodes is 15 MB of text.
class JsonDocument {
public:
    enum class Dialect {
        /// Plain JSON, in which an object that is looked into has few members.
        Gltf,
        /// One object, which people may have edited: whatever `tidyJson` takes.
        Sheaf,
    };

    /// Throws if the text is not JSON or is nested too deeply.
    JsonDocument(std::string_view text, const Limits& limits, Dialect dialect);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    ~JsonDocument();

    [[nodiscard]] const JsonValue& root() const { return root_; }
    [[nodiscard]] Dialect dialect() const { return dialect_; }

private:
    struct Storage;
    std::unique_ptr<Storage> storage_;
    Dialect dialect_;
    JsonValue root_;
};

} // namespace sheaf
