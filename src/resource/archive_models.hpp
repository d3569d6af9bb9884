#pragma once

#include "resource/archive_source.hpp"
#include "resource/manager_state.hpp"

// Which file of an archive is the model.
namespace sheaf {

/// The models in an archive, going by their names. If it has none, the archives in it.
[[nodiscard]] std::vector<std::string> listModels(const ArchiveSource& archive, const ManagerState& manager);

struct ChosenModel {
    std::string name;
    /// What `LoadOptions::entry` says beyond that name, for an archive within the archive.
    std::string innerEntry;
};

/// The model that `entry` names or, if that is empty, the only one. Otherwise throws, with the choices.
[[nodiscard]] ChosenModel chooseModel(const ArchiveSource& archive, const std::filesystem::path& archiveName,
                                      const std::string& entry, const ManagerState& manager);

} // namespace sheaf
