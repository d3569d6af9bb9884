#include <sheaf/resource/resource_manager.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/archive_models.hpp"
#include "resource/background_load.hpp"
#include "resource/companion_folder.hpp"
#include "resource/disk_source.hpp"
#include "resource/file_load.hpp"
#include "resource/file_save.hpp"

namespace sheaf {
namespace fs = std::filesystem;
namespace {

template <class T>
std::shared_ptr<T> notNull(std::shared_ptr<T> pointer, const char* what) {
    if (!pointer) fail(ErrorCode::InvalidArgument, "a ResourceManager cannot take a null ", what);
    return pointer;
}

} // namespace

struct ResourceManager::State : ManagerState {};

ResourceManager::ResourceManager() : state_(std::make_shared<State>()) {
    addFileSource(std::make_shared<DiskSource>());
}

ResourceManager::ResourceManager(ResourceManager&&) noexcept = default;
ResourceManager& ResourceManager::operator=(ResourceManager&&) noexcept = default;
ResourceManager::~ResourceManager() = default;

void ResourceManager::addLoader(std::shared_ptr<const IResourceLoader> loader) {
    state_->loaders.insert(state_->loaders.begin(), notNull(std::move(loader), "loader"));
    state_->forgetAll();
}

void ResourceManager::addFileSource(std::shared_ptr<const IFileSource> source) {
    auto& sources = state_->locations.sources;
    sources.insert(sources.begin(), notNull(std::move(source), "file source"));
}

void ResourceManager::addSearchPath(const fs::path& folder) {
    state_->locations.searchPaths.push_back(folder.empty() ? "." : folder);
}

void ResourceManager::setMaterialFactory(std::shared_ptr<const IMaterialFactory> factory) {
    state_->materialFactory = notNull(std::move(factory), "material factory");
    state_->forgetAll();
}

void ResourceManager::setLimits(const Limits& limits) {
    state_->limits = limits;
}

void ResourceManager::setWarningHandler(WarningHandler handler) {
    state_->warningHandler = std::move(handler);
}

void ResourceManager::setReadHandler(ReadHandler handler) {
    state_->readHandler = std::move(handler);
}

void ResourceManager::addResource(std::type_index type, const std::string& name, std::shared_ptr<IResource> resource) {
    state_->cache.addNamed(type, name, notNull(std::move(resource), "resource"));
}

std::shared_ptr<IResource> ResourceManager::loadFile(ResourceType type, const fs::path& path,
                                                     const LoadOptions& options) {
    return loadPath(*state_, type, path, options, nullptr);
}

PendingLoad ResourceManager::startLoad(ResourceType type, const fs::path& path, const LoadOptions& options) {
    return startBackgroundLoad(state_, type, path, options);
}

std::vector<FileChange> ResourceManager::loadChanged() {
    std::vector<FileChange> changes;
    for (auto& [resource, entry] : state_->cache.takeChanged()) {
        // A save has replaced the file that named this one, and that file's reload brings its successor.
        const FoundFile& file = entry.key.file;
        if (CompanionFolder::isInOne(file.path) && !file.source->fileSize(file.path)) continue;
        FileChange& change = changes.emplace_back(FileChange{file.path, resource});
        FileResolver resolver(state_->locations, entry.source.root);
        FileLoad load(*state_, resolver, entry.key.options, entry.source.name, file);
        try {
            change.fresh = load.readFile(entry.source.type);
        } catch (const Error& error) {
            change.error = error;
        }
        const std::type_index type = builtinTypeOf(*resource);
        const bool isUpdatedInPlace = type == typeid(Image) || type == typeid(Mesh) || type == typeid(Material);
        state_->cache.noteReload(*resource, load.filesRead(), isUpdatedInPlace ? nullptr : change.fresh);
    }
    return changes;
}

std::shared_ptr<IResource> ResourceManager::loadBytes(ResourceType type, std::span<const std::byte> bytes,
                                                      const fs::path& name, const LoadOptions& options) {
    checkOptions(options, name);
    FileResolver resolver(state_->locations, std::nullopt);
    return FileLoad(*state_, resolver, options, name, std::nullopt).fromData(type, {bytes, nullptr});
}

bool ResourceManager::hasLoader(std::type_index type, const std::filesystem::path& path) const {
    const std::string extension = lowerExtension(path);
    if (type == typeid(Model) && state_->hasLoader(typeid(Archive), extension)) return true;
    return state_->hasLoader(type, extension);
}

std::vector<std::string> ResourceManager::listModels(const Archive& archive) const {
    return sheaf::listModels(ArchiveSource(archive), *state_);
}

bool ResourceManager::hasSaver(std::type_index type, const fs::path& path) const {
    return state_->saverFor(type, lowerExtension(path)) != nullptr;
}

void ResourceManager::save(const IResource& resource, const fs::path& path, const SaveOptions& options) {
    saveFiles(*state_, resource, path, options);
}

std::vector<std::byte> ResourceManager::saveToMemory(const IResource& resource, const fs::path& name,
                                                     const SaveOptions& options) {
    return encodeFile(*state_, resource, name, options);
}

} // namespace sheaf
