#pragma once

#include <sheaf/resource/drawable.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/lighting.hpp>

#include <vector>

namespace sheaf {

/// A place that a ribbon runs through.
struct RibbonPoint {
    glm::dvec3 position{0};    ///< Of its middle.
    float width = 0.2f;        ///< In metres.
    glm::vec4 color{1};        ///< Linear, with straight alpha.
    glm::vec3 normal{0, 1, 0}; ///< Of the surface that it lies on, of any length. Trails ignore it.
};

/// Which way a ribbon faces.
enum class RibbonKind {
    Mark,  ///< It lies on a surface, and is lit as one: a tyre mark.
    Trail, ///< It turns to the camera, and is lit evenly, as particles are.
};

/// What holds for the whole of a ribbon.
struct RibbonStyle {
    RibbonKind kind = RibbonKind::Mark; ///< On a surface, or in the air.
    Lighting lighting = Lighting::Lit;  ///< Where its brightness comes from.
    /// Multiplies the colour. Its width runs along the ribbon, again and again, and its height across. Optional.
    std::shared_ptr<const Image> image;
    float imageLength = 1;         ///< The metres of ribbon that the image covers once.
    std::size_t mostPoints = 1024; ///< Beyond that, each new point takes the place of the oldest.
    float life = 0;                ///< The seconds of `Ribbon::advance` that a point lasts. 0 is for ever.
    float fade = 0.25f;            ///< The last share of `life`, and the oldest of `mostPoints`, over which it fades.
    float softness = 0.3f;         ///< The share of the way from each edge to the middle over which it fades in.
    float roughness = 0.9f;        ///< Of a lit mark.
};

/// A strip that grows a point at a time, and fades at its old end. Leave its node where it is.
class SHEAF_API Ribbon final : public Drawable {
public:
    /// The limit for `RibbonStyle::mostPoints`.
    static constexpr std::size_t pointLimit = 1 << 18;

    /// A point, and what the ribbon has noted of it.
    struct Entry {
        RibbonPoint point; ///< With a normal of unit length.
        double time;       ///< The ribbon's when it was added.
        float phase;       ///< How far through the image it lies, from 0 to 1.
        bool startsStrip;  ///< Whether it is not joined to the one before.
    };

    /// Throws for a value that is out of range.
    explicit Ribbon(const RibbonStyle& style = {});

    /// It never changes.
    [[nodiscard]] const RibbonStyle& style() const { return style_; }

    /// Joins a point to the last one, unless it is at the same place. A value that is out of range is an error.
    void add(const RibbonPoint& point);
    /// The next point starts a new strip.
    void breakStrip() { isBroken_ = true; }
    /// Ages the points, which matters only with a `life`.
    void advance(double seconds);
    /// Removes all points.
    void clear();

    /// Points are numbered as they are added. This is the oldest that is left.
    [[nodiscard]] std::uint64_t first() const { return first_; }
    /// The number that the next point will get.
    [[nodiscard]] std::uint64_t end() const { return end_; }
    /// How many points are left.
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - first_); }
    /// A number from `first` up to, but not including, `end`. Any other is an error.
    [[nodiscard]] const Entry& entry(std::uint64_t number) const;
    /// The seconds that it has been advanced by since it was last empty.
    [[nodiscard]] double time() const { return time_; }
    /// Around its points, and perhaps as many that have gone.
    [[nodiscard]] Bounds bounds() const override;

private:
    void dropOldest();

    RibbonStyle style_;
    /// A ring: point `n` is at `n % mostPoints`.
    std::vector<Entry> entries_;
    std::uint64_t first_ = 0, end_ = 0;
    double time_ = 0;
    bool isBroken_ = false;
    /// Around the points before `firstNewer_`, and around the rest. So a point can go without a look at all the others.
    Bounds older_, newer_;
    std::uint64_t firstNewer_ = 0;
};

} // namespace sheaf
