#include "resource/resource_cache.hpp"

#include <algorithm>
#include <utility>

namespace sheaf {

void ResourceCache::addNamed(std::type_index type, const std::string& name, std::shared_ptr<IResource> resource) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<IResource>& named = named_[{type, name}];
    if (named) {
        std::multiset<std::string>& names = names_[named.get()];
        names.erase(names.find(name));
        if (names.empty()) names_.erase(named.get());
    }
    names_[resource.get()].insert(name);
    named.swap(resource);
}

std::shared_ptr<IResource> ResourceCache::findNamed(std::type_index type, const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = named_.find({type, name});
    return found == named_.end() ? nullptr : found->second;
}

std::optional<std::string> ResourceCache::nameOf(const IResource& resource) const {
    const std::scoped_lock lock(mutex_);
    const auto found = names_.find(&resource);
    if (found == names_.end()) return std::nullopt;
    return *found->second.begin();
}

std::shared_ptr<IResource> ResourceCache::find(const Key& key) const {
    const std::scoped_lock lock(mutex_);
    return findLocked(key);
}

std::shared_ptr<IResource> ResourceCache::findLocked(const Key& key) const {
    for (auto [entry, end] = byPath_.equal_range(key.file.path); entry != end; ++entry)
        if (entry->second.key == key && !entry->second.resource.expired()) return entry->second.resource.lock();
    return nullptr;
}

std::shared_ptr<IResource> ResourceCache::add(const Key& key, std::shared_ptr<IResource> resource, Source source) {
    const std::scoped_lock lock(mutex_);
    if (auto earlier = findLocked(key)) return earlier;

    // Sweeping only after as many additions as there are entries keeps the cost of each constant.
    if (addsUntilSweep_-- == 0) {
        const auto isUnused = [](const auto& item) { return item.second.resource.expired(); };
        std::erase_if(byPath_, isUnused);
        std::erase_if(byAddress_, isUnused);
        addsUntilSweep_ = byAddress_.size();
    }
    byPath_.emplace(key.file.path, Entry{key, resource, source});
    byAddress_.insert_or_assign(resource.get(), Entry{key, resource, std::move(source)});
    return resource;
}

std::optional<FoundFile> ResourceCache::originOf(const IResource& resource) const {
    const std::scoped_lock lock(mutex_);
    const auto found = byAddress_.find(&resource);
    if (found == byAddress_.end() || found->second.resource.expired()) return std::nullopt;
    return found->second.key.file;
}

std::vector<std::pair<std::shared_ptr<IResource>, ResourceCache::Entry>> ResourceCache::takeChanged() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::pair<std::shared_ptr<IResource>, Entry>> changed;
    for (auto& [address, entry] : byAddress_) {
        auto resource = entry.resource.lock();
        if (!resource) continue;
        bool differs = false;
        for (auto& [file, version] : entry.source.files) {
            const std::int64_t now = file.source->version(file.path);
            differs |= std::exchange(version, now) != now;
        }
        if (differs) changed.emplace_back(std::move(resource), entry);
    }
    const std::array<std::type_index, 5> order{typeid(Image), typeid(Shader), typeid(Mesh), typeid(Effect),
                                               typeid(Material)};
    std::ranges::sort(changed, {}, [&](const auto& item) {
        return std::pair(std::ranges::find(order, item.second.key.type), item.second.key.file.path);
    });
    return changed;
}

void ResourceCache::noteReload(const IResource& old, const std::vector<ReadFile>& files,
                               const std::shared_ptr<IResource>& replacement) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = byAddress_.at(&old);
    for (const ReadFile& read : files)
        if (std::ranges::count(entry.source.files, read.file, &ReadFile::file) == 0) entry.source.files.push_back(read);
    if (!replacement) return;

    const Entry fresh{entry.key, replacement, entry.source};
    for (auto [item, end] = byPath_.equal_range(fresh.key.file.path); item != end;)
        item = item->second.key == fresh.key ? byPath_.erase(item) : std::next(item);
    byPath_.emplace(fresh.key.file.path, fresh);
    byAddress_.insert_or_assign(replacement.get(), fresh);
}

void ResourceCache::forget(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    byPath_.erase(file);
}

void ResourceCache::forgetAll() {
    const std::scoped_lock lock(mutex_);
    byPath_.clear();
}

} // namespace sheaf
