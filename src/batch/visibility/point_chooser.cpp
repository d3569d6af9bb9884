#include "batch/visibility/point_chooser.hpp"

#include <glm/gtc/matrix_access.hpp>

#include <bit>

namespace sheaf {
namespace {

/// Discs on a square grid close it up to a spacing of 0.71 of their diameter. Those of a tree lie less evenly.
constexpr float spacingInDiameters = 0.6f;
/// As in sheaf/points/place.glsl, in the pixels that are drawn.
constexpr float smallestDiameter = 1.42f, largestDiameter = 250;
/// Clouds that wait for their trees are drawn whole up to this many points, and else in runs from all over them.
constexpr std::uint64_t mostUnsampled = 1 << 18;
constexpr std::uint32_t sampledInARun = 256;

/// How large things are in a pass's pixels.
class PassPixels {
public:
    PassPixels(const DrawPass& pass, const glm::dvec3& origin)
        : isPerspective_(pass.projection[2].w != 0), size_(pass.size) {
        glm::dmat4 view = pass.view;
        view[3] = view * glm::dvec4(origin, 1);
        toEye_ = view;
        const glm::dmat4 toClip = pass.projection * view;
        nearPlane = glm::row(toClip, 3) - glm::row(toClip, 2);
        farPlane = glm::row(toClip, 3) + glm::row(toClip, 2);
        atOneMeter = static_cast<float>(std::abs(pass.projection[1].y)) * static_cast<float>(pass.size.y) / 2;
    }

    /// The most pixels that a metre may span within a sphere, whose centre is given from the origin.
    [[nodiscard]] float perMeter(const glm::vec3& center, float radius) const {
        if (!isPerspective_) return atOneMeter;
        const glm::vec3 inEye = toEye_ * glm::vec4(center, 1);
        const float nearest = -inEye.z - radius;
        if (nearest <= 0) return std::numeric_limits<float>::max();
        // Perspective stretches what lies to the side.
        return atOneMeter / nearest * (glm::length(inEye) / -inEye.z);
    }
    /// At least as many as the sphere covers.
    [[nodiscard]] std::uint32_t covered(const glm::vec3& center, float radius) const {
        const glm::vec2 sides = glm::min(size_, 2 * radius * perMeter(center, radius));
        return static_cast<std::uint32_t>(sides.x * sides.y);
    }
    [[nodiscard]] bool isPerspective() const { return isPerspective_; }

    /// Pixels for each metre: at a depth of one metre, in perspective.
    float atOneMeter;
    /// From the origin.
    glm::vec4 nearPlane, farPlane;

private:
    bool isPerspective_;
    glm::vec2 size_;
    glm::mat4 toEye_;
};

bool needsEveryPoint(const Viewpoint& viewpoint, const DrawPass& pass) {
    // An outline's mask is drawn as data is, but has only to cover what the picture shows.
    const bool isOutline = viewpoint.selection == Selection::Outlined;
    const bool isData = !isOutline && (viewpoint.forData || pass.kind == DrawPass::Kind::Data);
    return isData || viewpoint.camera.pointSpacing == 0 || pass.size.y <= 0;
}

/// Whether points may be left out for lying behind others of their cloud.
bool mayHidePoints(const Viewpoint& viewpoint, const DrawPass& pass, const GpuMaterial& material) {
    if (needsEveryPoint(viewpoint, pass) || !viewpoint.cullsHidden || !pass.cullsHidden) return false;
    const DepthOptions& depth = material.material()->depth();
    return !material.traits().cutsOut && !material.traits().discards && depth.test && depth.write;
}

/// The most that `basis` stretches any of its axes.
float longestAxis(const glm::mat3& basis) {
    return std::max({glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2])});
}

} // namespace

/// Goes down one instance's tree from front to back, and marks the nodes to draw.
class PointChooser::Walk {
public:
    Walk(PointChooser& chooser, const PointCloud& cloud, const Transform& world, const Viewpoint& viewpoint,
         const DrawPass& pass, const PassPixels& pixels)
        : nodes_(cloud.tree->nodes), chosen_(chooser.chosen_), pixels_(pixels), basis_(world.basis),
          offset_(world.translation - viewpoint.origin), scale_(longestAxis(world.basis)),
          pixelDiameter_(std::max(cloud.size.pixels * pass.pixelScale, smallestDiameter)), meters_(cloud.size.meters),
          usualDiameter_(PointSize().pixels * pass.pixelScale),
          spacing_(needsEveryPoint(viewpoint, pass) ? 0 : viewpoint.camera.pointSpacing * spacingInDiameters),
          planes_(planesInMesh(withRoomForPoints(viewpoint, cloud.size).planes)),
          nearPlane_(planeInMesh(pixels.nearPlane)) {
        chosen_.resize(std::max(chosen_.size(), nodes_.size() / 64 + 1));
        const float nearness = viewpoint.camera.isPerspective ? 1 : 0;
        eye_ = {glm::inverse(basis_) * (nearness > 0 ? -offset_ : viewpoint.orientation[2]), nearness};
    }

    /// Leaves out what the cloud's own points hide. The viewpoint must be the camera's own.
    void lookThrough(PointVeil& veil, const Viewpoint& viewpoint, const Transform& world, const DrawPass& pass) {
        const float radius = std::min(pixelDiameter_, largestDiameter) / 2 / pixels_.atOneMeter;
        veil.begin(viewpoint, world, glm::vec2(pass.size) / std::max(pass.pixelScale, 1.f),
                   pixels_.isPerspective() ? PointVeil::Radius{radius, meters_ / 2}
                                           : PointVeil::Radius{0, std::max(radius, meters_ / 2)});
        veil_ = &veil;
    }

    /// `density` is that of the nodes above, whose points lie in this one's box too.
    void visit(std::uint32_t index, float density) {
        const PointTree::Node& node = nodes_[index];
        if (!(planes_.margins(toFloat4(node.center), toFloat4(node.halfSize)).first >= 0)) return;
        if (veil_ && veil_->hides(node)) return;
        // What is nearer than a slice of the depth is drawn with another slice, and still hides what is in this one.
        const glm::vec3 normal(nearPlane_);
        if (glm::dot(normal, node.center) + glm::dot(glm::abs(normal), node.halfSize) + nearPlane_.w >= 0)
            chosen_[index / 64] |= std::uint64_t{1} << index % 64;
        else if (!veil_ || !pixels_.isPerspective())
            return;
        density += node.density;

        if (node.octants == 0 || isFineEnough(node)) {
            if (veil_ && density > 0) veil_->add(node, density);
            return;
        }
        // No octant can hide one that comes before it in this order.
        const glm::vec3 toEye = glm::vec3(eye_) - node.center * eye_.w;
        const unsigned nearest = (toEye.x > 0 ? 1U : 0U) | (toEye.y > 0 ? 2U : 0U) | (toEye.z > 0 ? 4U : 0U);
        for (unsigned step = 0; step < 8; ++step) {
            const unsigned bit = 1U << (step ^ nearest);
            if ((node.octants & bit) != 0) visit(node.firstChild + std::popcount(node.octants & (bit - 1)), density);
        }
    }

private:
    /// Moved outwards by what rounding can lose.
    [[nodiscard]] glm::vec4 planeInMesh(const glm::vec4& plane) const {
        const float reach = scale_ * (glm::length(nodes_[0].center) + glm::length(nodes_[0].halfSize));
        const float rounding = (reach + glm::length(offset_)) * 0x1p-20f;
        const glm::vec3 normal(plane);
        return {normal * basis_, glm::dot(normal, offset_) + plane.w + rounding * glm::length(normal)};
    }
    /// The cull's sides, and the pass's own far plane.
    [[nodiscard]] PlaneSet planesInMesh(std::array<glm::vec4, 6> planes) const {
        planes[4] = planes[5] = pixels_.farPlane;
        for (glm::vec4& plane : planes) plane = planeInMesh(plane);
        return PlaneSet(planes);
    }

    [[nodiscard]] bool isFineEnough(const PointTree::Node& node) const {
        if (spacing_ == 0) return false;
        const float perMeter = pixels_.perMeter(basis_ * node.center + offset_, scale_ * glm::length(node.halfSize));
        const float diameter = std::min(std::max(pixelDiameter_, meters_ * perMeter), largestDiameter);
        // Large points could lie further apart still, but it would show which of them are missing.
        const float allowed = spacing_ * std::min(diameter, std::sqrt(diameter * usualDiameter_));
        return node.spacing * scale_ * perMeter <= allowed;
    }

    const std::span<const PointTree::Node> nodes_;
    std::vector<std::uint64_t>& chosen_;
    const PassPixels& pixels_;
    const glm::mat3 basis_;
    const glm::vec3 offset_;
    const float scale_;
    /// In the pixels that are drawn, and in metres.
    const float pixelDiameter_, meters_, usualDiameter_;
    /// In diameters. 0 is every point.
    const float spacing_;
    const PlaneSet planes_;
    const glm::vec4 nearPlane_;
    /// In the mesh's coordinates. An orthographic eye is a direction.
    glm::vec4 eye_{0};
    PointVeil* veil_ = nullptr;
};

std::span<const DrawRange> PointChooser::choose(std::span<const DrawRange> ranges, std::span<const VisibleItem> items,
                                                const Viewpoint& viewpoint, const DrawPass& pass) {
    const auto cloudOf = [&](const DrawRange& range) {
        return parts_.cloud(instances_.key(items[range.firstInstance].slot).part);
    };
    std::uint64_t waitingPoints = 0;
    for (const DrawRange& range : ranges)
        if (cloudOf(range).mayBeSampled) waitingPoints += std::uint64_t{range.count} * range.instanceCount;
    const bool takesSamples = waitingPoints > mostUnsampled && !needsEveryPoint(viewpoint, pass);

    ranges_.clear();
    const PassPixels pixels(pass, viewpoint.origin);
    for (const DrawRange& range : ranges) {
        if (const PointCloud first = cloudOf(range); !first.tree && !(first.mayBeSampled && takesSamples)) {
            ranges_.push_back(range);
            continue;
        }
        for (std::uint32_t item = range.firstInstance; item < range.firstInstance + range.instanceCount; ++item) {
            const DrawRange whole{.count = range.count, .first = range.first, .firstInstance = item};
            const InstanceStore::Key& key = instances_.key(items[item].slot);
            const Transform& world = instances_.transform(items[item].slot);
            if (const PointCloud cloud = cloudOf(whole); cloud.tree) {
                Walk walk(*this, cloud, world, viewpoint, pass, pixels);
                if (mayHidePoints(viewpoint, pass, parts_.material(key.part)))
                    walk.lookThrough(veil_, viewpoint, world, pass);
                walk.visit(0, 0);
                addChosen(cloud, whole);
            } else if (!takesSamples) {
                add(whole);
            } else {
                const glm::vec3 center = world.apply(parts_.info(key.part).center) - viewpoint.origin;
                addSample(whole, pixels.covered(center, key.sphere[3]));
            }
        }
    }
    return ranges_;
}

void PointChooser::addChosen(const PointCloud& cloud, const DrawRange& whole) {
    const std::vector<PointTree::Node>& nodes = cloud.tree->nodes;
    for (std::size_t word = 0; word <= nodes.size() / 64; ++word) {
        for (std::uint64_t bits = std::exchange(chosen_[word], 0); bits != 0; bits &= bits - 1) {
            const PointTree::Node& node = nodes[64 * word + std::countr_zero(bits)];
            add({.count = node.count, .first = cloud.firstIndex + node.first, .firstInstance = whole.firstInstance});
        }
    }
}

void PointChooser::addSample(const DrawRange& whole, std::uint32_t count) {
    const std::uint64_t runs = count / sampledInARun + 1;
    if (runs * sampledInARun >= whole.count) return add(whole);
    for (std::uint64_t run = 0; run < runs; ++run) {
        const auto skipped = static_cast<std::uint32_t>(run * whole.count / runs);
        add({.count = sampledInARun, .first = whole.first + skipped, .firstInstance = whole.firstInstance});
    }
}

void PointChooser::add(const DrawRange& range) {
    const bool followsOn = !ranges_.empty() && ranges_.back().firstInstance == range.firstInstance &&
                           ranges_.back().first + ranges_.back().count == range.first;
    if (followsOn)
        ranges_.back().count += range.count;
    else
        ranges_.push_back(range);
}

Viewpoint withRoomForPoints(Viewpoint viewpoint, const PointSize& largest) {
    const CameraView& camera = viewpoint.camera;
    // A light's picture has other pixels than the camera's, and a rim that is never read.
    const bool isForShadows = viewpoint.selection == Selection::ShadowCasters;
    const float pixel = isForShadows ? 0 : camera.pointPixel * (camera.high.y - camera.low.y);
    const float radius = (std::min(largest.pixels, largestDiameter) / 2 + 1) * pixel;
    // In perspective the radius grows with the depth, which tilts the sides.
    const glm::vec4 room = camera.isPerspective ? glm::vec4(-viewpoint.orientation[2] * radius, largest.meters / 2)
                                                : glm::vec4(0, 0, 0, std::max(radius, largest.meters / 2));
    for (glm::vec4& side : std::span(viewpoint.planes).first(4)) {
        if (side == glm::vec4(0)) continue;
        side += room;
        side /= glm::length(glm::vec3(side));
    }
    return viewpoint;
}

} // namespace sheaf
