#include <sheaf/resource/color_map.hpp>

#include <sheaf/core/color.hpp>

#include "core/text.hpp"
#include "resource/oklab.hpp"
#include "resource/round_numbers.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// So that the difference of any two is still a float.
constexpr float largestScalar = 1e37f;

template <glm::length_t Channels>
bool isShownColor(const glm::vec<Channels, float>& color) {
    return glm::clamp(color, 0.f, 1.f) == color;
}

void checkColorMap(const ColorMap& map) {
    if (map.colors.size() < 2) fail(ErrorCode::InvalidArgument, "a colour map needs two colours or more");
    const bool areColors = std::ranges::all_of(map.colors, isShownColor<3>) && isShownColor(map.missing) &&
                           isShownColor(map.below.value_or(map.missing)) &&
                           isShownColor(map.above.value_or(map.missing));
    if (!areColors) fail(ErrorCode::InvalidArgument, "each channel of a colour map's colours must be from 0 to 1");
    const bool areFinite = std::abs(map.low) <= largestScalar && std::abs(map.high) <= largestScalar;
    // Scalars are floats, and so is the range once it is on the device.
    if (!areFinite || !std::isnormal(static_cast<float>(map.high) - static_cast<float>(map.low)) || map.low > map.high)
        fail(ErrorCode::InvalidArgument, "a colour map cannot range from ", map.low, " to ", map.high,
             "; both must be finite, and `high` above `low` even as floats");
    if (map.bands < 0 || map.bands > ColorMap::mostBands)
        fail(ErrorCode::InvalidArgument, "a colour map cannot have ", map.bands, " bands; it can have up to ",
             ColorMap::mostBands, ", and 0 is smooth");
}

/// `place` runs from 0 at the first colour to 1 at the last.
glm::vec4 blendedColor(std::span<const glm::vec3> colors, double place) {
    const double along = place * static_cast<double>(colors.size() - 1);
    const auto first = static_cast<std::size_t>(along);
    const auto share = static_cast<float>(along - static_cast<double>(first));
    if (share == 0) return {colors[first], 1};
    const glm::vec3 blend = glm::mix(toOklab(colors[first]), toOklab(colors[first + 1]), share);
    return {glm::clamp(fromOklab(blend), 0.f, 1.f), 1};
}

/// The first and last bands have the first and last colours.
glm::vec4 bandColor(const ColorMap& map, int band) {
    return blendedColor(map.colors, map.bands == 1 ? 0.5 : std::min(band / (map.bands - 1.0), 1.0));
}

glm::vec4 colorWithinRange(const ColorMap& map, double place) {
    if (map.bands == 0) return blendedColor(map.colors, place);
    // As in the shader, a value that rounding has left just short of a border is on it.
    const double rounding = 2e-7 * std::max(std::abs(map.low), std::abs(map.high)) / (map.high - map.low);
    return bandColor(map, static_cast<int>((place + rounding) * map.bands));
}

std::shared_ptr<Image> imageOfColors(std::span<const glm::vec4> colors) {
    std::vector<glm::u8vec4> pixels;
    for (const glm::vec4& color : colors) {
        const glm::vec4 encoded(linearToSrgb(color.r), linearToSrgb(color.g), linearToSrgb(color.b), color.a);
        pixels.emplace_back(glm::round(encoded * 255.f));
    }
    return std::make_shared<Image>(ImageFormat{static_cast<int>(pixels.size()), 1}, std::as_bytes(std::span(pixels)));
}

/// As sheaf/effects/scalar_colors.glsl reads it.
std::shared_ptr<Image> scalarMapOf(const ColorMap& map) {
    std::vector<glm::vec4> texels(ColorMap::mostBands);
    for (int i = 0; i < ColorMap::mostBands; ++i)
        texels[i] = map.bands > 0 ? bandColor(map, i) : blendedColor(map.colors, i / (ColorMap::mostBands - 1.0));
    texels.insert(texels.end(), {map.below.value_or(texels.front()), map.above.value_or(texels.back()), map.missing});
    return imageOfColors(texels);
}

/// Every border, or every second and so on. The last is always among them.
std::vector<double> bandBorders(const ColorMap& map, int most) {
    const int stride = (map.bands + most - 2) / (most - 1);
    std::vector<double> borders;
    for (int band = 0; 2 * band + stride <= 2 * map.bands; band += stride)
        borders.push_back(std::lerp(map.low, map.high, static_cast<double>(band) / map.bands));
    borders.push_back(map.high);
    return borders;
}

} // namespace

void setScalars(MeshData& mesh, std::span<const float> scalars) {
    if (scalars.size() != mesh.positions.size())
        fail(ErrorCode::InvalidArgument, "the mesh has ", mesh.positions.size(), " positions but ", scalars.size(),
             " scalars");
    mesh.uvs[1].resize(scalars.size());
    // A device need not know NaN, so it becomes a flag.
    std::ranges::transform(scalars, mesh.uvs[1].begin(), [](float scalar) {
        return std::isnan(scalar) ? glm::vec2(0, 1) : glm::vec2(std::clamp(scalar, -largestScalar, largestScalar), 0);
    });
}

std::vector<float> scalarsOf(const MeshData& mesh) {
    std::vector<float> scalars(mesh.uvs[1].size());
    std::ranges::transform(mesh.uvs[1], scalars.begin(), [](const glm::vec2& stored) {
        if (stored.y != 0) return std::numeric_limits<float>::quiet_NaN();
        return std::abs(stored.x) < largestScalar ? stored.x : stored.x * std::numeric_limits<float>::infinity();
    });
    return scalars;
}

ColorMap& ColorMap::fitTo(std::span<const float> scalars) {
    float least = largestScalar, greatest = -largestScalar;
    for (const float scalar : scalars) {
        if (!(std::abs(scalar) < largestScalar)) continue;
        least = std::min(least, scalar);
        greatest = std::max(greatest, scalar);
    }
    if (least > greatest) return *this;
    const double room = std::isnormal(greatest - least) ? 0 : std::max(std::abs(least) / 100.0, 0.5);
    low = least - room;
    high = greatest + room;
    return *this;
}

glm::vec4 ColorMap::colorAt(double value) const {
    checkColorMap(*this);
    if (std::isnan(value)) return missing;
    if (value < low && below) return *below;
    if (value > high && above) return *above;
    return colorWithinRange(*this, std::clamp((value - low) / (high - low), 0.0, 1.0));
}

std::vector<LegendTick> ColorMap::ticks(int most) const {
    checkColorMap(*this);
    if (most < 2 || most > 1000) fail(ErrorCode::InvalidArgument, "a legend has from 2 to 1,000 ticks, not ", most);
    const std::vector<double> values = bands > 0 ? bandBorders(*this, most) : roundNumbersWithin(low, high, most);
    const std::vector<std::string> texts = textsOfNumbers(values);
    std::vector<LegendTick> marks;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double place = std::clamp((values[i] - low) / (high - low), 0.0, 1.0);
        marks.push_back({values[i], static_cast<float>(place), texts[i]});
    }
    return marks;
}

std::shared_ptr<Image> ColorMap::bar(int width) const {
    checkColorMap(*this);
    if (width < 1 || width > 32768) fail(ErrorCode::InvalidArgument, "a bar is 1 to 32,768 pixels wide, not ", width);
    std::vector<glm::vec4> pixels(width);
    for (int x = 0; x < width; ++x) pixels[x] = colorWithinRange(*this, (x + 0.5) / width);
    return imageOfColors(pixels);
}

std::shared_ptr<Material> ColorMap::unlitMaterial() const {
    auto material = std::make_shared<Material>(Effect::unlit());
    applyTo(*material);
    return material;
}

std::shared_ptr<Material> ColorMap::litMaterial() const {
    auto material = std::make_shared<Material>();
    applyTo(*material);
    return material;
}

void ColorMap::applyTo(Material& material) const {
    checkColorMap(*this);
    const std::shared_ptr<Image> before = material.texture("scalarMap").image, image = scalarMapOf(*this);
    // A new range leaves the image as it is. It repeats, so that rays bake it over all scalars and not from 0 to 1.
    if (!before || !std::ranges::equal(before->pixels(), image->pixels()))
        material.setTexture("scalarMap",
                            {.image = image,
                             .sampler = {Wrap::Repeat, Wrap::Clamp, Filter::Nearest, Filter::Nearest, MipFilter::None},
                             .uvSet = 1});
    material.set("scalarRange", glm::vec2(low, high)).set("scalarBands", bands);
    if (material.effect()->traits().isUnlit) material.setToneMapped(false);
}

} // namespace sheaf
