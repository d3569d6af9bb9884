#include "frame/game_effects/ribbon_copy.hpp"

namespace sheaf {
namespace {

constexpr std::size_t entriesPerRibbonPoint = 4;

void writeRibbonPoint(std::span<glm::vec4> entries, const Ribbon::Entry& entry) {
    const RibbonPoint& point = entry.point;
    const glm::dvec3 cell = RibbonCopy::cellOf(point.position);
    entries[0] = {cell, entry.startsStrip ? -1 : entry.phase};
    entries[1] = {point.position - cell * RibbonCopy::cellSize, point.width};
    entries[2] = {point.normal, entry.time};
    entries[3] = point.color;
}

} // namespace

RibbonCopy::RibbonCopy(IRenderer& renderer, const Ribbon& ribbon) : table_(renderer) {
    // A table that grew would be sent again.
    table_.edit(0, ribbon.style().mostPoints * entriesPerRibbonPoint);
}

SampledTexture RibbonCopy::update(const Ribbon& ribbon) {
    const std::uint64_t firstNew = std::max(sentEnd_, ribbon.first());
    for (std::uint64_t number = firstNew; number < ribbon.end(); ++number) {
        const std::size_t slot = number % ribbon.style().mostPoints;
        // The table sends all that lies between its edits, which here would be the whole ring.
        if (slot == 0 && number != firstNew) table_.upload();
        writeRibbonPoint(table_.edit(slot * entriesPerRibbonPoint, entriesPerRibbonPoint), ribbon.entry(number));
    }
    sentEnd_ = ribbon.end();
    return table_.upload();
}

} // namespace sheaf
