#pragma once

#include "resource/file_resolver.hpp"

#include <sheaf/resource/load_context.hpp>

#include <set>
#include <unordered_map>

namespace sheaf {

/// The resources that a manager can hand out again: registered ones, which it keeps alive, and loaded ones, which it
/// does not. Safe from several threads.
class ResourceCache {
public:
    /// What makes two loads the same.
    struct Key {
        std::type_index type;
        FoundFile file;
        LoadOptions options;

        friend bool operator==(const Key&, const Key&) = default;
    };

    /// A file that went into a resource, and its version before it was read.
    struct ReadFile {
        FoundFile file;
        std::int64_t version;
    };
    /// What it takes to load a resource again.
    struct Source {
        ResourceType type;
        std::filesystem::path name;
        /// The file that the application asked for, which decides what may be read.
        std::optional<FoundFile> root;
        std::vector<ReadFile> files;
    };
    struct Entry {
        Key key;
        std::weak_ptr<IResource> resource;
        Source source;
    };

    void addNamed(std::type_index type, const std::string& name, std::shared_ptr<IResource> resource);
    [[nodiscard]] std::shared_ptr<IResource> findNamed(std::type_index type, const std::string& name) const;
    [[nodiscard]] std::optional<std::string> nameOf(const IResource& resource) const;

    [[nodiscard]] std::shared_ptr<IResource> find(const Key& key) const;
    /// Returns `resource`, or the one that another thread added first.
    [[nodiscard]] std::shared_ptr<IResource> add(const Key& key, std::shared_ptr<IResource> resource, Source source);
    /// The file that `resource` was loaded from, if it was.
    [[nodiscard]] std::optional<FoundFile> originOf(const IResource& resource) const;

    /// The resources in use whose files have changed since this last returned them: images and shaders first, so that
    /// what names them finds them reloaded.
    [[nodiscard]] std::vector<std::pair<std::shared_ptr<IResource>, Entry>> takeChanged();
    /// Watches the files of a reload too, and hands out `replacement` from now on if there is one.
    void noteReload(const IResource& old, const std::vector<ReadFile>& files,
                    const std::shared_ptr<IResource>& replacement);

    /// Makes the next load of that file, or of any file, read it again.
    void forget(const std::filesystem::path& file);
    void forgetAll();

private:
    [[nodiscard]] std::shared_ptr<IResource> findLocked(const Key& key) const;

    mutable std::mutex mutex_;
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<IResource>> named_;
    std::unordered_map<const IResource*, std::multiset<std::string>> names_;
    std::multimap<std::filesystem::path, Entry> byPath_;
    std::unordered_map<const IResource*, Entry> byAddress_;
    std::size_t addsUntilSweep_ = 0;
};

} // namespace sheaf
