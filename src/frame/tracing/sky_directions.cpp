#include "frame/tracing/sky_directions.hpp"

#include "frame/tracing/trace_settings.hpp"

#include <sheaf/core/parallel.hpp>

#include <numeric>

namespace sheaf {
namespace {

constexpr int cellsAcrossAFace = 32, rowCount = rays::skyNormalsAcross * rays::skyNormalsAcross;

struct SkyCell {
    glm::vec3 direction;
    float light;
    std::uint32_t packed;
};

/// Face by face along a Z curve, so that cells which are near in the list are near in the sky.
std::vector<SkyCell> cellsOf(CubeMap cube) {
    while (cube.size() > cellsAcrossAFace) cube = cube.halved();
    const std::vector<CubeMap::Patch> patches = cube.patches();
    const auto size = static_cast<std::size_t>(cube.size());
    std::vector<SkyCell> cells;
    cells.reserve(patches.size());
    for (std::size_t order = 0; order < patches.size(); ++order) {
        std::size_t x = 0, y = 0;
        for (std::size_t bit = 0; (std::size_t{1} << bit) < size; ++bit) {
            x |= (order >> (2 * bit) & 1) << bit;
            y |= (order >> (2 * bit + 1) & 1) << bit;
        }
        const CubeMap::Patch& patch = patches[(order / (size * size) * size + y) * size + x];
        // A black sky still needs directions.
        const float light = (rays::Packing().luminanceOf(patch.radiance) + 1e-12f) * patch.solidAngle;
        cells.push_back({patch.direction, light, rays::Packing().packDirection(patch.direction)});
    }
    return cells;
}

void fillRow(std::span<const SkyCell> cells, const glm::vec3& normal, std::span<std::uint32_t> row) {
    const auto lightOf = [&](const SkyCell& cell) {
        return double{cell.light * std::max(glm::dot(cell.direction, normal), 0.f)};
    };
    const double total = std::transform_reduce(cells.begin(), cells.end(), 0.0, std::plus(), lightOf);
    const double entriesForEachLight = static_cast<double>(row.size()) / total;
    double sum = 0;
    std::size_t filled = 0;
    for (const SkyCell& cell : cells) {
        sum += lightOf(cell) * entriesForEachLight;
        while (filled < row.size() && static_cast<double>(filled) + 0.5 < sum) row[filled++] = cell.packed;
    }
}

} // namespace

void SkyDirections::follow(const EnvironmentMap& map, std::uint64_t revision) {
    if (std::exchange(revision_, revision) == revision) return;
    const std::vector<SkyCell> cells = cellsOf(map.levels.front());
    meanLuminance_ = 0;
    for (const SkyCell& cell : cells) meanLuminance_ += cell.light / (4 * rays::pi);

    entries_.resize(std::size_t{rowCount} * rays::skyDirectionsInRow);
    parallelFor(rowCount, [&](std::size_t row) {
        const glm::vec2 cell(row % rays::skyNormalsAcross, row / rays::skyNormalsAcross);
        const glm::vec3 normal = rays::Packing().directionOf(cell / float{rays::skyNormalsAcross - 1} * 2.f - 1.f);
        fillRow(cells, normal, std::span(entries_).subspan(row * rays::skyDirectionsInRow, rays::skyDirectionsInRow));
    });
}

SampledTexture SkyDirections::upload(IRenderer& renderer) {
    if (texture_.empty())
        texture_ = renderer.createTexture({rays::skyDirectionsInRow / 4, rowCount, TextureFormat::Rgba32UInt});
    if (std::exchange(uploadedRevision_, revision_) != revision_)
        renderer.updateTexture({texture_}, {}, std::as_bytes(std::span(entries_)));
    constexpr Sampler unfiltered{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::None};
    return {texture_, renderer.sampler({unfiltered})};
}

} // namespace sheaf
