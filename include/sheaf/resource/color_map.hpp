#pragma once

#include <sheaf/geometry/mesh_data.hpp>
#include <sheaf/resource/material.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// Gives each vertex a number for a `ColorMap` to show, with NaN where there is none. They take the place of the second
/// UV set, so they are saved, welded and simplified with it. Throws unless there is one for each position.
SHEAF_API void setScalars(MeshData& mesh, std::span<const float> scalars);
/// The numbers that a `ColorMap` shows on the mesh. Empty if it has no second UV set.
[[nodiscard]] SHEAF_API std::vector<float> scalarsOf(const MeshData& mesh);

/// The built-in series of colours. `Ocean`, `Ember` and `Grey` get lighter in steps that look even.
enum class Palette {
    Ocean,     ///< From deep violet through blue and green to yellow.
    Ember,     ///< From near black through purple, red and orange to pale yellow.
    Diverging, ///< From blue through near white to red, for values on both sides of a middle.
    Rainbow,   ///< Blue, cyan, green, yellow and red, as in most plots of stress.
    Grey,      ///< From black to white.
};

/// A palette's linear colours, from low to high.
[[nodiscard]] SHEAF_API std::vector<glm::vec3> colorsOf(Palette palette);

/// A mark on a legend.
struct LegendTick {
    double value = 0; ///< A round number, or the border of a band.
    float place = 0;  ///< From 0 at the low end of the legend to 1 at the high end.
    std::string text; ///< The value, with as many digits as tell it from its neighbours.
};

/// Turns a number into a colour: in a material, for the scalars of a mesh, and on the CPU, for a legend.
/// Its functions throw if a field is out of range.
struct SHEAF_API ColorMap {
    /// The most that `bands` may be.
    static constexpr int mostBands = 256;

    /// Two or more, linear and from 0 to 1. They lie evenly from `low` to `high`, and are blended in Oklab.
    std::vector<glm::vec3> colors = colorsOf(Palette::Ocean);
    double low = 0;  ///< The value that gets the first colour.
    double high = 1; ///< The value that gets the last. It must be above `low`.
    /// Cuts the range into this many equal steps of one colour each. 0 is smooth.
    int bands = 0;
    /// For values below `low`, linear. Unset is the colour at `low`. Alpha counts as the material's alpha mode says.
    std::optional<glm::vec4> below;
    std::optional<glm::vec4> above; ///< The same for values above `high`.
    /// For NaN, and for all of a line or triangle that has a NaN at any corner.
    glm::vec4 missing{0.2f, 0.2f, 0.2f, 1};

    /// Sets the range to the least and greatest of the finite scalars. It leaves room around them if they are all
    /// equal.
    ColorMap& fitTo(std::span<const float> scalars);

    /// The linear colour of a value. One on the border of two bands belongs to the upper.
    [[nodiscard]] glm::vec4 colorAt(double value) const;
    /// At most `most` marks, from low to high: borders of bands if it has any, and else round values.
    [[nodiscard]] std::vector<LegendTick> ticks(int most = 7) const;
    /// The bar of a legend, as an sRGB image one pixel high, with `low` on the left.
    [[nodiscard]] std::shared_ptr<Image> bar(int width = 256) const;

    /// A new unlit material that shows exactly these colours, whatever the exposure and tone mapping.
    [[nodiscard]] std::shared_ptr<Material> unlitMaterial() const;
    /// A new `pbr` material with these for its base colour.
    [[nodiscard]] std::shared_ptr<Material> litMaterial() const;
    /// Has a material of a built-in effect show this in place of its own colour and that of the vertices. It takes an
    /// unlit one out of tone mapping. Call it again after a change, which uploads no vertices.
    void applyTo(Material& material) const;
};

} // namespace sheaf
