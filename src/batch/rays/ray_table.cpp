#include "batch/rays/ray_table.hpp"

#include "core/text.hpp"

namespace sheaf::rays {
namespace {

/// Of a layer, in entries.
constexpr int layerSide = 1024;
constexpr std::size_t linesInRow = layerSide / nodeEntries;
/// 4 GB. Every device has this many layers, and a shader's stack has bits for no more.
constexpr std::size_t mostRows = 256 * layerSide;

} // namespace

RayTable::RayTable(IRenderer& renderer) : renderer_(renderer) {
    fit(none_, 1);
}

void RayTable::fit(Block& block, std::size_t count) {
    allocator_.fit(block.range, (count + nodeEntries - 1) / nodeEntries);
    if (allocator_.end() <= lines_.size()) return;
    const std::size_t rows = (allocator_.end() + linesInRow - 1) / linesInRow;
    if (rows > mostRows)
        fail(ErrorCode::LimitExceeded, "traced light needs more than 4 GB for this scene's distinct meshes, which is ",
             "about 35 million triangles; simplify them, or use the quality \"fast\"");
    lines_.resize(rows * linesInRow);
}

Entry* RayTable::edit(int first, std::size_t count) {
    const int end = std::min(first + static_cast<int>(count), static_cast<int>(edited_.size()) * layerSide);
    for (int row = first / layerSide; row * layerSide < end; ++row) {
        Edited& columns = edited_[row];
        columns.first = std::min(columns.first, std::max(first - row * layerSide, 0));
        columns.end = std::max(columns.end, std::min(end - row * layerSide, layerSide));
        editedRows_.add(row);
    }
    return reinterpret_cast<Entry*>(lines_.data()) + first;
}

bool RayTable::isWasteful() const {
    const bool isLarge = lines_.size() > linesInRow * layerSide;
    return isLarge && (allocator_.isSparse() || allocator_.end() < lines_.size() / 4);
}

void RayTable::send(int firstRow, int rows, Edited columns) {
    const int width = columns.end - columns.first;
    const std::span texels(entries() + firstRow * layerSide + columns.first, static_cast<std::size_t>(width) * rows);
    renderer_.updateTexture({.texture = texture_, .layer = firstRow / layerSide},
                            {columns.first, firstRow % layerSide, width, rows}, std::as_bytes(texels));
}

SampledTexture RayTable::upload() {
    const int rows = static_cast<int>(lines_.size() / linesInRow);
    if (rows > static_cast<int>(edited_.size())) {
        // With room to grow, since a new texture has to be sent whole.
        const int wanted = std::min(rows + rows / 4, static_cast<int>(mostRows));
        const int height = std::min(wanted, layerSide), layers = (wanted + layerSide - 1) / layerSide;
        texture_ = {};
        edited_.clear();
        editedRows_ = {};
        texture_ = renderer_.createTexture({layerSide, height, TextureFormat::Rgba32UInt, TextureKind::Array, layers});
        edited_.resize(static_cast<std::size_t>(height) * layers);
        for (int row = 0; row < rows; row += layerSide) send(row, std::min(rows - row, layerSide), {0, layerSide});
    }
    editedRows_.takeAll([&](std::uint32_t row) { send(static_cast<int>(row), 1, std::exchange(edited_[row], {})); });
    constexpr Sampler unfiltered{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::None};
    return {texture_, renderer_.sampler({unfiltered})};
}

} // namespace sheaf::rays
