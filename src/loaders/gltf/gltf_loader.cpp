#include "loaders/gltf/gltf_loader.hpp"

#include "core/sizes.hpp"
#include "loaders/build_options.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/gltf/animations.hpp"
#include "loaders/gltf/material_sources.hpp"
#include "loaders/gltf/scene.hpp"

#include <algorithm>
#include <cstring>

namespace sheaf {
namespace gltf {
namespace {

/// The two parts of a GLB file. A .gltf file is the first alone.
struct Chunks {
    FileData json;
    std::optional<FileData> binary;
};

bool isGlb(const FileData& data) {
    return data.bytes.size() >= 4 && std::memcmp(data.bytes.data(), "glTF", 4) == 0;
}

void requireBytes(const FileData& data, std::uint64_t needed) {
    if (needed > data.bytes.size())
        fail(ErrorCode::InvalidData, "the GLB file needs ", needed, " bytes but has ", data.bytes.size(),
             "; the download may be incomplete");
}

std::uint32_t wordAt(const FileData& data, std::uint64_t offset) {
    requireBytes(data, offset + sizeof(std::uint32_t));
    return readNumber<std::uint32_t>(&data.bytes[toSize(offset)]);
}

/// Nothing for a GLB file of version 1.
std::optional<Chunks> splitGlb(const FileData& data) {
    constexpr std::uint32_t jsonType = 0x4E4F534A, binaryType = 0x004E4942;
    const std::uint32_t version = wordAt(data, 4), length = wordAt(data, 8);
    if (version == 1) return std::nullopt;
    if (version != 2) fail(ErrorCode::Unsupported, "this is GLB version ", version, "; export version 2");
    requireBytes(data, length);
    if (wordAt(data, 16) != jsonType) fail(ErrorCode::InvalidData, "the GLB file does not start with a JSON chunk");
    Chunks chunks;
    for (std::uint64_t start = 20; start <= length && !chunks.binary;) {
        const std::uint32_t size = wordAt(data, start - 8);
        requireBytes(data, start + size);
        const FileData chunk{data.bytes.subspan(toSize(start), size), data.owner};
        if (start == 20) chunks.json = chunk;
        if (wordAt(data, start - 4) == binaryType) chunks.binary = chunk;
        start += std::uint64_t{size} + 8;
    }
    return chunks;
}

/// Version 1 has objects where version 2 has arrays, and need not give its version.
bool isVersion1(const JsonValue& root) {
    const JsonValue version = root["asset"]["version"];
    if (version.isText()) return version.text().starts_with('1') || version.text().starts_with('0');
    return root["meshes"].isObject() || root["nodes"].isObject();
}

bool isSupported(std::string_view extension) {
    constexpr std::string_view supported[] = {
        "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "KHR_lights_punctual",   "KHR_materials_variants",
        "KHR_mesh_quantization",      "KHR_node_visibility",     "KHR_texture_transform", "KHR_meshopt_compression",
        "KHR_animation_pointer",      "KHR_texture_basisu",
#if SHEAF_WITH_AVIF
        "EXT_texture_avif",
#endif
#if SHEAF_WITH_DRACO
        "KHR_draco_mesh_compression",
#endif
#if SHEAF_WITH_WEBP
        "EXT_texture_webp",
#endif
    };
    return std::ranges::find(supported, extension) != std::end(supported) || isMaterialExtension(extension);
}

void checkRequirements(const JsonValue& root) {
    const JsonValue asset = root["asset"];
    const std::string_view version = asset["version"].text(), minimum = asset["minVersion"].text("2.0");
    if (!version.starts_with('2') || minimum != "2.0")
        fail(ErrorCode::Unsupported, "the file needs glTF ", minimum != "2.0" ? minimum : version, "; export glTF 2.0");
    for (const JsonValue& required : root["extensionsRequired"].items()) {
        const std::string_view name = required.text();
        if (isSupported(name)) continue;
        const char* remedy = "export the model without it";
        if (name == "KHR_draco_mesh_compression") remedy = "build Sheaf with SHEAF_WITH_DRACO";
        if (name == "EXT_texture_webp") remedy = "build Sheaf with SHEAF_WITH_WEBP";
        if (name == "EXT_texture_avif") remedy = "build Sheaf with SHEAF_WITH_AVIF";
        fail(ErrorCode::Unsupported, "the file requires the extension ", name, ", which is not supported; ", remedy);
    }
}

class GltfLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".gltf" || extension == ".glb" || isGlb(data);
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const std::optional<Chunks> chunks = isGlb(data) ? splitGlb(data) : Chunks{data};
        if (!chunks) return nullptr;
        std::string_view text = chunks->json.text();
        // Some writers pad the JSON with zeros where spaces belong.
        text = text.substr(0, text.find_last_not_of('\0') + 1);
        const JsonDocument document(text, context.limits(), JsonDocument::Dialect::Gltf);
        const JsonValue& root = document.root();
        if (isVersion1(root)) return nullptr;
        checkRequirements(root);

        Asset asset(root, chunks->binary, data.bytes.size(), context);
        ModelData model;
        for (const char* key : {"generator", "copyright"})
            if (const JsonValue value = root["asset"][key]; value.isText()) model.metadata[key] = value.text();
        const ScenePlaces places = readScene(asset, model);
        readAnimations(asset, places, model);
        // glTF shades flat where there are no normals.
        return context.finishModel(std::move(model), {1.0, UpAxis::Y}, 0.0f);
    }
};

} // namespace
} // namespace gltf

std::shared_ptr<const IResourceLoader> makeGltfLoader() {
    return std::make_shared<gltf::GltfLoader>();
}

} // namespace sheaf
