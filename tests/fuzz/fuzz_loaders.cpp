// One libFuzzer harness for every parser of Sheaf's own; `--format=NAME` chooses which. See docs/developing.md.
#include <sheaf/core/error.hpp>
#include <sheaf/resource/resource_manager.hpp>
#include <sheaf/resource/text.hpp>

#include "loaders/assimp/damage.hpp"
#include "loaders/assimp/repairs.hpp"
#include "loaders/fbx/fbx_loader.hpp"
#include "loaders/font/font_loader.hpp"
#include "loaders/gltf/gltf_loader.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/material/material_loader.hpp"
#include "loaders/mesh/mesh_loader.hpp"
#include "loaders/model/model_loader.hpp"
#include "loaders/obj/obj_loader.hpp"
#include "loaders/opengex/opengex_loader.hpp"
#include "loaders/ply/ply_loader.hpp"
#include "loaders/shader/shader_loader.hpp"
#include "loaders/stl/stl_loader.hpp"
#include "loaders/three_mf/three_mf_loader.hpp"
#include "loaders/zip/zip_loader.hpp"
#include "resource/blocks/block_encoding.hpp"
#include "zipped_input.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);
// NOLINTEND(readability-identifier-naming)

namespace {

using namespace sheaf;
namespace fs = std::filesystem;

/// The files of one input: the main one, then one more after each line of the form `--- NAME`.
class InputFiles final : public IFileSource {
public:
    static inline const fs::path folder = "/sheaf-fuzz";

    InputFiles(std::string_view input, std::string_view name) {
        constexpr std::string_view separator = "\n--- ";
        for (;;) {
            const std::size_t end = input.find(separator);
            // Each is a copy, so that a read past its end is caught.
            const auto bytes = std::as_bytes(std::span(input).first(std::min(end, input.size())));
            files_.try_emplace(folder / name, FileData::from({bytes.begin(), bytes.end()}));
            if (end == std::string_view::npos) return;
            input.remove_prefix(end + separator.size());
            name = input.substr(0, input.find('\n'));
            input.remove_prefix(std::min(name.size() + 1, input.size()));
        }
    }

    [[nodiscard]] std::optional<fs::path> canonical(const fs::path& path) const override {
        const fs::path normal = path.lexically_normal();
        if (normal == folder / "") return folder;
        return normal == folder || files_.contains(normal) ? std::optional(normal) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::uint64_t> fileSize(const fs::path& path) const override {
        return files_.contains(path) ? std::optional(files_.at(path).bytes.size()) : std::nullopt;
    }
    [[nodiscard]] std::vector<fs::path> list(const fs::path& path) const override {
        std::vector<fs::path> names;
        for (const auto& [file, data] : files_)
            if (file.parent_path() == path) names.push_back(file.filename());
        return names;
    }
    [[nodiscard]] FileData read(const fs::path& path) const override { return files_.at(path); }

private:
    std::map<fs::path, FileData> files_;
};

/// Stands in for the image codecs where a model names an image: every file is one pixel.
class AnyImage final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Image); }
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/, LoadContext& /*context*/) const override {
        return std::make_shared<Image>(ImageFormat{1, 1, 1}, std::vector<std::byte>(1));
    }
};

/// The manager turns any exception into an `Error`, which would hide a loader's `std::out_of_range`, for example.
class OnlyErrors final : public IResourceLoader {
public:
    explicit OnlyErrors(std::shared_ptr<const IResourceLoader> loader) : loader_(std::move(loader)) {}

    [[nodiscard]] std::type_index resourceType() const override { return loader_->resourceType(); }
    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return loader_->canLoad(extension, data);
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override try {
        return loader_->load(data, context);
    } catch (const Error&) {
        throw;
    } catch (const std::exception& stray) {
        std::fprintf(stderr, "not a sheaf::Error: %s\n", stray.what());
        std::abort();
    }

private:
    std::shared_ptr<const IResourceLoader> loader_;
};

/// What Sheaf reads of a file before Assimp gets it.
class AssimpScans final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        FileData file = data;
        const std::string extension = context.path().extension().string();
        refuseIfDamaged(extension, file, context.limits());
        static_cast<void>(repairFile(extension, file, context.limits()));
        return std::make_shared<Model>(ModelData{});
    }
};

/// One of the image decoders that Sheaf has written, for files with or without its signature.
class OneImageFormat final : public IResourceLoader {
public:
    explicit OneImageFormat(ImageDecoder* decode) : decode_(decode) {}

    [[nodiscard]] std::type_index resourceType() const override { return typeid(Image); }
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        return decode_(data, context);
    }

private:
    ImageDecoder* decode_;
};

/// Blocks are decoded and transcoded only when they are used, so this uses them in every way.
void loadAndUseImage(ResourceManager& resources, const fs::path& path) {
    resources.setLimits({.fileBytes = 1 << 20, .decodedBytes = 1 << 20, .imagePixels = 1 << 14});
    const auto image = resources.load<Image>(path, {.shrinkImagesTo = 1 << 11});
    static_cast<void>(image->pixel(image->width() - 1, image->height() - 1));
    const Blocks* stored = image->blocks();
    if (!stored) return;
    const std::multimap<BlockFormat, blocks::Transcoder> transcoders{
        {BlockFormat::Uastc, blocks::uastcToAstc},
        {BlockFormat::Uastc, blocks::uastcToBc7},
        {BlockFormat::Etc1s, blocks::etc1sToBc7},
        {BlockFormat::Etc1sAlpha, blocks::etc1sAlphaToBc7},
        {BlockFormat::Etc1sAlpha, blocks::etc1sAlphaToEtc2}};
    std::array<std::byte, 16> block{};
    for (const auto& [format, transcode] : transcoders)
        for (const std::span<const std::byte> level : stored->levels)
            for (std::size_t at = 0; format == stored->format && at < level.size(); at += stored->blockBytes())
                transcode(&level[at], stored->isOpaque, block.data());
}

/// Kerning is looked up only when text is set.
void loadAndUseFont(ResourceManager& resources, const fs::path& path) {
    static_cast<void>(measureText("AVOHA\u00C5\U0001F600", {.font = resources.load<Font>(path)}));
}

template <class T>
void load(ResourceManager& resources, const fs::path& path) {
    static_cast<void>(resources.load<T>(path));
}

struct Format {
    std::string_view name; ///< Also the main file's extension.
    void (*run)(ResourceManager&, const fs::path&);
    std::vector<std::shared_ptr<const IResourceLoader>> loaders;
    /// For a format that is a ZIP archive: what the input's first file is called in it.
    std::string_view firstEntry;
};

std::vector<Format> formats() {
    return {
        {"gltf", load<Model>, {makeGltfLoader()}},
        {"fbx", load<Model>, {makeFbxLoader()}},
        {"ogex", load<Model>, {makeOpenGexLoader()}},
        {"obj", load<Model>, {makeObjLoader()}},
        {"ply", load<Model>, {makePlyLoader()}},
        {"stl", load<Model>, {makeStlLoader()}},
        {"x", load<Model>, {std::make_shared<AssimpScans>()}},
        {"dds", loadAndUseImage, {std::make_shared<OneImageFormat>(decodeDds)}},
        {"ktx2", loadAndUseImage, {std::make_shared<OneImageFormat>(decodeKtx2)}},
        {"png", loadAndUseImage, {std::make_shared<OneImageFormat>(decodePng)}},
        {"ttf", loadAndUseFont, {makeFontLoader()}},
        {"dae", load<Model>, {std::make_shared<AssimpScans>()}},
        {"dxf", load<Model>, {std::make_shared<AssimpScans>()}},
        {"off", load<Model>, {std::make_shared<AssimpScans>()}},
        {"glsl", load<Shader>, {makeShaderLoader()}},
        {"effect", load<Effect>, {makeShaderLoader(), makeEffectLoader()}},
        {"mat", load<Material>, {makeShaderLoader(), makeEffectLoader(), makeMaterialLoader()}},
        {"mesh", load<Model>, {makeMeshLoader()}},
        {"model", load<Model>, {makeMaterialLoader(), makeMeshLoader(), makeModelLoader()}},
        {"3mf", load<Model>, {makeThreeMfLoader()}, "3D/3dmodel.model"},
        {"zip",
         load<Model>,
         {makeZipLoader(), makeObjLoader(), makeMaterialLoader(), makeModelLoader()},
         "read me.txt"},
    };
}

Format& chosen() {
    static Format format;
    return format;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const Format& format : formats())
        for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count)))
            if (argument == "--format=" + std::string(format.name)) chosen() = format;
    if (chosen().run) return 0;
    std::fputs("give --format= and one of:", stderr);
    for (const Format& format : formats()) std::fprintf(stderr, " %s", std::string(format.name).c_str());
    std::fputs("\n", stderr);
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string name = "main." + std::string(chosen().name);
    ResourceManager resources;
    std::string input(reinterpret_cast<const char*>(data), size);
    if (!chosen().firstEntry.empty()) input = fuzz::zipInput(input, chosen().firstEntry);
    resources.addFileSource(std::make_shared<InputFiles>(input, name));
    resources.addLoader(std::make_shared<AnyImage>());
    for (const auto& loader : chosen().loaders) resources.addLoader(std::make_shared<OnlyErrors>(loader));
    addBuiltinNames(resources);
    resources.setWarningHandler([](std::string_view) {});
    resources.setLimits({.fileBytes = 1 << 20, .decodedBytes = 4 << 20, .meshElements = 1 << 16, .nodes = 5000});
    try {
        chosen().run(resources, InputFiles::folder / name);
    } catch (const Error&) {
        return 0; // Refusing is right.
    }
    return 0;
}

/// Changing bytes mostly breaks a text format's syntax, so half of the mutations swap one number for another instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    constexpr std::string_view awkward[] = {
        "-1",    "0.5",   "255",        "256",        "65535",      "65536",
        "1e38",  "1e300", "1e-40",      "2147483647", "4294967295", "4294967296",
        "-1e38", "5121",  "1000000000", "5123",       "5126",       "9223372036854775807"};
    std::mt19937 random(seed);
    std::string text(reinterpret_cast<const char*>(data), size);
    const std::size_t start = text.find_first_of("0123456789", random() % (size + 1));
    if (start == std::string::npos || random() % 2 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    const std::string number = random() % 3 == 0 ? std::string(awkward[random() % std::size(awkward)])
                                                 : std::to_string(random() % (1 + random() % 20));
    text.replace(start, text.find_first_not_of("0123456789.", start) - start, number);
    return text.copy(reinterpret_cast<char*>(data), maxSize);
}

// NOLINTEND(readability-identifier-naming)
