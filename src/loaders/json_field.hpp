#pragma once

#include <sheaf/resource/load_context.hpp>

#include <nlohmann/json_fwd.hpp>

#include <initializer_list>
#include <span>

namespace sheaf {

/// A value in a JSON file, or the absence of one, which is what `null` counts as. Each getter throws an error that says
/// where the value is and what it should be.
class JsonField {
public:
    /// Parses a file that holds an object. The result keeps the document alive for the fields that are taken from it.
    [[nodiscard]] static JsonField parse(const FileData& data, const Limits& limits);

    [[nodiscard]] explicit operator bool() const;
    [[nodiscard]] bool isBoolean() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isList() const;

    /// `key` must outlive the result.
    [[nodiscard]] JsonField operator[](std::string_view key) const;
    /// An absent list or object is empty.
    [[nodiscard]] std::vector<JsonField> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonField>> members() const;
    /// Warns of each key that is not among `known`.
    void expectKeys(std::initializer_list<std::string_view> known, LoadContext& context) const;

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] float real() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    /// Fills `numbers` from a list of exactly as many.
    void reals(std::span<float> numbers) const;
    /// The position among `names` of this text, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// The value as compact JSON.
    [[nodiscard]] std::string json() const;

    // Each of these leaves `target` as it is if the value is absent.
    void read(std::string& target) const { target = *this ? text() : target; }
    void read(bool& target) const { target = *this ? boolean() : target; }
    void read(double& target) const { target = *this ? number() : target; }
    void read(float& target) const { target = *this ? real() : target; }
    template <class Enum>
    void read(Enum& target, std::span<const std::string_view> names) const {
        if (*this) target = static_cast<Enum>(choice(names));
    }

    /// Throws `InvalidData` with the place of this value, such as `Nodes[3].Parent`, in front of `problem`.
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    JsonField(const nlohmann::json* root, const nlohmann::json* value, std::string_view missingKey = {})
        : root_(root), value_(value), missingKey_(missingKey) {}

    [[nodiscard]] std::string place() const;
    void require(bool holds, std::string_view expected) const;

    std::shared_ptr<const nlohmann::json> document_;
    const nlohmann::json* root_;
    /// For a key that is missing, the object that lacks it.
    const nlohmann::json* value_;
    std::string_view missingKey_;
};

/// Whether two words differ at most in the case of A to Z.
[[nodiscard]] bool equalIgnoringCase(std::string_view a, std::string_view b);

} // namespace sheaf
