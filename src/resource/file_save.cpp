#include "resource/file_save.hpp"

#include <sheaf/core/parallel.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/file_load.hpp"
#include "resource/file_transaction.hpp"

#include <algorithm>
#include <deque>

namespace sheaf {
namespace fs = std::filesystem;
namespace {

/// The start of the names of a file's companions: its stem, in characters that every system and JSON can hold.
std::string companionStem(const fs::path& path) {
    std::string stem;
    for (const char c : toText(path.stem())) {
        const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (isPlain || c == '-' || c == '_' || c == '.')
            stem += c;
        else
            stem += c == ' ' ? "_" : concat(std::hex, +static_cast<unsigned char>(c));
    }
    return stem.substr(0, 200);
}

/// One call of `ResourceManager::save`: a main file, and the companions that loaders ask for.
class SaveSession {
public:
    SaveSession(ManagerState& manager, const IResource& resource, const fs::path& path, const SaveOptions& options)
        : manager_(manager), resource_(resource), path_(path), options_(options),
          isModel_(builtinTypeOf(resource) == typeid(Model)) {}

    void run() {
        const IResourceLoader& loader = loaderFor(resource_, path_);
        if (!options_.overwrite.value_or(!isModel_)) refuseIfExists(path_);
        const std::vector<std::byte> bytes = encode(loader, resource_, path_);
        if (isModel_) transaction_.createFolder(path_.parent_path());

        // Companions add further ones, which are numbered as they come. Images take the time, and add none.
        std::vector<const Companion*> images;
        for (std::size_t done = 0; done < companions_.size();) {
            const Companion& companion = companions_[done++];
            if (builtinTypeOf(*companion.resource) == typeid(Image))
                images.push_back(&companion);
            else
                write(companion);
        }
        const std::size_t known = companions_.size();
        parallelFor(images.size(), [&](std::size_t i) { write(*images[i]); });
        for (std::size_t done = known; done < companions_.size();) write(companions_[done++]);

        // The main file comes last, so whoever sees it finds the rest. A link that the caller named is followed.
        transaction_.write(fs::weakly_canonical(path_), bytes);
        transaction_.commit();
        manager_.cache.forget(fs::weakly_canonical(path_));
        for (const Companion& companion : companions_) manager_.cache.forget(fs::weakly_canonical(companion.path));
    }

    [[nodiscard]] std::vector<std::byte> encodeAlone() {
        std::vector<std::byte> bytes = encode(loaderFor(resource_, path_), resource_, path_);
        if (!companions_.empty()) fail(ErrorCode::Unsupported, "it needs further files, so save it to a folder");
        return bytes;
    }

private:
    struct Companion {
        std::shared_ptr<const IResource> resource;
        fs::path path;
        /// The file that the resource came from, where that can be copied.
        std::optional<FileData> original;
    };

    class Context final : public SaveContext {
    public:
        Context(SaveSession& session, const fs::path& path) : session_(session), path_(path) {}

        [[nodiscard]] const fs::path& path() const override { return path_; }
        void drop(std::string_view what) override {
            if (!session_.options_.dropUnsupported)
                fail(ErrorCode::Unsupported, "the format cannot hold ", what,
                     "; to save the rest, ask to drop what is unsupported");
            const std::scoped_lock lock(session_.mutex_);
            if (session_.dropped_.emplace(what).second)
                session_.manager_.warn(concat(toText(path_), ": dropped ", what));
        }
        [[nodiscard]] std::optional<std::string> registeredName(const IResource& resource) const override {
            return session_.manager_.cache.nameOf(resource);
        }
        [[nodiscard]] std::string saveBeside(std::shared_ptr<const IResource> resource,
                                             std::string_view extension) override {
            if (!resource) fail(ErrorCode::InvalidArgument, "saveBeside needs a resource");
            return session_.addCompanion(std::move(resource), std::string(extension));
        }

    private:
        SaveSession& session_;
        const fs::path& path_;
    };

    [[nodiscard]] const IResourceLoader& loaderFor(const IResource& resource, const fs::path& path) const {
        const std::string extension = lowerExtension(path);
        for (const std::type_index type : {std::type_index(typeid(resource)), builtinTypeOf(resource)})
            for (const auto& loader : manager_.loaders)
                if (loader->resourceType() == type && loader->canSave(extension)) return *loader;

        std::string choices;
        for (const char* choice : {".model", ".mesh", ".mat", ".effect", ".glsl", ".png", ".hdr"})
            if (std::ranges::any_of(manager_.loaders, [&](const auto& loader) {
                    return loader->resourceType() == builtinTypeOf(resource) && loader->canSave(choice);
                }))
                choices += concat(choices.empty() ? "; use " : " or ", choice);
        fail(ErrorCode::UnknownFormat, "no loader saves ", describeType(builtinTypeOf(resource)), " as \"", extension,
             '"', choices);
    }

    [[nodiscard]] std::vector<std::byte> encode(const IResourceLoader& loader, const IResource& resource,
                                                const fs::path& path) {
        Context context(*this, path);
        return loader.save(resource, context);
    }

    static void refuseIfExists(const fs::path& path) {
        if (fs::exists(fs::symlink_status(path)))
            fail(ErrorCode::AlreadyExists, toText(path.filename()),
                 " exists already; choose another name, or ask to overwrite it");
    }

    /// The bytes of the file that a resource came from, if they are known to give that same resource still.
    [[nodiscard]] std::optional<FileData> unchangedOriginal(const IResource& resource, const FoundFile& origin) const
        try {
        FileData data = origin.read(manager_.limits);
        FileResolver resolver(manager_.locations, origin);
        const LoadOptions options;
        const auto reload = [&]<class T>(const T* /*type*/) {
            return std::static_pointer_cast<T>(
                FileLoad(manager_, resolver, options, origin.path, origin).fromData(ResourceType::of<T>(), data));
        };
        if (const auto* image = dynamic_cast<const Image*>(&resource)) {
            const auto again = reload(image);
            if (again->format() == image->format() && std::ranges::equal(again->pixels(), image->pixels())) return data;
        } else if (const auto* shader = dynamic_cast<const Shader*>(&resource)) {
            if (reload(shader)->text() == shader->text()) return data;
        } else if (dynamic_cast<const Effect*>(&resource)) {
            return data; // An effect cannot change.
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // The file has gone or is broken, so the resource is encoded afresh.
    }

    [[nodiscard]] std::string addCompanion(std::shared_ptr<const IResource> resource, std::string extension) {
        const std::scoped_lock lock(mutex_);
        std::string& name = names_[{resource, extension}];
        if (!name.empty()) return name;

        // Only an image can be copied, as it names no further files. A model's files are all its own.
        const bool isImage = builtinTypeOf(*resource) == typeid(Image);
        const auto origin = isImage || !isModel_ ? manager_.cache.originOf(*resource) : std::nullopt;
        auto original = origin ? unchangedOriginal(*resource, *origin) : std::nullopt;
        if (original && !isModel_ && canBeWritten(toText(origin->path.filename()))) {
            // A file that was loaded and is saved again goes on naming other files as it did.
            const fs::path relative = below(fs::weakly_canonical(fs::absolute(path_).parent_path()), origin->path);
            if (origin->source == &manager_.locations.disk() && !relative.empty() && canBeWritten(toText(relative)))
                return name = toText(relative);
            if (isImage && isFree(toText(origin->path.filename()), *original)) name = toText(origin->path.filename());
        }
        if (!isImage) original.reset();
        if (original && canBeWritten(lowerExtension(origin->path))) extension = lowerExtension(origin->path);
        while (name.empty()) {
            name = concat(companionStem(path_), '-', ++lastNumber_, extension);
            if (taken_.contains(foldName(name))) name.clear();
        }
        taken_.insert(foldName(name));
        companions_.push_back({std::move(resource), path_.parent_path() / toPath(name), std::move(original)});
        return name;
    }

    /// Whether a companion with these bytes can take `name` without replacing anything.
    [[nodiscard]] bool isFree(const std::string& name, const FileData& data) const {
        const fs::path path = path_.parent_path() / toPath(name);
        return !taken_.contains(foldName(name)) && (!fs::exists(fs::symlink_status(path)) || holds(path, data));
    }

    [[nodiscard]] bool holds(const fs::path& path, const FileData& data) const {
        const IFileSource& disk = manager_.locations.disk();
        return !fs::is_symlink(path) && disk.fileSize(path) == data.bytes.size() &&
               std::ranges::equal(disk.read(path).bytes, data.bytes);
    }

    void write(const Companion& companion) try {
        const FileData data = companion.original ? *companion.original
                                                 : FileData::from(encode(loaderFor(*companion.resource, companion.path),
                                                                         *companion.resource, companion.path));
        if (holds(companion.path, data)) return;
        if (!options_.overwrite.value_or(false)) refuseIfExists(companion.path);
        transaction_.write(companion.path, data.bytes);
    } catch (...) {
        rethrowNaming(companion.path.filename());
    }

    ManagerState& manager_;
    const IResource& resource_;
    const fs::path& path_;
    const SaveOptions& options_;
    bool isModel_;
    FileTransaction transaction_;

    std::mutex mutex_;
    std::deque<Companion> companions_;
    std::map<std::pair<std::shared_ptr<const IResource>, std::string>, std::string> names_;
    std::set<std::u32string> taken_{foldName(toText(path_.filename()))};
    std::set<std::string> dropped_;
    int lastNumber_ = 0;
};

} // namespace

void saveFiles(ManagerState& manager, const IResource& resource, const fs::path& path, const SaveOptions& options) try {
    SaveSession(manager, resource, path, options).run();
} catch (...) {
    rethrowNaming(path);
}

std::vector<std::byte> encodeFile(ManagerState& manager, const IResource& resource, const fs::path& name,
                                  const SaveOptions& options) try {
    return SaveSession(manager, resource, name, options).encodeAlone();
} catch (...) {
    rethrowNaming(name);
}

} // namespace sheaf
