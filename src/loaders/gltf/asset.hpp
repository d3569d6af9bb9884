#pragma once

#include <sheaf/resource/load_context.hpp>

#include "loaders/common/expansion_budget.hpp"
#include "loaders/gltf/accessor.hpp"
#include "loaders/json/json_value.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace sheaf::gltf {

/// A glTF file being loaded: its JSON, and its binary data, which is read and decompressed when first needed.
/// Safe from several threads.
class Asset {
public:
    /// `binaryChunk` is that of a GLB file.
    Asset(const JsonValue& json, std::optional<FileData> binaryChunk, std::size_t fileBytes, LoadContext& loadContext);

    /// The bytes of the buffer view whose index `reference` is.
    [[nodiscard]] FileData view(const JsonValue& reference);
    /// The accessor whose index `reference` is, checked against its data.
    [[nodiscard]] Accessor accessor(const JsonValue& reference);
    /// The same without its data, for when that comes from elsewhere.
    [[nodiscard]] Accessor describeAccessor(const JsonValue& reference) const;

    /// The elements of the accessor whose index `reference` is.
    template <class T>
    [[nodiscard]] std::vector<T> read(const JsonValue& reference) {
        return accessor(reference).read<T>(budget);
    }

    const JsonValue root;
    LoadContext& context;
    ExpansionBudget budget;

private:
    /// A buffer or a buffer view, and its bytes once they are known.
    struct Lazy {
        JsonValue json;
        std::optional<FileData> data;
    };

    const FileData& buffer(std::uint32_t index);
    /// The part of a buffer that the `buffer`, `byteOffset` and `byteLength` of `range` give.
    FileData slice(const JsonValue& range);
    /// The elements at the `bufferView` and `byteOffset` of `place`.
    Elements locate(const JsonValue& place, Elements elements);

    std::optional<FileData> binaryChunk_;
    std::vector<JsonValue> accessors_;
    std::vector<Lazy> buffers_, views_;
    std::map<std::filesystem::path, FileData> files_;
    std::mutex mutex_;
};

} // namespace sheaf::gltf
