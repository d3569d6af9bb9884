#include <sheaf/resource/helper_parts.hpp>

#include <sheaf/geometry/primitives.hpp>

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
    const auto side = static_cast<float>(3 * glm::length(bounds.size()));
    return {std::make_shared<Mesh>(makePlane({.size = glm::vec2(side)})),
            std::make_shared<Material>(Effect::shadowCatcher(), "ground")};
}

Transform shadowCatcherPlace(const Bounds& bounds) {
    return Transform::at(bounds.center() - glm::dvec3(0, bounds.size().y / 2 + 1e-4 * glm::length(bounds.size()), 0));
}

} // namespace sheaf
