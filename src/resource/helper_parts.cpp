#include <sheaf/resource/helper_parts.hpp>

#include <algorithm>
#include <utility>

namespace sheaf {

DebugLines::DebugLines(float width)
    : part_{std::make_shared<Mesh>(MeshData{.primitive = Primitive::Lines}),
            std::make_shared<Material>(Effect::unlit(), "debug lines")} {
    part_.material->set("lineWidth", width);
}

void DebugLines::add(const glm::vec3& from, const glm::vec3& to, const glm::vec3& color) {
    for (const glm::vec3& end : {from, to}) {
        pending_.indices.push_back(static_cast<std::uint32_t>(pending_.positions.size()));
        pending_.positions.push_back(end);
        pending_.colors.emplace_back(color, 1);
    }
}

void DebugLines::add(const Bounds& bounds, const glm::vec3& color) {
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner)
        for (const int axisBit : {1, 2, 4})
            if ((corner & axisBit) == 0) add(bounds.corner(corner), bounds.corner(corner | axisBit), color);
}

void DebugLines::show() {
    pending_.primitive = Primitive::Lines;
    part_.mesh->setData(std::exchange(pending_, {}));
}

MeshPart makeShadowCatcher(const Bounds& bounds) {
    const float diagonal = std::max(static_cast<float>(glm::length(bounds.size())), 1e-20f);
    const float side = 3 * diagonal, contactMargin = diagonal / 5;
    const glm::vec2 footprint(bounds.size().x / 2, bounds.size().z / 2);
    const std::array lines{glm::vec2(-side / 2), -footprint, footprint, glm::vec2(side / 2)};

    // Three by three quads, of which the middle one is the footprint. The second UV is the way out of that.
    MeshData floor;
    for (std::uint32_t corner = 0; corner < 16; ++corner) {
        const std::uint32_t column = corner % 4, row = corner / 4;
        const glm::vec2 place(lines[column].x, lines[row].y);
        floor.positions.emplace_back(place.x, 0, place.y);
        floor.normals.emplace_back(0, 1, 0);
        floor.uvs[0].push_back(glm::vec2(place.x, -place.y) / side + 0.5f);
        floor.uvs[1].push_back((place - glm::clamp(place, -footprint, footprint)) / contactMargin);
        if (column == 3 || row == 3) continue;
        for (const std::uint32_t step : {0U, 4U, 5U, 0U, 5U, 1U}) floor.indices.push_back(corner + step);
    }
    return {std::make_shared<Mesh>(std::move(floor)), std::make_shared<Material>(Effect::shadowCatcher(), "ground")};
}

Transform shadowCatcherPlace(const Bounds& bounds) {
    return Transform::at(bounds.center() - glm::dvec3(0, bounds.size().y / 2 + 1e-4 * glm::length(bounds.size()), 0));
}

} // namespace sheaf
