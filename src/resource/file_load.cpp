#include "resource/file_load.hpp"

#include <sheaf/core/parallel.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/archive_models.hpp"
#include "resource/finish_model.hpp"

#include <cmath>
#include <utility>

namespace sheaf {
namespace fs = std::filesystem;
namespace {

void checkLimit(std::uint64_t count, std::uint64_t limit, const char* what, const char* field) {
    if (count > limit)
        fail(ErrorCode::LimitExceeded, "it has ", count, ' ', what, ", and the limit is ", limit, " (Limits::", field,
             ')');
}

/// Resources check their own contents as they are made. This holds every loader to the limits as well.
void checkLimits(const IResource& resource, const Limits& limits) {
    if (const auto* mesh = dynamic_cast<const Mesh*>(&resource)) {
        checkLimit(mesh->data().positions.size(), limits.meshElements, "vertices in a mesh", "meshElements");
        checkLimit(mesh->data().indices.size(), limits.meshElements, "indices in a mesh", "meshElements");
    } else if (const auto* image = dynamic_cast<const Image*>(&resource)) {
        checkLimit(std::max(image->width(), image->height()), limits.imageSide, "pixels along a side", "imageSide");
        checkLimit(std::uint64_t(image->width()) * image->height(), limits.imagePixels, "pixels", "imagePixels");
    } else if (const auto* model = dynamic_cast<const Model*>(&resource)) {
        checkLimit(model->data().nodes.size(), limits.nodes, "nodes", "nodes");
        // A small file can place a geometry of many parts at many nodes.
        std::uint64_t instances = 0;
        for (const ModelNode& node : model->data().nodes)
            if (node.geometry) instances += model->data().geometries[*node.geometry].parts.size();
        checkLimit(instances, limits.nodes, "parts to draw", "nodes");
        for (const GeometryObject& geometry : model->data().geometries)
            for (const MeshPart& part : geometry.parts) checkLimits(*part.mesh, limits);
    }
}

/// What a failed download or a mix-up left under a file's name, or nothing if `text` is not such a thing.
std::string_view explainPlaceholder(std::string_view text, ResourceType wanted) {
    if (wanted.index != typeid(Image) && (text.starts_with("\x89PNG\r\n") || text.starts_with("\xFF\xD8\xFF")))
        return "it is an image";
    if (text.starts_with("version https://git-lfs")) return "it is a Git LFS pointer; run `git lfs pull`";
    if (text.starts_with("<!DOCTYPE html") || text.starts_with("<!doctype html") || text.starts_with("<html"))
        return "it is a web page; download the file itself";
    return {};
}

/// The usual reasons why a file is not what its name says.
std::string_view explainUnknown(const FileData& data, ResourceType wanted) {
    const std::string_view text = data.text();
    if (text.empty()) return "the file is empty";
    if (const std::string_view cause = explainPlaceholder(text, wanted); !cause.empty()) return cause;
    if (text.starts_with("PK\x03\x04")) return "it is a ZIP archive; unpack it first";
    if (text.starts_with("Rar!") || text.starts_with("7z\xBC\xAF")) return "it is a RAR or 7z archive; unpack it first";
    return "convert it to a format that Sheaf reads, or add a loader for this one";
}

/// A file's path, but with the reference's extension where a link led to a file that has none.
fs::path nameFor(const FoundFile& file, const FileReference& reference) {
    if (file.path.has_extension()) return file.path;
    return fs::path(file.path).replace_extension(toPath(reference.name).extension());
}

} // namespace

/// An archive while its model loads. Its files are gone afterwards, so they stay out of the manager's cache.
struct FileLoad::OpenArchive {
    std::shared_ptr<const ArchiveSource> files;
    ResourceCache cache;
    /// The archive that this one lies in. Null if there is none.
    const OpenArchive* outer = nullptr;

    [[nodiscard]] bool holds(const FoundFile& file) const {
        return file.source == files.get() || (outer && outer->holds(file));
    }
};

void checkOptions(const LoadOptions& options, const fs::path& name) {
    if (!std::isfinite(options.metersPerUnit) || options.metersPerUnit <= 0)
        fail(ErrorCode::InvalidArgument, toText(name), ": metersPerUnit must be positive, not ", options.metersPerUnit);
    if (std::isnan(options.creaseDegrees) || options.creaseDegrees < 0)
        fail(ErrorCode::InvalidArgument, toText(name), ": creaseDegrees must be 0 or more, not ",
             options.creaseDegrees);
}

std::shared_ptr<IResource> loadPath(ManagerState& manager, ResourceType type, const fs::path& path,
                                    const LoadOptions& options, LoadProgress* progress) {
    checkOptions(options, path);
    if (auto named = manager.cache.findNamed(type.index, toText(path))) return named;
    try {
        const FoundFile file = manager.locations.find(path);
        FileResolver resolver(manager.locations, file);
        FileLoad load(manager, resolver, options, path, file);
        load.reportTo(progress);
        return load.fromFile(type);
    } catch (...) {
        rethrowNaming(path);
    }
}

FileLoad::FileLoad(ManagerState& manager, FileResolver& resolver, const LoadOptions& options, fs::path name,
                   std::optional<FoundFile> file, FileLoad* parent)
    : manager_(manager), resolver_(resolver), options_(options), name_(std::move(name)), file_(std::move(file)),
      parent_(parent), archive_(parent ? parent->archive_ : nullptr), flight_(parent ? parent->flight_ : nullptr) {}

FileLoad FileLoad::child(fs::path name, std::optional<FoundFile> file) {
    return {manager_, resolver_, options_, std::move(name), std::move(file), this};
}

ResourceCache& FileLoad::cache() const {
    return archive_ ? archive_->cache : manager_.cache;
}

std::shared_ptr<IResource> FileLoad::fromFile(ResourceType type) {
    const ResourceCache::Key key{type.index, *file_, options_};
    if (auto shared = cache().find(key)) return shared;
    const FileLoad* root = this;
    while (root->parent_) root = root->parent_;
    const auto load = [&] {
        // Another load may have ended since the first look.
        if (auto shared = cache().find(key)) return shared;
        std::shared_ptr<IResource> resource = readFile(type);
        return cache().add(key, std::move(resource), {type, name_, root->file_, filesRead_});
    };
    const auto namer = std::exchange(flight_, std::make_shared<LoadsInFlight::Flight>(key, root->file_));
    return manager_.inFlight.share(flight_, namer.get(), load, [this] { checkpoint(); });
}

std::shared_ptr<IResource> FileLoad::readFile(ResourceType type) try {
    type_ = type.index;
    checkAncestors();
    std::shared_ptr<IResource> resource = fromData(type, readWatched(*file_));
    // A loader may have taken the cancellation for a file that it can do without.
    checkpoint();
    return resource;
} catch (...) {
    rethrowNaming(name_);
}

FileData FileLoad::readWatched(const FoundFile& file) {
    checkpoint();
    const std::int64_t version = file.source->version(file.path);
    if (!archive_ || !archive_->holds(file)) manager_.noteRead(file.path);
    const std::scoped_lock lock(mutex_);
    filesRead_.push_back({file, version});
    return file.read(limits());
}

void FileLoad::checkpoint(float share) const {
    if (parent_) return parent_->checkpoint();
    if (!progress_) return;
    if (progress_->isCancelled) fail(ErrorCode::Cancelled, "the load was cancelled");
    for (float known = progress_->share; known < share && !progress_->share.compare_exchange_weak(known, share);) {
    }
}

void FileLoad::checkAncestors() const {
    int depth = 0;
    for (const FileLoad* ancestor = parent_; ancestor; ancestor = ancestor->parent_) {
        if (ancestor->file_ == file_ && ancestor->type_ == type_)
            fail(ErrorCode::InvalidData, "the references that lead back to this file make a cycle");
        if (++depth > limits().nesting)
            fail(ErrorCode::LimitExceeded, "files name files more than ", limits().nesting, " deep (Limits::nesting)");
    }
}

std::shared_ptr<IResource> FileLoad::fromData(ResourceType type, const FileData& data) try {
    checkpoint(0.1f);
    checkLimit(data.bytes.size(), limits().fileBytes, "bytes", "fileBytes");
    std::shared_ptr<IResource> resource;
    try {
        resource = tryLoaders(type, data);
        if (!resource && type.index == typeid(Model)) resource = tryMeshLoaders(data);
    } catch (const Error& error) {
        if (data.bytes.empty()) fail(ErrorCode::InvalidData, "the file is empty; it may be incomplete");
        // A loader that tries any file with no extension does not know an archive.
        if (error.code() == ErrorCode::UnknownFormat && type.index == typeid(Model) && !name_.has_extension())
            if (auto model = tryArchiveLoaders(data)) return model;
        // A parser's complaint about a placeholder would hide the cause.
        if (explainPlaceholder(data.text(), type).empty()) throw;
    }
    if (!resource && type.index == typeid(Model) && explainPlaceholder(data.text(), type).empty())
        resource = tryArchiveLoaders(data);
    if (resource) return resource;
    fail(ErrorCode::UnknownFormat, "no loader reads this as ", describeType(type.index), ": ",
         manager_.loaders.empty() ? "the manager has none; call addBuiltinLoaders" : explainUnknown(data, type));
} catch (...) {
    rethrowNaming(name_);
}

std::shared_ptr<IResource> FileLoad::tryLoaders(ResourceType type, const FileData& data) {
    const std::string extension = lowerExtension(name_);
    for (const auto& loader : manager_.loaders) {
        if (loader->resourceType() != type.index || !loader->canLoad(extension, data)) continue;
        std::shared_ptr<IResource> resource = loader->load(data, *this);
        if (!resource) continue;
        if (!type.includes(*resource))
            fail(ErrorCode::InvalidData, "the loader returned another type than its resourceType()");
        checkLimits(*resource, limits());
        return resource;
    }
    return nullptr;
}

/// A format that holds one mesh makes a model of one node.
std::shared_ptr<Model> FileLoad::tryMeshLoaders(const FileData& data) {
    std::shared_ptr<IResource> mesh = file_ ? cache().find({typeid(Mesh), *file_, options_}) : nullptr;
    if (!mesh) mesh = tryLoaders(ResourceType::of<Mesh>(), data);
    if (!mesh) return nullptr;
    ModelData model{.name = toText(name_.stem())};
    model.nodes.push_back({.name = model.name, .geometry = 0});
    model.geometries.push_back({model.name, {{.mesh = std::static_pointer_cast<Mesh>(mesh)}}});
    return finishModel(std::move(model), {}, {});
}

/// An archive gives the model in it, which may read all of the archive and, outside it, only the search paths.
std::shared_ptr<IResource> FileLoad::tryArchiveLoaders(const FileData& data) {
    const auto archive = std::static_pointer_cast<Archive>(tryLoaders(ResourceType::of<Archive>(), data));
    if (!archive) return nullptr;
    // Each level multiplies what a few bytes can expand to.
    if (archive_ && archive_->outer)
        fail(ErrorCode::LimitExceeded, "archives lie in archives more than two deep; unpack the outer one");

    OpenArchive open{.files = std::make_shared<ArchiveSource>(*archive), .outer = archive_};
    const ChosenModel chosen = chooseModel(*open.files, name_, options_.entry, manager_);
    const FileLocations inside{.sources = {open.files}, .searchPaths = {ArchiveSource::top}};
    const FoundFile file = inside.find(toPath(chosen.name));
    FileResolver searchPaths(manager_.locations, std::nullopt);
    FileResolver resolver(inside, file, archive_ ? &resolver_ : &searchPaths);

    LoadOptions options = options_;
    options.entry = chosen.innerEntry;
    FileLoad load(manager_, resolver, options, toPath(chosen.name), file, this);
    load.archive_ = &open;
    return load.readFile(ResourceType::of<Model>());
}

void FileLoad::warn(std::string_view message) {
    if (options_.strict) fail(ErrorCode::InvalidData, message, " (an error because the load is strict)");
    std::string line(message);
    for (const FileLoad* load = this; load; load = load->parent_) line.insert(0, toText(load->name_) + ": ");
    const std::scoped_lock lock(mutex_);
    if (warned_.emplace(message).second) manager_.warn(line);
}

FoundFile FileLoad::resolve(const FileReference& reference) {
    if (!reference.from.empty() && reference.from != name_) return resolver_.find(reference, reference.from);
    return resolver_.find(reference, file_ ? std::optional(file_->path) : std::nullopt);
}

fs::path FileLoad::find(const FileReference& reference) {
    return resolve(reference).path;
}

FileData FileLoad::read(const FileReference& reference) {
    return readWatched(resolve(reference));
}

std::shared_ptr<IResource> FileLoad::loadResource(ResourceType type, const FileReference& reference) {
    if (auto named = manager_.cache.findNamed(type.index, reference.name)) return named;
    const FoundFile file = resolve({reference.name, reference.from, reference.isImage || type.index == typeid(Image)});
    return child(nameFor(file, reference), file).fromFile(type);
}

std::vector<std::shared_ptr<Image>> FileLoad::loadImages(std::span<const ImageRequest> requests) {
    struct Job {
        fs::path name;
        std::optional<FoundFile> file;
        std::optional<FileData> embedded;
        std::shared_ptr<IResource> image;
        std::optional<Error> failure;
    };
    std::vector<Job> jobs;
    std::vector<std::size_t> jobOfRequest;
    // A file, or a range of bytes, is decoded once however many requests lead to it.
    std::map<std::tuple<const void*, std::size_t, fs::path>, std::size_t> known;
    for (const auto& [reference, embedded] : requests) {
        Job job{.embedded = embedded};
        std::size_t index = jobs.size();
        if (embedded) {
            job.name = toPath(reference.name.empty() ? "embedded image" : reference.name);
            index = known.try_emplace({embedded->bytes.data(), embedded->bytes.size(), {}}, index).first->second;
        } else if (job.image = manager_.cache.findNamed(typeid(Image), reference.name); !job.image) {
            try {
                job.file = resolve({reference.name, reference.from, true});
                job.name = nameFor(*job.file, reference);
                index = known.try_emplace({job.file->source, 0, job.file->path}, index).first->second;
            } catch (const Error& error) {
                job.failure = error;
            }
        }
        if (index == jobs.size()) jobs.push_back(std::move(job));
        jobOfRequest.push_back(index);
    }

    parallelFor(jobs.size(), [&](std::size_t i) {
        checkpoint(0.3f + 0.5f * static_cast<float>(i) / static_cast<float>(jobs.size()));
        Job& job = jobs[i];
        if (job.image || job.failure) return;
        try {
            job.image = job.embedded ? child(job.name, {}).fromData(ResourceType::of<Image>(), *job.embedded)
                                     : fromImageFile(job.name, *job.file);
        } catch (const Error& error) {
            job.failure = error;
            return;
        }
        countImage(static_cast<const Image&>(*job.image));
    });

    checkpoint();
    std::vector<std::shared_ptr<Image>> images;
    for (const std::size_t index : jobOfRequest) {
        const Job& job = jobs[index];
        if (job.failure && options_.strict) throw Error(*job.failure);
        if (job.failure) warn(concat("a texture is left out: ", job.failure->what()));
        images.push_back(std::static_pointer_cast<Image>(job.image));
    }
    return images;
}

/// Where an image shipped both as the artist's .psd, which no loader reads, and as a .png, this gives the latter.
std::shared_ptr<IResource> FileLoad::fromImageFile(const fs::path& name, const FoundFile& file) try {
    return child(name, file).fromFile(ResourceType::of<Image>());
} catch (const Error& error) {
    if (error.code() != ErrorCode::UnknownFormat && error.code() != ErrorCode::Unsupported) throw;
    const std::optional<FoundFile> converted = resolver_.findConverted(file);
    if (!converted) throw;
    return child(converted->path, converted).fromFile(ResourceType::of<Image>());
}

/// Adds an image to the total of the first file, so that naming many materials does not multiply the limit.
void FileLoad::countImage(const Image& image) {
    if (parent_) return parent_->countImage(image);
    const std::scoped_lock lock(mutex_);
    if (images_.insert(&image).second) imageBytes_ += image.format().totalBytes();
    checkLimit(imageBytes_, limits().decodedBytes, "bytes of images or more", "decodedBytes");
}

std::shared_ptr<Material> FileLoad::createMaterial(const MaterialDescription& description) {
    checkpoint();
    auto material = manager_.materialFactory->create(description);
    if (!material) fail(ErrorCode::InvalidData, "the material factory returned null for \"", description.name, '"');
    return material;
}

std::shared_ptr<Model> FileLoad::finishModel(ModelData data, const Convention& declared,
                                             std::optional<float> creaseDegrees) {
    checkpoint(0.85f);
    if (options_.metersPerUnit != 1 &&
        declared.metersPerUnit.value_or(options_.metersPerUnit) != options_.metersPerUnit)
        manager_.warn(concat(toText(name_), ": the file's own unit counts; to resize the model, scale its node"));
    if (!options_.lights) {
        data.lights.clear();
        for (ModelNode& node : data.nodes) node.light = {};
    }
    applyConvention(data, declared.metersPerUnit.value_or(options_.metersPerUnit),
                    declared.upAxis.value_or(options_.upAxis));
    completeMeshes(data, creaseDegrees.value_or(options_.creaseDegrees), creaseDegrees == 0.0f,
                   [&](const Mesh& mesh) { return cache().originOf(mesh) || manager_.cache.nameOf(mesh); });
    return std::make_shared<Model>(std::move(data));
}

} // namespace sheaf
