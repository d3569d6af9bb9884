#include "loaders/assimp/dxf_records.hpp"

#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/common/text_scanner.hpp"

#include <utility>

namespace sheaf {
namespace {

/// Nothing at the end of the text, or where no code stands.
std::optional<DxfGroup> nextGroup(TextScanner& scanner) {
    const std::optional<std::int64_t> code = scanner.skipToWord() ? scanner.tryDigits() : std::nullopt;
    if (!code || *code < -9 || *code > 9999) return std::nullopt;
    scanner.nextLine();
    const DxfGroup group{static_cast<int>(*code), scanner.restOfLine()};
    scanner.nextLine();
    return group;
}

class DrawingReader {
public:
    void add(DxfRecord record) {
        const std::string_view type = record.type;
        if (type == "VERTEX" && isInPolyline_) return list_->back().push_back(std::move(record));
        isInPolyline_ = list_ && type == "POLYLINE";

        if (type == "SECTION") list_ = record.text(2) == "ENTITIES" ? &drawing.entities : nullptr;
        if (type == "ENDSEC" || type == "ENDBLK") list_ = nullptr;
        if (type == "BLOCK") {
            DxfBlock& block = drawing.blocks[record.text(2)] = {record.point(0).value_or(glm::dvec3(0))};
            list_ = &block.entities;
        }
        if (list_ && (isInPolyline_ || type == "3DFACE" || type == "LINE" || type == "3DLINE" || type == "INSERT"))
            list_->emplace_back().push_back(std::move(record));
    }

    DxfDrawing drawing;

private:
    /// Where entities go now, if anywhere.
    std::vector<DxfEntity>* list_ = nullptr;
    bool isInPolyline_ = false;
};

} // namespace

std::string_view DxfRecord::text(int code) const {
    const auto found = std::ranges::find(groups, code, &DxfGroup::code);
    return found == groups.end() ? std::string_view() : found->value;
}

double DxfRecord::number(int code, double fallback) const {
    const std::string_view digits = text(code);
    return digits.empty() ? fallback : TextScanner(digits).tryNumber().value_or(fallback);
}

std::optional<glm::dvec3> DxfRecord::point(int index) const {
    if (text(10 + index).empty()) return std::nullopt;
    return glm::dvec3(number(10 + index, 0), number(20 + index, 0), number(30 + index, 0));
}

bool hasInsertionsOrFarPoints(std::string_view dxf) {
    // The header has the limits of the paper, and the like.
    TextScanner scanner(dxf);
    bool isPastHeader = false;
    while (const auto group = nextGroup(scanner)) {
        if (group->code == 2 && (group->value == "BLOCKS" || group->value == "ENTITIES")) isPastHeader = true;
        if (group->code == 0 && group->value == "INSERT") return true;
        if (!isPastHeader || group->code < 10 || group->code > 33) continue;
        if (isFarOut(glm::dvec3(TextScanner(group->value).tryNumber().value_or(0)))) return true;
    }
    return false;
}

DxfDrawing readDxfDrawing(std::string_view dxf) {
    DrawingReader reader;
    DxfRecord record;
    TextScanner scanner(dxf);
    while (const auto group = nextGroup(scanner)) {
        if (group->code == 0)
            reader.add(std::exchange(record, {group->value}));
        else
            record.groups.push_back(*group);
        if (record.type == "EOF") return std::move(reader.drawing);
    }
    // Better that Assimp reads all of an odd file than we a part.
    if (!scanner.atEnd()) return {};
    reader.add(std::move(record));
    return std::move(reader.drawing);
}

} // namespace sheaf
