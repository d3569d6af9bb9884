#include "frame/passes/pick_pass.hpp"

#include "core/text.hpp"
#include "frame/output/readback.hpp"
#include "frame/passes/data_drawer.hpp"
#include "frame/picking/primitive_finder.hpp"
#include "frame/picking/volume_selection.hpp"

#include <bit>

namespace sheaf {
namespace {

/// What sheaf/passes/data.frag writes to its second surface.
struct NormalTexel {
    [[nodiscard]] Primitive kind() const {
        return source == 0 ? Primitive::Triangles : source == 1 ? Primitive::Lines : Primitive::Points;
    }
    /// Of a point.
    [[nodiscard]] std::uint32_t vertex() const { return source - 2; }

    glm::vec3 normal;
    std::uint32_t source;
};

/// The data outputs of a rectangle of the picture. Pixels count from the picture's top left.
class DataPatch {
public:
    /// Draws the pixels from `first` to `last`, which lie in the picture, and waits for them.
    void draw(PassContext& context, const glm::ivec2& first, const glm::ivec2& last, bool withNormals) {
        // Few sizes, so that a box which is being dragged finds its textures again.
        const glm::uvec2 needed = last - first + 1;
        const TextureShape shape{TextureFormat::Rgba32UInt, {std::bit_ceil(needed.x), std::bit_ceil(needed.y)}};
        width_ = shape.size.x;
        bottomLeft_ = {first.x, last.y};

        // The whole picture is placed so that the rectangle falls on the textures.
        const glm::ivec2 size(context.settings.width, context.settings.height);
        Attachments attachments{.colors = {context.scratch(shape)},
                                .viewport = {-first.x, last.y + 1 - size.y, size.x, size.y}};
        if (withNormals) attachments.colors[1] = context.scratch(shape);
        drawer_.draw(context, around(context, first, last), attachments);
        read(context, attachments.colors[0], identities_);
        if (withNormals) read(context, attachments.colors[1], normals_);
    }

    [[nodiscard]] const IdentityTexel& identityAt(const glm::ivec2& pixel) const { return identities_[placeOf(pixel)]; }
    [[nodiscard]] const NormalTexel& normalAt(const glm::ivec2& pixel) const { return normals_[placeOf(pixel)]; }

    /// The part of the camera's view that holds whatever may be drawn in these pixels.
    static Frustum around(const FrameFacts& facts, const glm::dvec2& first, const glm::dvec2& last) {
        // Wide lines and large points reach this many pixels beyond their bounds.
        const double margin = 16 * std::max(facts.settings.pixelRatio, 1.f);
        return exactly(facts, first - margin, last + margin);
    }
    /// The part that they see.
    static Frustum exactly(const FrameFacts& facts, const glm::dvec2& first, const glm::dvec2& last) {
        const RenderSettings& settings = facts.settings;
        return throughPixels(Frustum::of(facts.frame.view, settings), {settings.width, settings.height}, first, last);
    }

private:
    template <class Texel>
    static void read(const PassContext& context, const PassTexture& texture, std::vector<Texel>& texels) {
        texels.resize(std::size_t(texture.shape.size.x) * texture.shape.size.y);
        const Owned<BufferId> buffer = context.renderer.startRead(context.targetOf(texture), 0);
        context.renderer.readBuffer(buffer, std::as_writable_bytes(std::span(texels)));
    }
    [[nodiscard]] int placeOf(const glm::ivec2& pixel) const {
        return (bottomLeft_.y - pixel.y) * width_ + pixel.x - bottomLeft_.x;
    }

    DataDrawer drawer_;
    glm::ivec2 bottomLeft_{0};
    int width_ = 0;
    std::vector<IdentityTexel> identities_;
    std::vector<NormalTexel> normals_;
};

glm::ivec2 lastPixelOf(const RenderSettings& settings) {
    return {settings.width - 1, settings.height - 1};
}

/// Draws the pixels within the radius, and returns the best of those that show anything.
std::optional<glm::ivec2> bestPixelNear(PassContext& context, DataPatch& patch, const glm::ivec2& center,
                                        const PickOptions& options) {
    const int reach = static_cast<int>(options.radius);
    const glm::ivec2 first = glm::max(center - reach, 0),
                     last = glm::min(center + reach, lastPixelOf(context.settings));
    patch.draw(context, first, last, true);

    std::optional<glm::ivec2> best;
    std::tuple<std::uint32_t, float, float> bestRank;
    for (glm::ivec2 pixel = first; pixel.y <= last.y; ++pixel.y) {
        for (pixel.x = first.x; pixel.x <= last.x; ++pixel.x) {
            const float depth = patch.identityAt(pixel).depth, distance = glm::length(glm::vec2(pixel - center));
            if (depth == 0 || distance > options.radius) continue;
            const std::uint32_t corners = options.prefersPointsAndLines ? cornerCount(patch.normalAt(pixel).kind()) : 0;
            const std::tuple rank(corners, distance, depth);
            if (best && bestRank <= rank) continue;
            best = pixel;
            bestRank = rank;
        }
    }
    return best;
}

/// Whether a point lies in a section plane and faces as that does.
bool isOnCap(const SurfacePoint& point, const Frustum& pixel, const RenderSettings& settings) {
    const double pixelSize = (pixel.high.y - pixel.low.y) * (pixel.isPerspective ? point.depth : 1);
    return std::ranges::any_of(settings.sectionPlanes, [&](const SectionPlane& plane) {
        const glm::dvec3 normal = glm::normalize(glm::dvec3(plane.normal));
        const double height = glm::dot(normal, point.position - plane.point);
        return std::abs(height) < pixelSize / 8 + 1e-5 * point.depth &&
               glm::dot(normal, glm::dvec3(point.normal)) > 0.9999;
    });
}

/// Gives `point`, which was drawn in `pixel`, its primitive and its exact place on that.
void findPrimitive(PassContext& context, const glm::ivec2& pixel, const NormalTexel& texel, SurfacePoint& point) {
    const Frustum seen = DataPatch::exactly(context, pixel, pixel);
    if (texel.kind() == Primitive::Triangles && isOnCap(point, seen, context.settings)) return;

    Viewpoint viewpoint = DataPatch::around(context, pixel, pixel).viewpoint(context.frame.view, context.settings);
    viewpoint.forData = true;
    viewpoint.cullsHidden = false;
    auto& nearby = context.viewState<DrawList>();
    context.manager.cull(viewpoint, nearby);

    // Identities need not differ, so several instances may be in question.
    PrimitiveFinder finder(seen, {point.depth, texel.kind(), texel.vertex()});
    ManagerAccess::forEachIn(context.manager, nearby, [&](const ListedInstance& instance) {
        if (instance.identity == point.identity) finder.consider(instance);
    });
    if (!finder.found()) return;
    point.primitive = finder.found()->point;
    point.position = finder.found()->position;
}

void addVisible(const DataPatch& patch, const glm::ivec2& first, const glm::ivec2& last, IdentitySet& found) {
    const Identity* before = nullptr;
    for (glm::ivec2 pixel = first; pixel.y <= last.y; ++pixel.y) {
        for (pixel.x = first.x; pixel.x <= last.x; ++pixel.x) {
            const IdentityTexel& texel = patch.identityAt(pixel);
            if (texel.depth == 0 || (before && *before == texel.identity)) continue;
            found.insert(texel.identity);
            before = &texel.identity;
        }
    }
}

IdentitySet selectVisible(PassContext& context, glm::ivec2 first, glm::ivec2 last) {
    first = glm::max(first, 0);
    last = glm::min(last, lastPixelOf(context.settings));
    // In pieces, so that a large picture needs little memory.
    constexpr int widestPatch = 1024;
    auto& patch = context.viewState<DataPatch>();
    IdentitySet found;
    for (glm::ivec2 corner = first; corner.y <= last.y; corner.y += widestPatch) {
        for (corner.x = first.x; corner.x <= last.x; corner.x += widestPatch) {
            const glm::ivec2 end = glm::min(corner + (widestPatch - 1), last);
            patch.draw(context, corner, end, false);
            addVisible(patch, corner, end, found);
        }
    }
    return found;
}

IdentitySet selectBy(BoxRule rule, PassContext& context, const glm::ivec2& first, const glm::ivec2& last) {
    const Frustum volume = DataPatch::exactly(context, first, last);
    switch (rule) {
    case BoxRule::Visible: return selectVisible(context, first, last);
    case BoxRule::Touching: return selectTouching(context, volume, context.viewState<DrawList>());
    case BoxRule::Inside: return selectInside(context, volume, context.viewState<DrawList>());
    }
    fail(ErrorCode::InvalidArgument, "a selection's rule must be Visible, Touching or Inside");
}

} // namespace

void PickPass::run(PassContext& context) {
    constexpr float widestRadius = 256;
    if (!(options.radius >= 0 && options.radius <= widestRadius))
        fail(ErrorCode::InvalidArgument, "a pick's radius must be from 0 to ", widestRadius, " pixels");
    found.reset();
    if (pixel != glm::clamp(pixel, glm::ivec2(0), lastPixelOf(context.settings))) return;

    auto& patch = context.viewState<DataPatch>();
    const std::optional<glm::ivec2> best = bestPixelNear(context, patch, pixel, options);
    if (!best) return;

    const auto [identity, depth] = patch.identityAt(*best);
    const Frustum seen = DataPatch::exactly(context, *best, *best);
    const glm::dvec3 inView((seen.low + seen.high) / 2.0 * (seen.isPerspective ? depth : 1.0), -depth);
    found = {identity, seen.position + glm::dmat3(seen.orientation) * inView, patch.normalAt(*best).normal, depth};
    findPrimitive(context, *best, patch.normalAt(*best), *found);
}

void SelectionPass::run(PassContext& context) {
    const IdentitySet selected = selectBy(box.rule, context, glm::min(box.from, box.to), glm::max(box.from, box.to));
    found.assign(selected.begin(), selected.end());
}

} // namespace sheaf
