#include "batch/software/triangle_sieve.hpp"

#include "core/sizes.hpp"

#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

namespace sheaf {
namespace {

constexpr std::size_t blockSize = 64, lanes = 8;
/// In pixels. The driver rounds corners to 1/256, and the rest is for rounding here.
constexpr float cornerRounding = 1.f / 320;
/// In pixels. The driver drops larger triangles as fast, and fills them on every core.
constexpr float largestExtent = 32;
/// Beyond this, the depths would take more memory than they are worth.
constexpr std::size_t mostCells = 8 << 20;
constexpr float belowAllDepths = -2;

// By value, unlike `std::min`, or the compiler may take them for branches.
float lesser(float a, float b) {
    return a < b ? a : b;
}

float greater(float a, float b) {
    return a > b ? a : b;
}

float least(float a, float b, float c) {
    return lesser(a, lesser(b, c));
}

float most(float a, float b, float c) {
    return greater(a, greater(b, c));
}

/// The last grid point up to `coordinate`, or 0 if there is none. NaN gives 0 too.
int pointBefore(float coordinate, float size) {
    return static_cast<int>(lesser(greater(coordinate, 0), size));
}

} // namespace

struct TriangleSieve::Projection {
    glm::mat4 toGrid;
    glm::vec2 gridSize;
    float largestExtent;
    /// 1 or -1 for the winding that is drawn, or 0 for both.
    float winding;
    /// The driver may place a corner this far away, in X and Y and in depth: a constant, and a factor of 1 / w.
    glm::vec2 placeError, depthError;
};

/// Triangles in parallel arrays, so that the compiler works on `lanes` of them at once.
struct TriangleSieve::Block {
    /// `Rasterise` leaves it to the samples.
    enum Verdict : int { Drop = 0, Rasterise = 1, Keep = 3 };
    template <class T>
    using Array = std::array<T, blockSize>;

    /// The unused lanes of the last group are zeroed, so that `judge` can run over whole groups.
    void gather(const glm::vec3* positions, std::span<const std::uint32_t> indices) {
        count = indices.size() / 3;
        const auto put = [&](std::size_t i, int corner, const glm::vec3& position) {
            x[corner][i] = position.x;
            y[corner][i] = position.y;
            z[corner][i] = position.z;
        };
        for (int corner = 0; corner < 3; ++corner)
            for (Array<float>* axis : {&x[corner], &y[corner], &z[corner]})
                std::fill_n(&(*axis)[(count - 1) / lanes * lanes], lanes, 0.f);
        for (std::size_t i = 0; i < count; ++i)
            for (int corner = 0; corner < 3; ++corner) put(i, corner, positions[indices[3 * i + corner]]);
    }

    /// Projects the triangles, and gives each its verdict from its box and its area alone.
    void judge(const Projection& shared) {
        // A copy, which the compiler knows that the loop leaves alone.
        const Projection view = shared;
        const glm::mat4& m = view.toGrid;
        for (std::size_t i = 0; i < (count + lanes - 1) / lanes * lanes; ++i) {
            std::array<float, 3> across, up, depth, shrink;
            for (int c = 0; c < 3; ++c) {
                const auto row = [&](int r) {
                    return m[0][r] * x[c][i] + m[1][r] * y[c][i] + m[2][r] * z[c][i] + m[3][r];
                };
                shrink[c] = 1 / row(3);
                across[c] = row(0) * shrink[c];
                up[c] = row(1) * shrink[c];
                depth[c] = row(2) * shrink[c];
                x[c][i] = across[c];
                y[c][i] = up[c];
            }
            const float mostShrink = most(shrink[0], shrink[1], shrink[2]);
            const float error = slack[i] = view.placeError[0] + view.placeError[1] * mostShrink;
            const float depthError = view.depthError[0] + view.depthError[1] * mostShrink;
            nearest[i] = most(depth[0], depth[1], depth[2]) + depthError;
            farthest[i] = least(depth[0], depth[1], depth[2]) - depthError;

            const float left = least(across[0], across[1], across[2]) - error;
            const float right = most(across[0], across[1], across[2]) + error;
            const float bottom = least(up[0], up[1], up[2]) - error, top = most(up[0], up[1], up[2]) + error;
            firstX[i] = pointBefore(left, view.gridSize.x);
            endX[i] = pointBefore(right, view.gridSize.x);
            firstY[i] = pointBefore(bottom, view.gridSize.y);
            endY[i] = pointBefore(top, view.gridSize.y);
            area[i] = (across[1] - across[0]) * (up[2] - up[0]) - (up[1] - up[0]) * (across[2] - across[0]);
            const float areaError = 2 * error * (right - left + top - bottom);

            // As integers, since `&&` would branch.
            const int isBehind = mostShrink < 0;
            const int isClipped = int{!(least(shrink[0], shrink[1], shrink[2]) > 0)} | int{!(nearest[i] < 1)};
            const int hasSamples = int{firstX[i] < endX[i]} & int{firstY[i] < endY[i]};
            const int isInDoubt = int{!(greater(right - left, top - bottom) < view.largestExtent)} |
                                  int{!(std::abs(area[i]) > areaError)};
            const int facesEye = area[i] * view.winding >= 0;
            const int isKept = (isClipped & ~isBehind) | (hasSamples & isInDoubt & ~isClipped);
            const int mayShow = hasSamples & facesEye & ~isClipped;
            verdict[i] = isKept * Keep | mayShow * Rasterise;
        }
    }

    std::size_t count;
    /// By corner: first in the mesh, and then on the grid.
    std::array<Array<float>, 3> x, y, z;
    /// How far rounding may move a corner, the range of depths with the same allowance, and twice the signed area.
    Array<float> slack, nearest, farthest, area;
    /// The grid points within the triangle's box, counted from 0.
    Array<int> firstX, endX, firstY, endY;
    Array<int> verdict;
};

bool TriangleSieve::suits(const DrawPass& pass) {
    // With any of these, a triangle that is hidden may still count, or one in front may hide nothing.
    const bool isUnusual =
        pass.wireframe || pass.fragment || pass.blend || pass.writeDepth || pass.stencil != Stencil();
    return pass.cullsHidden && !isUnusual && pass.size.x > 0 && pass.size.y > 0 &&
           (pass.samples == 1 || pass.samples == 4);
}

void TriangleSieve::begin(const DrawPass& pass, const glm::mat4& viewProjection) {
    const bool isMultisampled = pass.samples == 4;
    cellShift_ = isMultisampled ? 2 : 1;
    pointsPerPixel_ = isMultisampled ? 4 : 1;
    // Where a cell's four samples lie in it: the standard pattern of multisampling, or the centres of four pixels.
    laneX_ = isMultisampled ? Float4{2, 4, 1, 3} : Float4{1, 2, 1, 2};
    laneY_ = isMultisampled ? Float4{1, 2, 3, 4} : Float4{1, 1, 2, 2};
    gridSize_ = glm::vec2(pass.size) * pointsPerPixel_;

    glm::mat4 fromClip(1);
    fromClip[0].x = gridSize_.x / 2;
    fromClip[1].y = gridSize_.y / 2;
    fromClip[3] = glm::vec4(gridSize_ / 2.f + 0.5f, 0, 1);
    toGrid_ = fromClip * viewProjection;

    const glm::u64vec2 cells = (glm::ivec2(gridSize_) >> cellShift_) + 1;
    const bool hides =
        pass.depthTest == DepthTest::GreaterOrEqual && pass.depthBias == glm::vec2(0) && cells.x * cells.y <= mostCells;
    rowLength_ = hides ? toSize(cells.x) : 0;
    depths_.assign(toSize(cells.x * (hides ? cells.y : 1)), Float4{} + belowAllDepths);
}

TriangleSieve::Projection TriangleSieve::projectionOf(const Subject& subject) const {
    const glm::mat3& basis = subject.basis;
    const float stretch =
        std::sqrt(glm::dot(basis[0], basis[0]) + glm::dot(basis[1], basis[1]) + glm::dot(basis[2], basis[2]));
    const float size = stretch * subject.reach + glm::length(subject.offset);
    // What floats lose of each coordinate of clip space, here and in the vertex shader.
    const glm::vec4 lost =
        ((glm::abs(toGrid_[0]) + glm::abs(toGrid_[1]) + glm::abs(toGrid_[2])) * size + glm::abs(toGrid_[3])) * 0x1p-22f;
    const float winding = subject.frontIsClockwise ? -1 : 1;
    return {toGrid_ * glm::mat4(glm::mat4x3(basis[0], basis[1], basis[2], subject.offset)),
            gridSize_,
            largestExtent * pointsPerPixel_,
            subject.cull == CullMode::Back ? winding : 0,
            {cornerRounding * pointsPerPixel_, std::max(lost.x + lost.w * gridSize_.x, lost.y + lost.w * gridSize_.y)},
            {0x1p-22f, lost.z + lost.w}};
}

bool TriangleSieve::rasterise(const Block& block, std::size_t i, bool isSolid) {
    // A lane for each edge, scaled to give how far inside it a point is, along an axis.
    const Float4 fromX{block.x[0][i], block.x[1][i], block.x[2][i], block.x[0][i]};
    const Float4 fromY{block.y[0][i], block.y[1][i], block.y[2][i], block.y[0][i]};
    Float4 perX = fromY - pick<1, 2, 0, 1>(fromY, fromY), perY = pick<1, 2, 0, 1>(fromX, fromX) - fromX;
    const Float4 scale = std::copysign(1.f, block.area[i]) / (abs4(perX) + abs4(perY));
    perX *= scale;
    perY *= scale;

    const int firstColumn = block.firstX[i] >> cellShift_, lastColumn = (block.endX[i] - 1) >> cellShift_;
    const int firstRow = block.firstY[i] >> cellShift_, lastRow = (block.endY[i] - 1) >> cellShift_;
    const Float4 atCorner = perX * (static_cast<float>(firstColumn << cellShift_) - fromX) +
                            perY * (static_cast<float>(firstRow << cellShift_) - fromY);
    const auto step = static_cast<float>(1 << cellShift_);
    const float slack = block.slack[i], nearest = block.nearest[i];
    const Float4 farthest = Float4{} + (isSolid && rowLength_ > 0 ? block.farthest[i] : belowAllDepths);
    const auto inFirstCell = [&](int edge) { return atCorner[edge] + perX[edge] * laneX_ + perY[edge] * laneY_; };
    Basis4 rowStart{inFirstCell(0), inFirstCell(1), inFirstCell(2)};
    const auto advance = [](Basis4& edges, const Float4& by) {
        edges = {edges.x + by[0], edges.y + by[1], edges.z + by[2]};
    };
    perX *= step;
    perY *= step;

    // With no masks: a lane is positive where a test passes.
    Float4 shows = Float4{} - 1.f;
    Float4* row = &depths_[firstRow * rowLength_ + firstColumn];
    const std::size_t rowLength = rowLength_;
    for (int rows = lastRow + 1 - firstRow; rows > 0; --rows, row += rowLength, advance(rowStart, perY)) {
        Basis4 edges = rowStart;
        for (Float4& depth : std::span(row, lastColumn + 1 - firstColumn)) {
            const Float4 inside = min4(edges.x, min4(edges.y, edges.z));
            shows = max4(shows, min4(inside + slack, nearest - depth));
            // Outside the triangle, the second term is far below any depth.
            depth = max4(depth, min4(farthest, (inside - slack) * 1e20f + belowAllDepths));
            advance(edges, perX);
        }
    }
    return least4(-shows) <= 0;
}

void TriangleSieve::sift(const Subject& subject, std::span<const std::uint32_t> indices,
                         std::vector<std::uint32_t>& kept) {
    hotLoop([&] {
        const Projection projection = projectionOf(subject);
        Block block;
        while (!indices.empty()) {
            const std::span<const std::uint32_t> some = indices.first(std::min(indices.size(), 3 * blockSize));
            indices = indices.subspan(some.size());
            block.gather(subject.positions, some);
            block.judge(projection);

            // Both loops write every triangle and count only some, which no branch could predict.
            Block::Array<std::uint32_t> candidates;
            std::size_t count = 0;
            for (std::uint32_t i = 0; i < block.count; ++i) {
                candidates[count] = i;
                count += block.verdict[i] != Block::Drop;
            }
            for (const std::uint32_t i : std::span(candidates).first(count))
                for (const int y : {block.firstY[i], block.endY[i]})
                    prefetch(&depths_[(y >> cellShift_) * rowLength_ + (block.firstX[i] >> cellShift_)]);
            std::array<std::uint32_t, 3 * blockSize> showing;
            std::uint32_t* end = showing.data();
            for (const std::uint32_t i : std::span(candidates).first(count)) {
                for (std::uint32_t c = 0; c < 3; ++c) end[c] = some[3 * i + c] + subject.firstVertex;
                end += block.verdict[i] == Block::Keep || rasterise(block, i, subject.isSolid) ? 3 : 0;
            }
            kept.insert(kept.end(), showing.data(), end);
        }
    });
}

} // namespace sheaf
