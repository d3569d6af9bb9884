#include "loaders/gltf/accessor.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace sheaf::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

template <class In, class Out>
void convertFrom(const Elements& elements, Out* out) {
    const std::byte* in = elements.data.bytes.data();
    if (std::is_same_v<In, Out> && elements.stride == elements.size()) {
        std::memcpy(out, in, elements.count * elements.stride);
        return;
    }
    Out* const first = out;
    for (std::size_t i = 0; i < elements.count; ++i)
        for (std::size_t component = 0; component < elements.width; ++component) {
            In value;
            std::memcpy(&value, in + i * elements.stride + component * sizeof(In), sizeof(In));
            *out++ = static_cast<Out>(+value);
        }
    if constexpr (std::is_integral_v<In> && std::is_floating_point_v<Out>) {
        constexpr auto largest = static_cast<float>(std::numeric_limits<In>::max());
        if (elements.normalized)
            for (float& value : std::span(first, out)) value = std::max(value / largest, -1.0f);
    }
}

void convertElements(const Elements& elements, float* out, const JsonValue& /*reference*/) {
    switch (elements.type) {
    case ComponentType::Int8: return convertFrom<std::int8_t>(elements, out);
    case ComponentType::UInt8: return convertFrom<std::uint8_t>(elements, out);
    case ComponentType::Int16: return convertFrom<std::int16_t>(elements, out);
    case ComponentType::UInt16: return convertFrom<std::uint16_t>(elements, out);
    case ComponentType::Int32: return convertFrom<std::int32_t>(elements, out);
    case ComponentType::UInt32: return convertFrom<std::uint32_t>(elements, out);
    case ComponentType::Float: return convertFrom<float>(elements, out);
    }
}

/// Signed indices break the specification, but mean what unsigned ones do.
void convertElements(const Elements& elements, std::uint32_t* out, const JsonValue& reference) {
    if (elements.type == ComponentType::Float) reference.reject("has floats for indices");
    switch (elements.size()) {
    case 1: return convertFrom<std::uint8_t>(elements, out);
    case 2: return convertFrom<std::uint16_t>(elements, out);
    default: return convertFrom<std::uint32_t>(elements, out);
    }
}

template <class Out>
void convertAccessor(const Accessor& accessor, Out* out) {
    const auto& [reference, dense, sparseIndices, sparseValues] = accessor;
    if (dense.count > 0 && !dense.data.bytes.empty()) convertElements(dense, out, reference);
    if (sparseIndices.count == 0) return;
    std::vector<std::uint32_t> positions(sparseIndices.count);
    std::vector<Out> values(sparseValues.count * dense.width);
    convertElements(sparseIndices, positions.data(), reference);
    convertElements(sparseValues, values.data(), reference);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (positions[i] >= dense.count) reference.reject("has sparse element ", positions[i], " of ", dense.count);
        std::copy_n(&values[i * dense.width], dense.width, out + positions[i] * dense.width);
    }
}

} // namespace

std::vector<float> Accessor::readComponents(ExpansionBudget& budget) const {
    budget.spend(dense.count, dense.width * sizeof(float));
    std::vector<float> result(dense.count * dense.width);
    convert(result.data());
    return result;
}

void Accessor::convert(float* out) const {
    convertAccessor(*this, out);
}

void Accessor::convert(std::uint32_t* out) const {
    convertAccessor(*this, out);
}

} // namespace sheaf::gltf
