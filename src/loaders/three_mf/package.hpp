#pragma once

#include "loaders/three_mf/xml_file.hpp"

#include <functional>
#include <map>

namespace sheaf::three_mf {

/// A file in the package, by its position in the archive. The specifications call it a part.
using PartIndex = std::size_t;

/// The ZIP archive that a 3MF file is. Safe from several threads.
class Package {
public:
    Package(const FileData& file, const Limits& limits);

    /// The part that holds the build, or nothing if this archive is not a 3MF package.
    [[nodiscard]] std::optional<PartIndex> findRootModel() const;
    /// Takes a path in any letter case, with or without escapes: from the top, or else from the folder of `holder`.
    [[nodiscard]] std::optional<PartIndex> find(std::string_view path, std::optional<PartIndex> holder = {}) const;
    /// Whether it holds the result of slicing.
    [[nodiscard]] bool hasGcode() const;

    [[nodiscard]] const std::string& nameOf(PartIndex part) const { return archive_.entries()[part].name; }
    [[nodiscard]] FileData read(PartIndex part) const { return archive_.read(part); }
    /// Hands the parsed part to `use`. An error from either gets the part's name in front.
    void readXml(PartIndex part, const std::function<void(XmlFile& xml)>& use) const;
    [[nodiscard]] ExpansionBudget& budget() const { return archive_.budget(); }

private:
    ZipArchive archive_;
    std::map<std::string, PartIndex> parts_;
};

} // namespace sheaf::three_mf
