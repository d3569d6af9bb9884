#include "resource/file_save.hpp"

#include <sheaf/core/parallel.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/companion_folder.hpp"
#include "resource/file_load.hpp"
#include "resource/pending_file.hpp"

#include <algorithm>
#include <deque>

namespace sheaf {
namespace fs = std::filesystem;
namespace {

/// Files and folders that a save has made, and that go again if it fails.
class MadeSoFar {
public:
    MadeSoFar() = default;
    MadeSoFar(const MadeSoFar&) = delete;
    MadeSoFar& operator=(const MadeSoFar&) = delete;
    ~MadeSoFar() {
        std::error_code ignored;
        for (; !paths_.empty(); paths_.pop_back()) fs::remove(paths_.back(), ignored);
    }

    /// Makes a folder and any that are missing above it.
    void createFolder(const fs::path& folder) {
        if (folder.empty() || fs::exists(folder)) return;
        createFolder(folder.parent_path());
        if (fs::create_directory(folder)) paths_.push_back(folder);
    }
    void add(const fs::path& file) { paths_.push_back(file); }
    void keep() { paths_.clear(); }

private:
    std::vector<fs::path> paths_;
};

/// Compares blocks without decoding them.
bool haveSamePixels(const Image& a, const Image& b) {
    if (a.format() != b.format()) return false;
    if (!a.blocks() || !b.blocks()) return !a.blocks() && !b.blocks() && std::ranges::equal(a.pixels(), b.pixels());
    return a.blocks()->format == b.blocks()->format &&
           std::ranges::equal(a.blocks()->levels, b.blocks()->levels, std::ranges::equal);
}

/// The build option that saving a kind of file needs, if any.
std::string_view optionThatSaves(std::string_view extension) {
    if (extension == ".exr") return "SHEAF_WITH_EXR";
    return extension == ".webp" ? "SHEAF_WITH_WEBP" : "";
}

/// One call of `ResourceManager::save`: a main file, and the companions that loaders ask for.
class SaveSession {
public:
    SaveSession(ManagerState& manager, const IResource& resource, const fs::path& path, const SaveOptions& options)
        : manager_(manager), resource_(resource), path_(path), options_(options),
          isModel_(builtinTypeOf(resource) == typeid(Model)) {}

    void run() {
        const IResourceLoader& loader = loaderFor(resource_, path_);
        refuseToReplace();
        const std::vector<std::byte> bytes = encode(loader, resource_, path_, {});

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

        // Until this one step, the old file and all that it names are untouched.
        claim();
        pending_->commit(bytes);
        folder_->commit();
        made_.keep();
        manager_.forget(target_);
        for (const Companion& companion : companions_) manager_.forget(target_.parent_path() / companion.place);
    }

    [[nodiscard]] std::vector<std::byte> encodeAlone() {
        isForMemory_ = true;
        return encode(loaderFor(resource_, path_), resource_, path_, {});
    }

private:
    struct Companion {
        std::shared_ptr<const IResource> resource;
        /// From the main file's folder.
        fs::path place;
        /// The file that the resource came from, where that can be copied.
        std::optional<FileData> original;
    };

    class Context final : public SaveContext {
    public:
        /// `folder` leads from the main file's folder to that of `path`.
        Context(SaveSession& session, const fs::path& path, const fs::path& folder)
            : session_(session), path_(path), folder_(folder) {}

        [[nodiscard]] const fs::path& path() const override { return path_; }
        [[nodiscard]] const SaveOptions& options() const override { return session_.options_; }
        [[nodiscard]] bool isMainFile() const override { return folder_.empty(); }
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
            return toText(session_.placeOf(std::move(resource), std::string(extension)).lexically_relative(folder_));
        }

    private:
        SaveSession& session_;
        const fs::path& path_;
        const fs::path& folder_;
    };

    [[nodiscard]] const IResourceLoader& loaderFor(const IResource& resource, const fs::path& path) const {
        const std::string extension = lowerExtension(path);
        for (const std::type_index type : {std::type_index(typeid(resource)), builtinTypeOf(resource)})
            if (const IResourceLoader* loader = manager_.saverFor(type, extension)) return *loader;

        std::string choices;
        for (const char* choice :
             {".model", ".mesh", ".mat", ".effect", ".glsl", ".png", ".hdr", ".exr", ".jpg", ".webp", ".dds"})
            if (manager_.saverFor(builtinTypeOf(resource), choice))
                choices += concat(choices.empty() ? "; use " : " or ", choice);
        if (builtinTypeOf(resource) == typeid(Image) && !choices.empty() && !optionThatSaves(extension).empty())
            choices += concat(", or build Sheaf with ", optionThatSaves(extension));
        fail(ErrorCode::UnknownFormat, "no loader saves ", describeType(builtinTypeOf(resource)), " as \"", extension,
             '"', choices);
    }

    [[nodiscard]] std::vector<std::byte> encode(const IResourceLoader& loader, const IResource& resource,
                                                const fs::path& path, const fs::path& folder) {
        Context context(*this, path, folder);
        return loader.save(resource, context);
    }

    void refuseToReplace() const {
        if (!options_.overwrite.value_or(!isModel_) && fs::exists(fs::symlink_status(path_)))
            fail(ErrorCode::AlreadyExists, toText(path_.filename()),
                 " exists already; choose another name, or ask to overwrite it");
    }

    /// Takes the right to save the main file, as late as it can.
    void claim() {
        if (isForMemory_) fail(ErrorCode::Unsupported, "it needs further files, so save it to a folder");
        if (folder_) return;
        if (isModel_) made_.createFolder(target_.parent_path());
        pending_.emplace(target_);
        refuseToReplace();
        folder_.emplace(target_);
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
            if (haveSamePixels(*reload(image), *image)) return data;
        } else if (const auto* shader = dynamic_cast<const Shader*>(&resource)) {
            if (reload(shader)->text() == shader->text()) return data;
        } else if (dynamic_cast<const Effect*>(&resource)) {
            return data; // An effect cannot change.
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // The file has gone or is broken, so the resource is encoded afresh.
    }

    /// Where a resource will be found, from the main file's folder.
    [[nodiscard]] fs::path placeOf(std::shared_ptr<const IResource> resource, std::string extension) {
        const std::scoped_lock lock(mutex_);
        fs::path& place = places_[{resource, extension}];
        if (!place.empty()) return place;

        // Only an image can be copied, as it names no further files. A model's files are all its own.
        const bool isImage = builtinTypeOf(*resource) == typeid(Image);
        const auto origin = isImage || !isModel_ ? manager_.cache.originOf(*resource) : std::nullopt;
        auto original = origin ? unchangedOriginal(*resource, *origin) : std::nullopt;
        if (original && !isModel_ && canBeWritten(toText(origin->path.filename()))) {
            // A file that was loaded and is saved again goes on naming other files as it did.
            const fs::path relative = below(target_.parent_path(), origin->path);
            const bool staysThere = origin->source == &manager_.locations.disk() && !CompanionFolder::isInOne(relative);
            if (staysThere && !relative.empty() && canBeWritten(toText(relative))) return place = relative;
            if (isImage && !CompanionFolder::isInOne(origin->path) && copyBeside(origin->path.filename(), *original))
                return place = origin->path.filename();
        }
        if (!isImage) original.reset();
        if (original && canBeWritten(lowerExtension(origin->path))) extension = lowerExtension(origin->path);
        if (isImage && !original) chooseExactForm(static_cast<const Image&>(*resource), original, extension);
        claim();
        place = folder_->add(extension);
        companions_.push_back({std::move(resource), place, std::move(original)});
        return place;
    }

    /// For an image with no file of its own, such as one that lay inside a model.
    void chooseExactForm(const Image& image, std::optional<FileData>& original, std::string& extension) const {
        if (const Blocks* blocks = image.blocks(); blocks && !blocks->file.empty()) {
            original = FileData{blocks->file, blocks->owner};
            extension = blocks->fileExtension;
        } else if (extension == ".exr" && !manager_.saverFor(typeid(Image), extension)) {
            // Every build has this one, and it holds floats exactly too.
            extension = ".dds";
        }
    }

    /// Gives a file that name beside the main one, unless that would replace anything.
    [[nodiscard]] bool copyBeside(const fs::path& name, const FileData& data) {
        if (foldName(toText(name)) == foldName(toText(target_.filename()))) return false;
        claim();
        const fs::path path = target_.parent_path() / name;
        PendingFile copy(path);
        if (fs::exists(fs::symlink_status(path))) return holds(path, data);
        copy.commit(data.bytes);
        made_.add(path);
        manager_.forget(path);
        return true;
    }

    [[nodiscard]] bool holds(const fs::path& path, const FileData& data) const {
        const IFileSource& disk = manager_.locations.disk();
        return !fs::is_symlink(path) && disk.fileSize(path) == data.bytes.size() &&
               std::ranges::equal(disk.read(path).bytes, data.bytes);
    }

    void write(const Companion& companion) try {
        const fs::path path = target_.parent_path() / companion.place;
        if (companion.original) return writeFile(path, companion.original->bytes);
        const IResource& resource = *companion.resource;
        writeFile(path, encode(loaderFor(resource, path), resource, path, companion.place.parent_path()));
    } catch (...) {
        rethrowNaming(companion.place.filename());
    }

    ManagerState& manager_;
    const IResource& resource_;
    const fs::path& path_;
    /// A link that the caller named is followed.
    const fs::path target_ = fs::weakly_canonical(fs::absolute(path_));
    const SaveOptions& options_;
    bool isModel_, isForMemory_ = false;
    // In this order, so that each is undone before what it lies in.
    MadeSoFar made_;
    std::optional<PendingFile> pending_;
    std::optional<CompanionFolder> folder_;

    std::mutex mutex_;
    std::deque<Companion> companions_;
    std::map<std::pair<std::shared_ptr<const IResource>, std::string>, fs::path> places_;
    std::set<std::string> dropped_;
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
