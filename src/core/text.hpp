#pragma once

#include <sheaf/core/error.hpp>

#include <locale>
#include <sstream>
#include <string>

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

/// "a, b, c" from the `name` of each item, for errors that list the right choices.
template <class Range>
std::string listNames(const Range& items) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ", ") + std::string(item.name);
    return list.empty() ? "none" : list;
}

} // namespace sheaf
