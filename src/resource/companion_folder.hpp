#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace sheaf {

/// Where one save puts the further files that a main file names. Each save has a numbered folder of its own, so no file
/// is ever replaced, and renaming the main file into place switches all of them at once:
///
///     car.model                       names the files of save 3
///     car.model.files/3/car-1.mesh
///     car.model.files/4/car-1.mesh    on its way, or left by a process that was killed
class CompanionFolder {
public:
    /// Clears the earlier saves that no file names. The caller holds the main file's `PendingFile`.
    explicit CompanionFolder(const std::filesystem::path& mainFile);
    CompanionFolder(const CompanionFolder&) = delete;
    CompanionFolder& operator=(const CompanionFolder&) = delete;
    /// Removes this save's files, or after `commit` those that it has replaced.
    ~CompanionFolder();

    /// Whether a path leads through such a folder, whose files a later save may remove.
    [[nodiscard]] static bool isInOne(const std::filesystem::path& path);

    /// The place for one more file, from the main file's folder. Safe to write from any thread.
    [[nodiscard]] std::filesystem::path add(std::string_view extension);
    /// Call once the main file is in place.
    void commit() { isCommitted_ = true; }

private:
    using Saves = std::set<std::uint64_t>;

    [[nodiscard]] Saves listSaves() const;
    [[nodiscard]] Saves savesNamedIn(const std::filesystem::path& file) const;
    [[nodiscard]] Saves savesNamedBeside(const std::filesystem::path& mainFile) const;
    void remove(const Saves& saves) const;

    std::string stem_, name_;
    std::filesystem::path folder_;
    Saves replaced_;
    std::uint64_t number_ = 1;
    std::size_t files_ = 0;
    bool isCommitted_ = false;
};

} // namespace sheaf
