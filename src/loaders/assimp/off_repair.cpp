#include "loaders/assimp/damage.hpp"
#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/assimp/repairs.hpp"

namespace sheaf {
namespace {

/// Assimp 6 never gets past a comment after the header.
std::string withoutComments(std::string_view text) {
    std::string kept;
    for (std::size_t mark = text.find('#'); mark != std::string_view::npos; mark = text.find('#')) {
        kept += text.substr(0, mark);
        text.remove_prefix(std::min(text.find_first_of("\r\n", mark), text.size()));
    }
    return kept += text;
}

/// The position at the start of the next line that is not blank.
std::optional<glm::dvec3> readOffPosition(TextScanner& scanner) {
    scanner.skipToWord();
    const auto x = scanner.tryNumber(), y = scanner.tryNumber(), z = scanner.tryNumber();
    return x && y && z ? std::optional(glm::dvec3(*x, *y, *z)) : std::nullopt;
}

} // namespace

Repairs repairOff(FileData& file) {
    if (file.text().find('#') != std::string_view::npos) file = fileWithText(withoutComments(file.text()));
    const std::string_view text = file.text();
    TextScanner scanner(text);
    const OffHeader header = readOffHeader(scanner);
    if (!header.hasPlainPositions) return {};

    const std::size_t start = scanner.offset();
    std::vector<glm::dvec3> positions;
    for (; static_cast<double>(positions.size()) < header.vertices; scanner.nextLine()) {
        const auto position = readOffPosition(scanner);
        if (!position) return {};
        positions.push_back(*position);
    }
    const glm::dvec3 origin = mapOrigin(positions);
    if (origin == glm::dvec3(0)) return {};

    std::string moved(text.substr(0, start));
    scanner.rewindTo(start);
    for (const glm::dvec3& position : positions) {
        readOffPosition(scanner);
        const std::size_t restOfLine = scanner.offset();
        scanner.nextLine();
        for (int axis = 0; axis < 3; ++axis) appendFloat(moved, position[axis] - origin[axis]);
        moved += text.substr(restOfLine, scanner.offset() - restOfLine);
    }
    moved += text.substr(scanner.offset());
    file = fileWithText(std::move(moved));
    return {.meshOrigins = {{"", origin}}};
}

} // namespace sheaf
