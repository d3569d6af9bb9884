#include "loaders/three_mf/atlas.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/core/parallel.hpp>

#include <glm/gtc/bitfield.hpp>

#include <bit>
#include <numeric>
#include <utility>

namespace sheaf::three_mf {
namespace {

constexpr std::uint32_t smallestCell = 4, largestCell = 2048;

/// A triangle's square. The triangle is its top left half, within a margin that keeps filtering from reaching the next.
struct Cell {
    std::uint32_t side = smallestCell;
    glm::u32vec2 corner{0};

    [[nodiscard]] float margin() const { return std::max(1.0f, static_cast<float>(side) / 32); }
    [[nodiscard]] float innerSide() const { return static_cast<float>(side) - 2 * margin(); }
};

std::uint64_t areaOf(const std::vector<Cell>& cells) {
    std::uint64_t area = 0;
    for (const Cell& cell : cells) area += cell.side * cell.side;
    return area;
}

/// Each as fine as its textures, or all coarser by the same factor until they fit.
std::vector<Cell> sizeCells(std::span<const CornerProperties> triangles, std::uint64_t mostTexels) {
    std::vector<Cell> cells;
    for (const CornerProperties& triangle : triangles) {
        // The longest side mostly becomes the square's diagonal.
        const float texels = std::min<float>(largestCell, 0.7f * LayerStack(triangle, {}).texelsAcross());
        cells.push_back({std::max(std::bit_ceil(static_cast<std::uint32_t>(texels)), smallestCell)});
    }
    for (std::uint32_t largest = largestCell; largest > smallestCell && areaOf(cells) > mostTexels; largest /= 2)
        for (Cell& cell : cells) cell.side = std::max(cell.side / 2, smallestCell);
    return cells;
}

/// Squares whose sides are powers of two leave no gap along the Z curve, if the largest come first. Returns the size
/// that holds them all.
glm::u32vec2 placeCells(std::vector<Cell>& cells) {
    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(largestCell - cells[i].side, i); });
    std::uint64_t along = 0;
    glm::u32vec2 size(0);
    for (const std::size_t i : order) {
        Cell& cell = cells[i];
        cell.corner = glm::bitfieldDeinterleave(glm::uint64{along});
        along += cell.side * cell.side;
        size = glm::max(size, cell.corner + cell.side);
    }
    return size;
}

/// The margin is filled as if the triangle went on. The unused half mirrors it, so that mipmaps keep its colours.
void fillCell(const Cell& cell, const LayerStack& layers, const ImageFormat& format, std::span<std::byte> pixels) {
    const auto pixelAt = [&](std::uint32_t x, std::uint32_t y) {
        return &pixels[(cell.corner.y + y) * format.rowBytes() + (cell.corner.x + x) * format.pixelBytes()];
    };
    for (std::uint32_t y = 0; y < cell.side; ++y) {
        for (std::uint32_t x = 0; x < cell.side; ++x) {
            std::byte* pixel = pixelAt(x, y);
            if (x + y > cell.side + 1) {
                std::copy_n(pixelAt(cell.side - 1 - y, cell.side - 1 - x), format.channels, pixel);
                continue;
            }
            const glm::vec2 place = (glm::vec2(x, y) + 0.5f - cell.margin()) / cell.innerSide();
            const glm::vec4 color = layers.colorAt({1 - place.x - place.y, place.x, place.y});
            for (int channel = 0; channel < format.channels; ++channel) {
                const float stored = channel < 3 ? linearToSrgb(color[channel]) : color.a;
                pixel[channel] = static_cast<std::byte>(std::lround(stored * 255));
            }
        }
    }
}

} // namespace

Atlas bakeLayers(std::span<const CornerProperties> triangles, const glm::vec4& beneath, ExpansionBudget& budget,
                 const LoadContext& context) {
    const Limits& limits = context.limits();
    std::vector<Cell> cells = sizeCells(triangles, std::min<std::uint64_t>(4096 * 2048, limits.decodedBytes / 64));
    const glm::u32vec2 size = placeCells(cells);
    if (std::uint64_t{size.x} * size.y > limits.imagePixels || std::cmp_greater(size.x, limits.imageSide))
        fail(ErrorCode::LimitExceeded, "blending the layers of ", triangles.size(), " triangles takes an image of ",
             size.x, 'x', size.y, ", which is past Limits::imagePixels or imageSide");

    Atlas atlas;
    atlas.isOpaque = std::ranges::all_of(triangles, [](const CornerProperties& triangle) {
        const Appearance appearance = appearanceOf(triangle);
        return !appearance.materials || appearance.materials->colors[appearance.material].a == 1;
    });
    const ImageFormat format{static_cast<int>(size.x), static_cast<int>(size.y), atlas.isOpaque ? 3 : 4};
    budget.spend(format.totalBytes(), 1);
    std::vector<std::byte> pixels(format.totalBytes());
    parallelFor(cells.size(), [&](std::size_t i) {
        context.stopIfCancelled();
        fillCell(cells[i], LayerStack(triangles[i], beneath), format, pixels);
    });
    atlas.texture.image = std::make_shared<Image>(format, std::move(pixels));
    atlas.texture.sampler.wrapU = atlas.texture.sampler.wrapV = Wrap::Clamp;

    for (const Cell& cell : cells) {
        const auto uvAt = [&](float across, float down) {
            const glm::vec2 texel = glm::vec2(cell.corner) + cell.margin() + glm::vec2(across, down) * cell.innerSide();
            return glm::vec2(texel.x / static_cast<float>(size.x), 1 - texel.y / static_cast<float>(size.y));
        };
        atlas.uvs.push_back({uvAt(0, 0), uvAt(1, 0), uvAt(0, 1)});
    }
    return atlas;
}

} // namespace sheaf::three_mf
