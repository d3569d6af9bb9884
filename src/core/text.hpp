#pragma once

#include <sheaf/core/error.hpp>

#include <algorithm>
#include <concepts>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>

namespace sheaf {

/// Writes its arguments one after another, the same in every locale.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    (out << ... << parts);
    return std::move(out).str();
}

/// Throws an `Error` whose message is `concat(parts...)`.
template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

/// Only A to Z change, whatever the locale.
constexpr char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Whether two words differ at most in the case of A to Z.
inline bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return toLower(x) == toLower(y); });
}

/// "a, b, c" from texts, or from the `name` of each item, for errors that list the right choices.
template <class Range>
std::string listNames(const Range& items) {
    std::string list;
    for (const auto& item : items) {
        if (!list.empty()) list += ", ";
        if constexpr (std::convertible_to<decltype(item), std::string_view>)
            list += item;
        else
            list += item.name;
    }
    return list.empty() ? "none" : list;
}

} // namespace sheaf
