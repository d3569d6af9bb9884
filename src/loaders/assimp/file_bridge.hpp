#pragma once

#include <sheaf/core/error.hpp>
#include <sheaf/resource/load_context.hpp>

#include <assimp/IOSystem.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sheaf {

/// Assimp's only way to files: the model's bytes under `mainName`, and whatever the `LoadContext` finds.
/// Nothing can be written.
class FileBridge final : public Assimp::IOSystem {
public:
    FileBridge(std::string mainName, FileData mainData, LoadContext& context);

    bool Exists(const char* name) const override;
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;
    bool CreateDirectory(const std::string& /*path*/) override { return false; }
    bool ChangeDirectory(const std::string& /*path*/) override { return false; }
    bool DeleteFile(const std::string& /*path*/) override { return false; }

    /// Why each file that Assimp wanted and never got could not be had. Many importers try for optional files.
    [[nodiscard]] std::vector<Error> failures() const;

private:
    [[nodiscard]] std::optional<FileData> fetch(const char* name) const;
    [[noreturn]] void stop(const char* name) const;

    struct Record {
        std::size_t timesOpened = 0;
        bool found = false;
        std::optional<Error> failure;
    };

    LoadContext& context_;
    /// By the last part of the name, since Assimp tries a file in several folders.
    mutable std::map<std::string, Record> records_;
    mutable std::map<std::string, std::optional<FileData>> contents_;
    mutable std::size_t lookups_ = 0;
    mutable std::optional<Error> runaway_;
};

} // namespace sheaf
