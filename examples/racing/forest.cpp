// A tree is a trunk and a few dozen cards, each with a cut-out picture of a bough. Sheaf keeps the cards' coverage
// through their mipmaps, so the same tree serves from the roadside to the furthest hill.
#include "modelling.hpp"
#include "random.hpp"
#include "scenery.hpp"

#include <sheaf/geometry/primitives.hpp>

namespace racing {
namespace {

constexpr int treeCount = 6000;

/// It grows from the middle of the bottom edge to that of the top.
Canvas paintFirBough(Random& random) {
    Canvas canvas(128);
    for (int twig = 0; twig < 34; ++twig) {
        const float along = static_cast<float>(twig) / 34;
        const float reach = std::min(0.12f + along, 0.68f * (1 - along)) * (twig % 2 == 0 ? 1.f : -1.f);
        const glm::vec2 root(0.5f, 1 - 0.92f * along), tip = root + glm::vec2(reach, -0.6f * std::abs(reach));
        for (int needle = 0; needle < 36; ++needle) {
            const float outwards = random.between(0, 1);
            const glm::vec2 base = glm::mix(root, tip, outwards);
            const glm::vec2 point = base + 0.04f * glm::vec2(random.inCube());
            canvas.stroke(base, point, 0.008f, glm::vec3(0.62f + 0.3f * outwards + random.between(-0.1f, 0.1f)));
        }
    }
    return canvas;
}

Canvas paintLeaves(Random& random) {
    Canvas canvas(128);
    for (int leaf = 0; leaf < 260; ++leaf) {
        const float angle = random.between(0, 2 * pi);
        const glm::vec2 outwards(std::cos(angle), std::sin(angle));
        const glm::vec2 stem = 0.5f + 0.43f * std::pow(random.between(0, 1), 0.65f) * outwards;
        const glm::vec2 tip = stem + 0.02f * (outwards + glm::vec2(random.inCube()));
        canvas.stroke(stem, tip, 0.018f, glm::vec3(random.between(0.68f, 1)));
    }
    return canvas;
}

struct Card {
    glm::vec3 center, halfAcross, halfAlong;
    /// Of the crown, not of the card, so that the tree is lit as one rounded thing.
    glm::vec3 normal;
    float brightness;
};

void addCard(sheaf::MeshData& crown, const Card& card) {
    const auto first = static_cast<std::uint32_t>(crown.positions.size());
    for (const glm::vec2& uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)}) {
        crown.positions.push_back(card.center + (2 * uv.x - 1) * card.halfAcross + (2 * uv.y - 1) * card.halfAlong);
        crown.normals.push_back(glm::normalize(card.normal));
        crown.uvs[0].push_back(uv);
        crown.colors.emplace_back(glm::vec3(card.brightness), 1);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) crown.indices.push_back(first + corner);
}

/// Turning by the golden angle spreads any number of boughs evenly around a trunk.
glm::vec3 boughDirection(int bough) {
    return turned(2.4f * static_cast<float>(bough), yAxis).basis * zAxis;
}

sheaf::MeshData firCrown(Random& random) {
    constexpr int boughs = 64;
    sheaf::MeshData crown;
    for (int bough = 0; bough < boughs; ++bough) {
        const float height = static_cast<float>(bough) / (boughs - 1);
        const float size = glm::mix(2.1f, 0.55f, height) * random.between(0.85f, 1.15f);
        const glm::vec3 outwards = boughDirection(bough);
        const glm::vec3 along = size * glm::normalize(outwards - glm::mix(0.6f, 1.7f, height * height) * yAxis);
        const glm::vec3 across = 0.75f * size * (glm::cross(outwards, yAxis) + random.between(-0.5f, 0.5f) * yAxis);
        const glm::vec3 root = glm::mix(3.4f, 12.4f, height) * yAxis;
        addCard(crown, {root + along, across, along, outwards + 0.6f * yAxis, glm::mix(0.65f, 1.f, height)});
    }
    return crown;
}

sheaf::MeshData leafyCrown(Random& random) {
    constexpr int boughs = 56;
    sheaf::MeshData crown;
    for (int bough = 0; bough < boughs; ++bough) {
        const float height = glm::mix(-0.85f, 0.98f, static_cast<float>(bough) / (boughs - 1));
        const glm::vec3 outwards = std::sqrt(1 - height * height) * boughDirection(bough) + height * yAxis;
        const glm::vec3 center = 6.f * yAxis + outwards * glm::vec3(2.7f, 3.5f, 2.7f) * random.between(0.6f, 1.1f);
        const glm::vec3 facing = glm::normalize(outwards + 0.7f * random.inCube());
        const glm::vec3 across = 1.5f * glm::normalize(glm::cross(random.inCube(), facing));
        addCard(crown, {center, across, glm::cross(facing, across), outwards + 0.4f * yAxis, 0.8f + 0.2f * height});
    }
    return crown;
}

sheaf::GeometryObject makeTree(sheaf::MeshData crown, const Canvas& bough) {
    const auto foliage = plainMaterial(1);
    foliage->setTexture("baseColorMap", {bough.image(), {sheaf::Wrap::Clamp, sheaf::Wrap::Clamp}});
    foliage->setAlphaMode(sheaf::AlphaMode::Mask).setDoubleSided(true);

    MeshBuilder trunk;
    trunk.shape(sheaf::makeCone(0.32f, 10, 6), sheaf::Transform::at({0, 4, 0}), {0.14f, 0.13f, 0.4f});
    sheaf::MeshPart wood = trunk.part(plainMaterial(1));
    wood.drawDistance = 250;
    return {.parts = {{std::make_shared<sheaf::Mesh>(std::move(crown)), foliage}, wood}};
}

/// Trees keep behind the barriers and the grandstand, and leave meadows between their woods.
bool isWooded(const Track& track, const glm::vec2& place) {
    const TrackPosition position = track.locate(place);
    const float clearance = position.distance < 70 ? 32 : Track::barrierOffset + 5;
    return std::abs(position.offset) > clearance && smoothNoise(place / 35.f) > 0.3f;
}

} // namespace

void addForest(sheaf::Scene& scene, const Track& track) {
    Random random;
    const Canvas needles = paintFirBough(random), leaves = paintLeaves(random);
    const sheaf::ObjectId fir = scene.addObject(makeTree(firCrown(random), needles));
    const sheaf::ObjectId beech = scene.addObject(makeTree(leafyCrown(random), leaves));

    // The cards are grey, and each tree gets its colour as a tint, which splits no batch.
    constexpr glm::vec3 darkGreen(0.05f, 0.15f, 0.06f), green(0.16f, 0.29f, 0.05f);
    constexpr glm::vec3 gold(0.75f, 0.52f, 0.04f), rust(0.7f, 0.17f, 0.025f);
    for (int planted = 0; planted < treeCount;) {
        const glm::vec2 place = Track::center + 360.f * glm::vec2(random.inCube());
        if (!isWooded(track, place)) continue;
        const bool isFir = random.between(0, 1) < 0.3f + 0.7f * smoothNoise(place / 90.f);
        const sheaf::Transform stance = sheaf::Pose{.position = inWorld(place, terrainHeight(track, place)),
                                                    .scale = glm::vec3(random.between(0.7f, 1.3f))};
        const sheaf::NodeId tree =
            scene.add(isFir ? fir : beech, {.transform = stance * turned(random.between(0, 2 * pi), yAxis)});
        const float shade = random.between(0, 1);
        scene.setTint(tree, {isFir ? glm::mix(darkGreen, green, shade) : glm::mix(gold, rust, shade * shade), 1});
        ++planted;
    }
}

} // namespace racing
