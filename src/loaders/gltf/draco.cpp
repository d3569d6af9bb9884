#include "loaders/gltf/compression.hpp"

#include <draco/compression/decode.h>

#include <cstring>

namespace sheaf::gltf {
namespace {

ComponentType componentType(draco::DataType type, const JsonValue& attribute) {
    switch (type) {
    case draco::DT_INT8: return ComponentType::Int8;
    case draco::DT_UINT8: return ComponentType::UInt8;
    case draco::DT_INT16: return ComponentType::Int16;
    case draco::DT_UINT16: return ComponentType::UInt16;
    case draco::DT_INT32: return ComponentType::Int32;
    case draco::DT_UINT32: return ComponentType::UInt32;
    case draco::DT_FLOAT32: return ComponentType::Float;
    default: attribute.reject("has a component type that glTF does not");
    }
}

/// One element for each point, where Draco stores each distinct value once.
Elements spread(const draco::PointCloud& cloud, const JsonValue& id, ExpansionBudget& budget) {
    const draco::PointAttribute* attribute = cloud.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (!attribute || attribute->num_components() == 0) id.reject("names no attribute of the compressed data");
    Elements elements{.count = cloud.num_points(),
                      .width = static_cast<std::size_t>(attribute->num_components()),
                      .type = componentType(attribute->data_type(), id)};
    elements.stride = elements.size();
    const std::size_t mapped = attribute->is_mapping_identity() ? attribute->size() : attribute->indices_map_size();
    if (mapped < elements.count) id.reject("has too few values");
    budget.spend(elements.count, elements.stride);
    std::vector<std::byte> bytes(elements.count * elements.stride);
    for (std::uint32_t point = 0; point < elements.count; ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) id.reject("has too few values");
        std::memcpy(&bytes[point * elements.stride], attribute->GetAddress(value), elements.stride);
    }
    elements.data = FileData::from(std::move(bytes));
    return elements;
}

} // namespace

DracoPrimitive decodeDraco(Asset& asset, const JsonValue& primitive, const JsonValue& extension) {
    const FileData compressed = asset.view(extension["bufferView"]);
    // Regular meshes shrink far more than the budget's ratio allows for.
    asset.budget.credit(compressed.bytes.size() * 16);
    DracoPrimitive result;
    for (const auto& [name, id] : extension["attributes"].members())
        if (const JsonValue reference = primitive["attributes"][name])
            result.attributes[name] = asset.describeAccessor(reference);

    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(compressed.bytes.data()), compressed.bytes.size());
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) extension.reject("has damaged data: ", decoded.status().error_msg_string());
    const draco::PointCloud& cloud = *decoded.value();

    for (auto& [name, accessor] : result.attributes) {
        const bool normalized = accessor.dense.normalized;
        accessor.dense = spread(cloud, extension["attributes"][name], asset.budget);
        accessor.dense.normalized = normalized;
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
        asset.budget.spend(mesh->num_faces(), 3 * sizeof(std::uint32_t));
        result.indices.reserve(std::size_t{3} * mesh->num_faces());
        for (std::uint32_t face = 0; face < mesh->num_faces(); ++face)
            for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face)))
                result.indices.push_back(corner.value());
    }
    return result;
}

} // namespace sheaf::gltf
