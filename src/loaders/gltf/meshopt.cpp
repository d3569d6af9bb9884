#include "loaders/gltf/compression.hpp"

#include "core/sizes.hpp"
#include "loaders/gltf/meshopt_attributes.hpp"

#include <meshoptimizer.h>

namespace sheaf::gltf {

FileData decodeMeshopt(const JsonValue& extension, std::span<const std::byte> compressed, ExpansionBudget& budget) {
    const std::size_t count = toSize(extension["count"].whole()), stride = toSize(extension["byteStride"].whole());
    const std::string_view mode = extension["mode"].text(), filterName = extension["filter"].text("NONE");

    // meshoptimizer asserts these conditions, so they are checked here.
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
    const bool indexSized = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && indexSized && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && indexSized) decode = meshopt_decodeIndexSequence;
    if (!decode) extension.reject("cannot have mode \"", mode, "\" with ", count, " elements of ", stride, " bytes");

    void (*filter)(void*, std::size_t, std::size_t) = nullptr;
    if (filterName == "OCTAHEDRAL" && (stride == 4 || stride == 8)) filter = meshopt_decodeFilterOct;
    if (filterName == "QUATERNION" && stride == 8) filter = meshopt_decodeFilterQuat;
    if (filterName == "EXPONENTIAL" && stride % 4 == 0) filter = meshopt_decodeFilterExp;
    if (filterName == "COLOR" && (stride == 4 || stride == 8)) filter = decodeMeshoptColors;
    if (!filter && filterName != "NONE")
        extension.reject("cannot have filter \"", filterName, "\" with elements of ", stride, " bytes");

    if (count == 0) return {};
    budget.spend(count, stride);
    std::vector<std::byte> bytes(toSize(std::uint64_t{count} * stride));
    const auto* stream = reinterpret_cast<const unsigned char*>(compressed.data());
    const bool isSound = mode == "ATTRIBUTES" && isMeshoptVersion1(compressed)
                             ? decodeMeshoptVersion1(compressed, stride, bytes)
                             : decode(bytes.data(), count, stride, stream, compressed.size()) == 0;
    if (!isSound) extension.reject("has damaged data");
    if (filter) filter(bytes.data(), count, stride);
    return FileData::from(std::move(bytes));
}

} // namespace sheaf::gltf
