#include "loaders/assimp/repairs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace sheaf {

Repairs repairFile(std::string_view extension, FileData& file, const Limits& limits) {
    if (extension == ".dae") return repairCollada(file, limits);
    if (extension == ".dxf") return repairDxf(file, limits);
    if (extension == ".off") return repairOff(file);
    if (extension == ".x") return repairX(file, limits);
    return {};
}

FileData fileWithText(std::string text) {
    const auto owner = std::make_shared<const std::string>(std::move(text));
    return {std::as_bytes(std::span(*owner)), owner};
}

void appendFloat(std::string& text, double number, char separator) {
    constexpr double largest = std::numeric_limits<float>::max();
    std::array<char, 32> digits{};
    const auto nearest = static_cast<float>(std::clamp(number, -largest, largest));
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), nearest).ptr);
    text += separator;
}

} // namespace sheaf
