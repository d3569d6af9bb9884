#pragma once

#include <sheaf/resource/file_source.hpp>

#include "core/large_array.hpp"
#include "loaders/common/expansion_budget.hpp"
#include "loaders/json/json_value.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace sheaf::gltf {

/// In the order of glTF's codes, which start at 5120.
enum class ComponentType { Int8, UInt8, Int16, UInt16, Int32, UInt32, Float };

/// Evenly spaced elements, known to lie within `data`. Where that is empty, they are all zero.
struct Elements {
    FileData data;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t width = 1; ///< Components in each.
    ComponentType type = ComponentType::Float;
    bool normalized = false;

    /// Of one element, in bytes.
    [[nodiscard]] std::size_t size() const {
        return type == ComponentType::Float ? width * 4 : width << static_cast<int>(type) / 2;
    }
};

/// An array in a file's own encoding: dense elements, some of which sparse ones may replace.
struct Accessor {
    JsonValue reference; ///< What named it, for errors.
    Elements dense, sparseIndices, sparseValues;

    /// Converts to `std::uint32_t`, `float`, or a GLM type of floats. Throws if the elements have another width.
    template <class T>
    [[nodiscard]] std::vector<T> read(ExpansionBudget& budget) const {
        using Component = std::conditional_t<std::is_integral_v<T>, T, float>;
        constexpr std::size_t componentSize = sizeof(Component), width = sizeof(T) / componentSize;
        if (dense.width != width) reference.reject("has ", dense.width, " components to an element, not ", width);
        budget.spend(dense.count, sizeof(T));
        std::vector<T> result;
        reserveLarge(result, dense.count);
        result.resize(dense.count);
        convert(reinterpret_cast<Component*>(result.data()));
        return result;
    }

    /// The components of all elements, one after another.
    [[nodiscard]] std::vector<float> readComponents(ExpansionBudget& budget) const;

private:
    void convert(float* out) const;
    void convert(std::uint32_t* out) const;
};

} // namespace sheaf::gltf
