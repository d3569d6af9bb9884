// Seen from above, with the front at the bottom:
//
//                    |        input shaft
//          =====   ==|==      covers
//       [___o|o_____o|o___]   rear plate, with bearings
//       | ###|#####%%|%%  |   housing, with the wheel and the pinion
//       [___o|o_____o|o___]   front plate
//          ==|==   =====
//            |                output shaft
#include "gearbox.hpp"

#include "machine_parts.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/geometry/primitives.hpp>
#include <sheaf/resource/label.hpp>

#include <algorithm>
#include <cmath>

namespace assembly {
namespace {

/// A shaft's place, and the radii of what holds it at each end.
struct Axle {
    const char* name;
    glm::vec2 center;
    float journal, bearing, boltCircle, cover;
    int bolts;
    /// The side on which the shaft comes out: 1 is the front, and -1 the rear.
    float openSide;

    [[nodiscard]] Path boltPlaces(const glm::vec2& around) const {
        Path places = turned(circle({.radius = boltCircle}, bolts), fullTurn / 4);
        for (glm::vec2& place : places) place += around;
        return places;
    }
};

const Axle output{.name = "output",
                  .center = {0, 0},
                  .journal = 22,
                  .bearing = 46,
                  .boltCircle = 58,
                  .cover = 69,
                  .bolts = 8,
                  .openSide = 1};
const Axle input{.name = "input",
                 .center = {130, 0},
                 .journal = 15,
                 .bearing = 35,
                 .boltCircle = 45,
                 .cover = 54,
                 .bolts = 6,
                 .openSide = -1};

constexpr float axisHeight = 135;
constexpr float housingEnd = 42, plateEnd = 62, coverEnd = 70; // From the middle, along Z.
constexpr float boltDiameter = 7, holeDiameter = 8;

/// How far each layer moves outwards in the exploded view.
constexpr float plateTravel = 55, bearingTravel = 125, coverTravel = 190, boltTravel = 260;

void extend(Path& path, const Path& more) {
    path.insert(path.end(), more.begin(), more.end());
}

/// A belt around these runs this far outside the housing's cavity.
std::vector<Disc> housingDiscs(float offset) {
    return {{output.center, 104 + offset}, {input.center, 62 + offset}};
}

Path housingBoltPlaces() {
    return {{200, 0},    {130, 74},     {55, 99.5},  {-38, 105.5}, {-104, 42},
            {-104, -42}, {-38, -105.5}, {55, -99.5}, {130, -74}};
}

sheaf::MeshData makeHousing() {
    const Path outside = subdivided(beltAround(housingDiscs(16)), 8);
    const Path inside = subdivided(beltAround(housingDiscs(0)), 8);
    return loft({{outside, -housingEnd}, {outside, housingEnd}, {inside, housingEnd}, {inside, -housingEnd}},
                {holesAt(housingBoltPlaces(), holeDiameter), -housingEnd, housingEnd});
}

/// It closes one side of the housing, and reaches down to the ground.
sheaf::MeshData makeSidePlate() {
    std::vector<Disc> discs = housingDiscs(20);
    discs.push_back({{-112, 10 - axisHeight}, 10});
    discs.push_back({{200, 10 - axisHeight}, 10});
    const Path outline = subdivided(beltAround(discs), 12);
    const Path outputBore = circle({output.center, output.bearing}, 64);

    std::vector<Path> holes{circle({input.center, input.bearing}, 64)};
    for (const Path& places : {housingBoltPlaces(), output.boltPlaces(output.center), input.boltPlaces(input.center)})
        for (Path& hole : holesAt(places, holeDiameter)) holes.push_back(std::move(hole));
    return loft({{outline, housingEnd}, {outline, plateEnd}, {outputBore, plateEnd}, {outputBore, housingEnd}},
                {holes, housingEnd, plateEnd});
}

/// It holds a bearing's outer ring, and has a neck around the shaft if that comes out.
sheaf::MeshData makeCover(const Axle& axle, bool isOpen) {
    const float hub = axle.bearing - 2, recess = axle.bearing - 8, neck = axle.journal + 7;
    const float rimEnd = coverEnd - 1.5f, hubEnd = coverEnd + 11, neckEnd = coverEnd + 18, recessEnd = coverEnd + 3;
    Path profile{{recess, plateEnd}, {axle.cover, plateEnd}, {axle.cover, rimEnd}, {axle.cover - 1.5f, coverEnd}};
    extend(profile, {{hub, coverEnd}, {hub, hubEnd - 4}, {hub - 4, hubEnd}});
    if (isOpen)
        extend(profile, {{neck, hubEnd}, {neck, neckEnd}, {axle.journal, neckEnd}, {axle.journal, recessEnd}});
    else
        extend(profile, {{0, hubEnd}, {0, recessEnd}});
    extend(profile, {{recess, recessEnd}});
    return loft(revolve(profile), {holesAt(axle.boltPlaces({0, 0}), holeDiameter), plateEnd, coverEnd});
}

/// Its long end points up. It is thickest where it carries its gear.
sheaf::MeshData makeShaft(const Axle& axle) {
    const float seat = axle.journal + 4, journal = axle.journal, stub = axle.journal - 3, end = 170;
    Path profile{{0, -66}, {journal - 2, -66}, {journal, -64}, {journal, -housingEnd}};
    extend(profile, {{seat, -housingEnd}, {seat, housingEnd}, {journal, housingEnd}, {journal, 105}});
    extend(profile, {{stub, 105}, {stub, end - 2}, {stub - 2, end}});
    extend(profile, {{4, end}, {4, end - 22}, {0, end - 25}}); // A hole for a coupling's screw.
    return loft(revolve(profile));
}

/// Made up: it peaks at the roots of the teeth that are in mesh, and spreads through the web to the hub.
float stressAt(const glm::vec3& point) {
    const glm::vec2 place(point);
    const float fromMesh = glm::distance(place, polar(87, 0.2f));
    const float fromHub = glm::length(place) - 26;
    const float lobes = 0.7f + 0.3f * std::cos(3 * std::atan2(place.y, place.x) - 0.6f);
    return 12 + 225 * std::exp(-fromMesh / 52) + 120 * lobes * std::exp(-fromHub / 38);
}

sheaf::MeshData makeWheel() {
    const Path body{{78, 24},  {73, 10},  {45, 10},  {39, 30},  {26, 30},
                    {26, -30}, {39, -30}, {45, -10}, {73, -10}, {78, -24}};
    // The stress is known only at vertices, so the faces need some in their middles.
    sheaf::MeshData wheel = makeGear({.teeth = 46, .width = 48, .helixDegrees = 20, .body = subdivided(body, 8)});
    std::vector<float> stress(wheel.positions.size());
    std::ranges::transform(wheel.positions, stress.begin(), stressAt);
    sheaf::setScalars(wheel, stress);
    return wheel;
}

sheaf::MeshData makePinion() {
    return makeGear({.teeth = 19,
                     .width = 54,
                     .helixDegrees = -20,
                     .body = {{28, 27}, {27, 34}, {19, 34}, {19, -34}, {27, -34}, {28, -27}}});
}

std::shared_ptr<sheaf::Material> finish(const glm::vec3& srgb, float metallic, float roughness) {
    auto material = std::make_shared<sheaf::Material>();
    material->set("baseColor", glm::vec4(sheaf::srgbToLinear(srgb), 1))
        .set("metallic", metallic)
        .set("roughness", roughness);
    return material;
}

sheaf::MeshPart solid(sheaf::MeshData mesh, const std::shared_ptr<sheaf::Material>& material) {
    return {std::make_shared<sheaf::Mesh>(std::move(mesh)), material};
}

/// Puts the parts together. Those that repeat share their meshes, and so are drawn as instances.
class Fitter {
public:
    explicit Fitter(sheaf::Scene& scene) : scene_(scene) {}

    Gearbox assemble() {
        const sheaf::Pose inMetres{.position = {0, axisHeight / 1000, 0}, .scale = glm::vec3(0.001f)};
        box_.root = scene_.addEmpty({.name = "gearbox", .transform = inMetres});
        box_.casing = scene_.addEmpty({.name = "casing", .parent = box_.root});
        box_.inputAxis = sheaf::Transform(inMetres).apply({input.center, 0});

        addCasing();
        addAxle(output);
        addAxle(input);
        box_.wheel = fit("wheel", solid(makeWheel(), bronze_), {output.center});
        fit("pinion", solid(makePinion(), bronze_), {input.center});
        addLabels();
        return box_;
    }

private:
    /// Parts are modelled for the front, and mirrored for the rear.
    struct Place {
        glm::vec2 center{0};
        float z = 0;
        float side = 1;
        float travel = 0;
    };

    static std::string sideName(float side) { return side > 0 ? "front " : "rear "; }

    sheaf::NodeId fit(std::string name, const sheaf::MeshPart& part, const Place& place) {
        const sheaf::Pose pose{.position = {place.center, place.side * place.z}, .scale = {1, 1, place.side}};
        const sheaf::NodeId node = scene_.add(part, {.name = std::move(name), .parent = box_.root, .transform = pose});
        box_.pieces.push_back({node, pose.position, {0, 0, place.side * place.travel}});
        return node;
    }

    void addCasing() {
        scene_.setParent(fit("housing", solid(makeHousing(), paint_), {}), box_.casing);
        const sheaf::MeshPart plate = solid(makeSidePlate(), paint_);
        for (const float side : {1.f, -1.f}) {
            const sheaf::NodeId node = fit(sideName(side) + "plate", plate, {.side = side, .travel = plateTravel});
            if (side > 0) scene_.setParent(node, box_.casing);
            for (const glm::vec2& center : housingBoltPlaces())
                fit(sideName(side) + "housing bolt", longBolt_, {center, plateEnd, side, bearingTravel});
        }
    }

    void addAxle(const Axle& axle) {
        fit(axle.name + std::string(" shaft"), solid(makeShaft(axle), steel_),
            {.center = axle.center, .side = axle.openSide});

        constexpr float width = plateEnd - housingEnd, middle = housingEnd + width / 2;
        const BallBearing bearing = makeBallBearing(axle.journal, axle.bearing, width);
        const sheaf::MeshPart innerRing = solid(bearing.innerRing, race_);
        const sheaf::MeshPart outerRing = solid(bearing.outerRing, race_);
        const sheaf::MeshPart ball = solid(bearing.ball, chrome_);

        for (const float side : {1.f, -1.f}) {
            const std::string prefix = sideName(side) + axle.name;
            fit(prefix + " inner ring", innerRing, {axle.center, middle, side, bearingTravel});
            fit(prefix + " outer ring", outerRing, {axle.center, middle, side, bearingTravel});
            for (const glm::vec2& offset : bearing.ballCenters)
                fit(prefix + " ball", ball, {axle.center + offset, middle, side, bearingTravel});

            fit(prefix + " cover", solid(makeCover(axle, side == axle.openSide), anodised_),
                {axle.center, 0, side, coverTravel});
            for (const glm::vec2& center : axle.boltPlaces(axle.center))
                fit(prefix + " cover bolt", shortBolt_, {center, coverEnd, side, boltTravel});
        }
    }

    /// `point` is in the part's own coordinates, and `offset` in pixels.
    void label(std::string_view part, std::string_view text, const glm::dvec3& point, const glm::vec2& offset) {
        const sheaf::TextStyle style{.size = 15,
                                     .color = {0.01f, 0.015f, 0.03f, 1},
                                     .plate = {.color = {1, 1, 1, 0.92f}, .padding = {0.6f, 0.3f}}};
        const auto pinned =
            sheaf::Label::pinned(text, style, {.offset = offset, .leaderWidth = 1.25f, .hidesWithPoint = true});
        box_.labels.push_back(
            scene_.add(pinned, {.parent = scene_.find(part), .transform = sheaf::Transform::at(point)}));
    }

    void addLabels() {
        label("output shaft", "Output shaft Ø38 ±0.01", {12, 14.7, 162}, {-150, -160});
        label("wheel", "Wheel, 46 teeth, 20° helix", {0, 97, 0}, {-20, -85});
        label("pinion", "Pinion, 19 teeth", {0, -25, 0}, {10, 185});
        label("rear input outer ring", "Ball bearing 30 × 70 × 20", {0, -33, 0}, {110, 150});
        label("input shaft", "Input, 1450 rpm", {0, 7, 80}, {140, -245});
    }

    sheaf::Scene& scene_;
    Gearbox box_;
    std::shared_ptr<sheaf::Material> paint_ = finish({0.42f, 0.58f, 0.74f}, 0, 0.45f);
    std::shared_ptr<sheaf::Material> anodised_ = finish({0.3f, 0.66f, 0.66f}, 0.2f, 0.4f);
    std::shared_ptr<sheaf::Material> steel_ = finish({0.8f, 0.82f, 0.85f}, 0.8f, 0.35f);
    std::shared_ptr<sheaf::Material> race_ = finish({0.74f, 0.77f, 0.83f}, 0.8f, 0.3f);
    std::shared_ptr<sheaf::Material> chrome_ = finish({0.95f, 0.95f, 0.95f}, 1, 0.2f);
    std::shared_ptr<sheaf::Material> bronze_ = finish({0.92f, 0.72f, 0.36f}, 0.8f, 0.35f);
    std::shared_ptr<sheaf::Material> zinc_ = finish({0.72f, 0.73f, 0.76f}, 0.8f, 0.4f);
    sheaf::MeshPart longBolt_ = solid(makeHexBolt(boltDiameter, 42), zinc_);
    sheaf::MeshPart shortBolt_ = solid(makeHexBolt(boltDiameter, 24), zinc_);
};

} // namespace

void Gearbox::explode(sheaf::Scene& scene, double amount) const {
    for (const Piece& piece : pieces) scene.setPosition(piece.node, piece.home + amount * piece.travel);
}

Gearbox addGearbox(sheaf::Scene& scene) {
    return Fitter(scene).assemble();
}

} // namespace assembly
