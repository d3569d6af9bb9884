#include "loaders/three_mf/package.hpp"

#include "core/paths.hpp"
#include "core/percent_encoding.hpp"
#include "core/unicode.hpp"

namespace sheaf::three_mf {
namespace {

constexpr std::size_t longestPath = 1024;

/// The same for every way to write one path. Writers disagree on whether the names in the archive have escapes.
std::string keyOf(std::string_view path) {
    std::string folded = foldName(decodePercents(path));
    std::ranges::replace(folded, '\\', '/');
    folded.erase(0, folded.find_first_not_of('/'));
    return toText(toPath('/' + folded).lexically_normal());
}

} // namespace

Package::Package(const FileData& file, const Limits& limits) : archive_(file, limits) {
    for (PartIndex part = 0; part < archive_.entries().size(); ++part)
        if (nameOf(part).size() <= longestPath) parts_[keyOf(nameOf(part))] = part;
}

std::optional<PartIndex> Package::findRootModel() const {
    std::optional<PartIndex> root;
    if (const auto relationships = find("_rels/.rels")) {
        readXml(*relationships, [&](const XmlFile& xml) {
            for (const Element relationship : childrenOf(xml.root(), "Relationship"))
                if (!root && textOf(relationship, "Type").ends_with("/3dmodel"))
                    root = find(textOf(relationship, "Target"));
        });
    }
    return root ? root : find("3D/3dmodel.model");
}

std::optional<PartIndex> Package::find(std::string_view path, std::optional<PartIndex> holder) const {
    if (path.size() > longestPath) return std::nullopt;
    if (const auto found = parts_.find(keyOf(path)); found != parts_.end()) return found->second;
    if (!holder) return std::nullopt;
    return find(concat(nameOf(*holder), "/../", path));
}

bool Package::hasGcode() const {
    return std::ranges::any_of(parts_, [](const auto& part) { return part.first.ends_with(".gcode"); });
}

void Package::readXml(PartIndex part, const std::function<void(XmlFile& xml)>& use) const {
    ZipArchive::Buffer text = archive_.unpack(part);
    try {
        XmlFile xml(std::move(text), budget());
        use(xml);
    } catch (const Error& error) {
        fail(error.code(), nameOf(part), ": ", error.what());
    }
}

} // namespace sheaf::three_mf
