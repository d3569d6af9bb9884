#pragma once

#include "loaders/common/text_scanner.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sheaf {

/// How a number is stored.
enum class PlyType { Int8, UInt8, Int16, UInt16, Int32, UInt32, Float32, Float64, Int64, UInt64 };

/// How many bytes a number takes in a binary file.
[[nodiscard]] constexpr std::size_t byteSize(PlyType type) {
    if (type <= PlyType::UInt16) return type <= PlyType::UInt8 ? 1 : 2;
    return type <= PlyType::Float32 ? 4 : 8;
}

/// A number, or a list of numbers, that every record of an element has.
struct PlyProperty {
    std::string_view name;
    PlyType type = PlyType::Float32;
    std::optional<PlyType> countType; ///< Set for a list.
};

/// A table, such as the vertices or the faces.
struct PlyElement {
    std::string_view name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

/// Its names point into the file's text.
struct PlyHeader {
    std::optional<std::endian> byteOrder; ///< Unset for text.
    std::vector<PlyElement> elements;
    std::vector<std::string_view> textureFiles;
};

/// Reads from the start of `file`, and leaves `scanner` at the first byte of the body.
[[nodiscard]] PlyHeader readPlyHeader(std::string_view file, TextScanner& scanner);

} // namespace sheaf
