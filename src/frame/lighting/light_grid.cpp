#include "frame/lighting/light_grid.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

constexpr glm::ivec3 fullCounts(32, 18, 16);
/// So few lights cost less to shade than to sort.
constexpr std::size_t fewLights = 2;
/// Of a cell and a light that reaches it. Their lists fill half of the largest table on the weakest device.
constexpr std::size_t usualMostPairs = 1'900'000;
constexpr std::size_t entriesPerPoint = 3, entriesPerShape = 2, entriesPerShadowView = 7;

/// In the camera's axes, with depth for Z.
glm::dvec3 inView(const Frustum& camera, const glm::dvec3& position) {
    return (position - camera.position) * glm::dmat3(camera.orientation) * glm::dvec3(1, 1, -1);
}

/// As `lampShapeAt` in sheaf/lighting/light_block.glsl reads it.
void writeShape(std::span<glm::vec4> entries, const PlacedLight& placed) {
    entries[0] = {0, 0, 0, placed.light.radius};
    entries[1] = glm::vec4(0);
    if (placed.light.type != LightType::Rectangle) return;
    // Without a length, a side would have no direction either.
    const glm::vec2 half = glm::max(placed.light.size / 2.f, 1e-9f);
    const glm::mat3 axes = Transform::lookingAt(glm::dvec3(0), placed.direction, placed.up).basis;
    entries[0] = {axes[0] * half.x, 0};
    entries[1] = {axes[1] * half.y, 1};
}

void writeShadowView(std::span<glm::vec4> entries, const ShadowAtlas::View& view, const glm::dvec3& camera) {
    Frustum relative = view.frustum;
    relative.position -= camera;
    glm::dmat4 toTile = relative.projection(true) * relative.viewMatrix();
    for (int column = 0; column < 4; ++column) {
        for (int axis = 0; axis < 2; ++axis) toTile[column][axis] = (toTile[column][axis] + toTile[column].w) / 2;
        entries[column] = toTile[column];
    }
    entries[4] = {view.tile.x, view.tile.y, view.tile.width, (relative.high.x - relative.low.x) / view.tile.width};
    const glm::dvec4 depth = relative.depthTerms();
    entries[5] = {view.tile.x, view.tile.y, depth.z / depth.y, depth.w / depth.y};
    entries[6] = view.glassCorners();
}

} // namespace

glm::vec4 coneTerms(const PlacedLight& placed) {
    if (placed.light.type != LightType::Spot) return {0, 0, 0, 1};
    const float outer = std::cos(glm::radians(placed.light.outerConeDegrees));
    const float scale = 1 / std::max(std::cos(glm::radians(placed.light.innerConeDegrees)) - outer, 1e-3f);
    return {-glm::normalize(placed.direction) * scale, -outer * scale};
}

SampledTexture LightGrid::build(const Frustum& camera, const LightList& list, const ShadowAtlas* atlas,
                                LightUniforms& uniforms) {
    const std::span<const LocalLight> lights = list.locals;
    chooseCells(camera, lights);
    const std::size_t entriesPerLight = entriesPerPoint + (list.has.sized ? entriesPerShape : 0);

    std::size_t next = std::size_t(counts_.x) * counts_.y * counts_.z;
    lightEntries_.clear();
    for (const LocalLight& light : lights) {
        const auto entries = table_.edit(next, entriesPerLight + entriesPerShadowView * light.shadowViewCount);
        // 0 is no shadow, and a negative entry means six views.
        float shadow = light.shadowViewCount == 0 ? 0 : static_cast<float>(next + entriesPerLight);
        if (light.shadowViewCount > 1) shadow = -shadow;
        if (!atlas) shadow = static_cast<float>(light.number);
        entries[0] = {light.placed.position - camera.position, 1 / (light.range * light.range)};
        entries[1] = {light.placed.light.color * light.placed.light.intensity, shadow};
        entries[2] = coneTerms(light.placed);
        if (list.has.sized) writeShape(entries.subspan(entriesPerPoint), light.placed);
        for (std::size_t i = 0; i < light.shadowViewCount; ++i)
            writeShadowView(entries.subspan(entriesPerLight + entriesPerShadowView * i),
                            atlas->view(light.firstShadowView + i), camera.position);
        lightEntries_.push_back(static_cast<float>(next));
        next += entries.size();
    }
    writeLists(next);

    uniforms.cellCounts = {counts_, 0};
    uniforms.cellDepthTerms = depthTerms_;
    return table_.upload();
}

// Lights that each reach most cells gain nothing from a fine grid, and its lists would outgrow any table.
void LightGrid::chooseCells(const Frustum& camera, std::span<const LocalLight> lights) {
    const std::size_t mostPairs = std::max(usualMostPairs, lights.size());
    for (counts_ = lights.size() <= fewLights ? glm::ivec3(1) : fullCounts;; counts_ = (counts_ + 1) / 2) {
        chooseSlices(camera, lights);
        patches_.clear();
        std::size_t pairs = 0;
        for (std::uint32_t i = 0; i < lights.size() && pairs <= mostPairs; ++i)
            pairs += addPatches(camera, lights[i], i);
        if (pairs <= mostPairs) return;
    }
}

// Slices grow in proportion to their depth, over just the depths that the lights reach.
void LightGrid::chooseSlices(const Frustum& camera, std::span<const LocalLight> lights) {
    double nearest = *camera.farPlane, farthest = 0;
    for (const LocalLight& light : lights) {
        const double depth = inView(camera, light.placed.position).z;
        nearest = std::min(nearest, depth - light.reach);
        farthest = std::max(farthest, depth + light.reach);
    }
    farthest = std::clamp(farthest, *camera.farPlane * 1e-9, *camera.farPlane);
    nearest = std::clamp(std::max(nearest, *camera.nearPlane), farthest / 200, farthest * 0.99);
    const double scale = counts_.z / std::log2(farthest / nearest);
    depthTerms_ = {scale, -scale * std::log2(nearest)};
}

std::size_t LightGrid::addPatches(const Frustum& camera, const LocalLight& light, std::uint32_t number) {
    std::size_t cells = 0;
    const glm::dvec3 center = inView(camera, light.placed.position);
    const auto sliceStart = [&](int slice) { return std::exp2((slice - depthTerms_.y) / depthTerms_.x); };
    const auto sliceAt = [&](double depth) {
        return static_cast<int>(
            std::clamp(std::log2(std::max(depth, 1e-30)) * depthTerms_.x + depthTerms_.y, 0.0, counts_.z - 1.0));
    };
    const int first = sliceAt(center.z - light.reach), last = sliceAt(center.z + light.reach);
    for (int slice = first; slice <= last; ++slice) {
        const double from = std::max(slice == first ? center.z - light.reach : sliceStart(slice), 1e-30);
        const double to = std::max(slice == last ? center.z + light.reach : sliceStart(slice + 1), from);
        const double gap = center.z - std::clamp(center.z, from, to);
        const double radius = std::sqrt(std::max(light.reach * light.reach - gap * gap, 0.0));
        glm::dvec2 low = glm::dvec2(center) - radius, high = glm::dvec2(center) + radius;
        if (camera.isPerspective) {
            low = glm::min(low / from, low / to);
            high = glm::max(high / from, high / to);
        }
        const auto cellAt = [&](const glm::dvec2& place) {
            const glm::dvec2 counts(counts_), share = (place - camera.low) / (camera.high - camera.low);
            return glm::ivec2(glm::floor(glm::clamp(share * counts, glm::dvec2(-1), counts)));
        };
        patches_.push_back({number, slice, glm::max(cellAt(low), 0), glm::min(cellAt(high), glm::ivec2(counts_) - 1)});
        const glm::ivec2 size = glm::max(patches_.back().high - patches_.back().low + 1, 0);
        cells += std::size_t(size.x) * size.y;
    }
    return cells;
}

void LightGrid::writeLists(std::size_t firstEntry) {
    const auto forEachPair = [&](const auto& visit) {
        for (const Patch& patch : patches_)
            for (int y = patch.low.y; y <= patch.high.y; ++y)
                for (int x = patch.low.x; x <= patch.high.x; ++x)
                    visit(cursors_[(patch.slice * counts_.y + y) * counts_.x + x], lightEntries_[patch.light]);
    };
    cursors_.assign(std::size_t(counts_.x) * counts_.y * counts_.z, 0);
    forEachPair([](std::uint32_t& count, float) { ++count; });

    const std::span<glm::vec4> cells = table_.edit(0, cursors_.size());
    std::size_t used = 0;
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
        const std::uint32_t count = std::exchange(cursors_[i], static_cast<std::uint32_t>(4 * used));
        cells[i] = {firstEntry + used, count, 0, 0};
        used += (count + 3) / 4;
    }
    // Entries are named by floats.
    if (firstEntry + used > 1 << 24)
        fail(ErrorCode::LimitExceeded, "more than five million lights reach into the view");
    const std::span<glm::vec4> lists = table_.edit(firstEntry, used);
    forEachPair([&](std::uint32_t& cursor, float light) {
        lists[cursor / 4][static_cast<int>(cursor % 4)] = light;
        ++cursor;
    });
}

} // namespace sheaf
