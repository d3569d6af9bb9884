#include "resource/file_names.hpp"

#include "core/hash.hpp"
#include "core/percent_encoding.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace sheaf {
namespace {

std::string tidy(std::string_view name) {
    constexpr std::string_view wrapping = " \t\r\n\"'";
    name.remove_prefix(std::min(name.find_first_not_of(wrapping), name.size()));
    name = name.substr(0, name.find_last_not_of(wrapping) + 1);
    if (name.starts_with("file://")) name.remove_prefix(name.find(':', 5) == 9 ? 8 : 7); // file:///C:/ or file:///
    return decodePercents(name);
}

} // namespace

WrittenPath splitPath(std::string_view name) {
    const auto isSlash = [&](std::size_t at) { return at < name.size() && (name[at] == '/' || name[at] == '\\'); };
    WrittenPath path{.isRemote = isSlash(0) && isSlash(1)};
    if (isSlash(0)) path.root = "/";
    if (name.size() >= 2 && name[1] == ':') {
        path.root = {name[0], ':', '/'};
        name.remove_prefix(2);
    }
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        if (part == ".." && !path.parts.empty() && path.parts.back() != "..")
            path.parts.pop_back();
        else if (!part.empty() && part != ".")
            path.parts.emplace_back(part);
        name.remove_prefix(std::min(part.size() + 1, name.size()));
    }
    return path;
}

std::vector<WrittenPath> readingsOf(std::string_view name) {
    name = name.substr(0, name.find('\0'));
    std::vector readings{splitPath(name)};
    if (const std::string tidied = tidy(name); tidied != name) readings.push_back(splitPath(tidied));
    std::erase_if(readings, [](const WrittenPath& path) { return path.parts.empty(); });
    return readings;
}

bool canBeWritten(std::string_view path) {
    return isUtf8(path) && path.find('\\') == std::string_view::npos;
}

std::string digestOfName(std::string_view name) {
    std::uint64_t hash = name.size();
    for (const char c : name) hash = mixHash(hash, static_cast<unsigned char>(c));
    return concat(std::hex, hash);
}

} // namespace sheaf
