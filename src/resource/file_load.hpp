#pragma once

#include "resource/manager_state.hpp"

#include <set>

namespace sheaf {

/// What a load in the background and its owners share.
struct LoadProgress {
    std::atomic<float> share = 0;
    std::atomic<bool> isCancelled = false;
};

/// Throws unless the options make sense. `name` is for the message.
void checkOptions(const LoadOptions& options, const std::filesystem::path& name);

/// Loads what the application asked for. `progress` may be null.
[[nodiscard]] std::shared_ptr<IResource> loadPath(ManagerState& manager, ResourceType type,
                                                  const std::filesystem::path& path, const LoadOptions& options,
                                                  LoadProgress* progress);

/// The loading of one file, or of one block of memory. Each file that it names gets a `FileLoad` of its own.
class FileLoad final : public LoadContext {
public:
    /// `name` gives the extension and appears in messages. `file` is nothing for bytes in memory.
    FileLoad(ManagerState& manager, FileResolver& resolver, const LoadOptions& options, std::filesystem::path name,
             std::optional<FoundFile> file, FileLoad* parent = nullptr);

    /// Shares the file's resource through the cache or with a load in flight, or reads and decodes it.
    [[nodiscard]] std::shared_ptr<IResource> fromFile(ResourceType type);
    /// Reads and decodes the file, whatever the cache holds.
    [[nodiscard]] std::shared_ptr<IResource> readFile(ResourceType type);
    /// Offers `data` to the loaders, and checks what comes back.
    [[nodiscard]] std::shared_ptr<IResource> fromData(ResourceType type, const FileData& data);

    /// For a load in the background. Null is none.
    void reportTo(LoadProgress* progress) { progress_ = progress; }
    /// The file itself and those that its loader read, but not resources of their own.
    [[nodiscard]] const std::vector<ResourceCache::ReadFile>& filesRead() const { return filesRead_; }

    [[nodiscard]] const std::filesystem::path& path() const override { return name_; }
    [[nodiscard]] const LoadOptions& options() const override { return options_; }
    [[nodiscard]] const Limits& limits() const override { return manager_.limits; }
    void warn(std::string_view message) override;
    void stopIfCancelled() const override { checkpoint(); }
    [[nodiscard]] std::filesystem::path find(const FileReference& reference) override;
    [[nodiscard]] FileData read(const FileReference& reference) override;
    [[nodiscard]] std::vector<std::shared_ptr<Image>> loadImages(std::span<const ImageRequest> requests) override;
    [[nodiscard]] std::shared_ptr<Material> createMaterial(const MaterialDescription& description) override;
    [[nodiscard]] std::shared_ptr<Model> finishModel(ModelData data, const Convention& declared,
                                                     std::optional<float> creaseDegrees) override;

private:
    struct OpenArchive;

    std::shared_ptr<IResource> loadResource(ResourceType type, const FileReference& reference) override;

    [[nodiscard]] FoundFile resolve(const FileReference& reference);
    [[nodiscard]] FileLoad child(std::filesystem::path name, std::optional<FoundFile> file);
    [[nodiscard]] std::shared_ptr<IResource> tryLoaders(ResourceType type, const FileData& data);
    [[nodiscard]] std::shared_ptr<Model> tryMeshLoaders(const FileData& data);
    [[nodiscard]] std::shared_ptr<IResource> tryArchiveLoaders(const FileData& data);
    [[nodiscard]] std::shared_ptr<IResource> fromImageFile(const std::filesystem::path& name, const FoundFile& file);
    /// Where the resources of this file, and of those that it names, are shared.
    [[nodiscard]] ResourceCache& cache() const;
    void checkAncestors() const;
    /// Throws if the load has been cancelled. For the first file, it also moves the progress on to `share`.
    void checkpoint(float share = 0) const;
    [[nodiscard]] FileData readWatched(const FoundFile& file);
    void countImage(const Image& image);

    ManagerState& manager_;
    FileResolver& resolver_;
    const LoadOptions& options_;
    std::filesystem::path name_;
    std::optional<FoundFile> file_;
    FileLoad* parent_;
    /// The archive that the file lies in. Null if there is none.
    OpenArchive* archive_;
    LoadProgress* progress_ = nullptr;
    /// This file's load, or else that of the nearest file above it. May be null.
    std::shared_ptr<LoadsInFlight::Flight> flight_;
    /// What `fromFile` is loading.
    std::type_index type_ = typeid(void);

    /// Guards what follows.
    std::mutex mutex_;
    std::vector<ResourceCache::ReadFile> filesRead_;
    std::set<std::string, std::less<>> warned_;
    std::set<const Image*> images_;
    std::uint64_t imageBytes_ = 0;
};

} // namespace sheaf
