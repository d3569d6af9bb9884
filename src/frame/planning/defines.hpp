#pragma once

#include <array>
#include <charconv>
#include <string>

namespace sheaf {

/// Preprocessor lines. They are rebuilt every frame in the same memory.
class Defines {
public:
    void clear() { text_.clear(); }
    void add(std::string_view macro, std::size_t value = 1) {
        std::array<char, 24> digits{};
        char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        text_.append("#define ").append(macro).append(" ").append(digits.data(), end).append("\n");
    }
    void append(std::string_view lines) { text_.append(lines); }
    [[nodiscard]] std::string_view text() const { return text_; }

private:
    std::string text_;
};

} // namespace sheaf
