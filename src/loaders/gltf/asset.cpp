#include "loaders/gltf/asset.hpp"

#include "core/sizes.hpp"

#include "core/percent_encoding.hpp"
#include "loaders/gltf/compression.hpp"
#include "loaders/gltf/uri.hpp"

namespace sheaf::gltf {
namespace {

ComponentType componentType(const JsonValue& json) {
    const std::uint64_t code = json.whole();
    if (code < 5120 || code > 5126) json.reject("is ", code, ", which is no component type");
    return static_cast<ComponentType>(code - 5120);
}

std::size_t componentCount(const JsonValue& json) {
    const std::string_view type = json.text();
    if (type == "SCALAR") return 1;
    if (type == "VEC2") return 2;
    if (type == "VEC3") return 3;
    if (type == "VEC4") return 4;
    if (type == "MAT4") return 16;
    json.reject("is \"", type, "\", which does not suit the use that is made of it");
}

} // namespace

Asset::Asset(const JsonValue& json, std::optional<FileData> binaryChunk, std::size_t fileBytes,
             LoadContext& loadContext)
    : root(json), context(loadContext), budget(context.limits(), fileBytes), binaryChunk_(std::move(binaryChunk)),
      accessors_(root["accessors"].items()) {
    for (const JsonValue& entry : root["buffers"].items()) buffers_.push_back({entry});
    for (const JsonValue& entry : root["bufferViews"].items()) views_.push_back({entry});
}

const FileData& Asset::buffer(std::uint32_t index) {
    auto& [json, data] = buffers_[index];
    if (data) return *data;
    const JsonValue uri = json["uri"];
    if (!uri) {
        if (index != 0 || !binaryChunk_) json.reject("has no uri, and is not the binary chunk of a GLB file");
        return data.emplace(*binaryChunk_);
    }
    data = decodeDataUri(uri);
    if (data) return *data;
    // Many buffers may name one file, which is then read, and counted as input, once.
    const FileReference reference{decodePercents(uri.text())};
    const auto [file, isNew] = files_.try_emplace(context.find(reference));
    if (isNew) {
        file->second = context.read(reference);
        budget.credit(file->second.bytes.size());
    }
    return data.emplace(file->second);
}

FileData Asset::slice(const JsonValue& range) {
    const std::uint32_t index = range["buffer"].index(buffers_.size());
    const std::uint64_t offset = range["byteOffset"].whole(0), length = range["byteLength"].whole();
    const FileData& whole = buffer(index);
    if (offset + length > whole.bytes.size()) {
        const std::string_view uri = buffers_[index].json["uri"].text("the binary chunk");
        range.reject("needs ", offset + length, " bytes but ", uri.starts_with("data:") ? "its data URI" : uri, " has ",
                     whole.bytes.size(), "; the download may be incomplete");
    }
    return {whole.bytes.subspan(toSize(offset), toSize(length)), whole.owner};
}

FileData Asset::view(const JsonValue& reference) {
    auto& [json, data] = views_[reference.index(views_.size())];
    const std::scoped_lock lock(mutex_);
    if (!data) {
        JsonValue meshopt = json.extension("KHR_meshopt_compression");
        if (!meshopt) meshopt = json.extension("EXT_meshopt_compression");
        data = meshopt ? decodeMeshopt(meshopt, slice(meshopt).bytes, budget) : slice(json);
    }
    return *data;
}

Elements Asset::locate(const JsonValue& place, Elements elements) {
    const JsonValue reference = place["bufferView"];
    elements.data = view(reference);
    const JsonValue stride = views_[reference.index(views_.size())].json["byteStride"];
    elements.stride = stride.whole(0) == 0 ? elements.size() : toSize(stride.whole());
    if (elements.stride < elements.size() || elements.stride > 4096)
        stride.reject("is ", elements.stride, ", which does not suit elements of ", elements.size(), " bytes");
    const std::uint64_t offset = place["byteOffset"].whole(0);
    const std::uint64_t count = elements.count;
    const std::uint64_t end = offset + (count == 0 ? 0 : (count - 1) * elements.stride + elements.size());
    if (end > elements.data.bytes.size())
        place.reject("needs ", end, " bytes but its buffer view has ", elements.data.bytes.size());
    elements.data.bytes = elements.data.bytes.subspan(toSize(offset));
    return elements;
}

Accessor Asset::describeAccessor(const JsonValue& reference) const {
    const JsonValue& json = accessors_[reference.index(accessors_.size())];
    const std::uint64_t count = json["count"].whole();
    if (count > context.limits().meshElements)
        fail(ErrorCode::LimitExceeded, json.path(), " has ", count, " elements, and Limits::meshElements is ",
             context.limits().meshElements);
    return {.reference = reference,
            .dense = {.count = toSize(count),
                      .width = componentCount(json["type"]),
                      .type = componentType(json["componentType"]),
                      .normalized = json["normalized"].flag(false)}};
}

Accessor Asset::accessor(const JsonValue& reference) {
    Accessor result = describeAccessor(reference);
    const JsonValue& json = accessors_[reference.index(accessors_.size())];
    if (const JsonValue sparse = json["sparse"]) {
        Elements values = result.dense;
        values.count = toSize(sparse["count"].whole());
        if (values.count > result.dense.count) sparse.reject("has more elements than its accessor");
        result.sparseValues = locate(sparse["values"], values);
        const JsonValue indices = sparse["indices"];
        result.sparseIndices =
            locate(indices, {.count = values.count, .type = componentType(indices["componentType"])});
    }
    if (json["bufferView"]) result.dense = locate(json, result.dense);
    return result;
}

} // namespace sheaf::gltf
