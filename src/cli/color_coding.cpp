#include "color_coding.hpp"

#include <sheaf/core/error.hpp>
#include <sheaf/scene/subject.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace sheaf::cli {
namespace {

std::shared_ptr<Mesh> withHeights(const Mesh& mesh, const Transform& toWorld) {
    MeshData data = mesh.data();
    std::vector<float> heights;
    heights.reserve(data.positions.size());
    for (const glm::vec3& position : data.positions) heights.push_back(static_cast<float>(toWorld.apply(position).y));
    setScalars(data, heights);
    return std::make_shared<Mesh>(std::move(data));
}

/// Nodes that share geometry stand at different heights, so each gets meshes of its own.
void giveHeights(ModelData& model) {
    const std::vector<GeometryObject> shared = std::exchange(model.geometries, {});
    std::vector<Transform> toWorld;
    for (ModelNode& node : model.nodes) {
        toWorld.push_back(node.parent ? toWorld[*node.parent] * node.transform : node.transform);
        if (!node.geometry) continue;
        GeometryObject geometry = shared[*node.geometry];
        std::map<const Mesh*, std::shared_ptr<Mesh>> copies;
        for (MeshPart& part : geometry.parts) {
            std::shared_ptr<Mesh>& copy = copies[part.mesh.get()];
            if (!copy) copy = withHeights(*part.mesh, toWorld.back());
            part.mesh = copy;
            part.levels.clear();
        }
        node.geometry = static_cast<std::uint32_t>(model.geometries.size());
        model.geometries.push_back(std::move(geometry));
    }
}

/// A scanner's few outliers would squeeze all the rest into one colour.
std::array<float, 2> heightsWithoutStrays(const std::shared_ptr<Model>& model, const std::array<float, 2>& all) {
    Scene scene;
    scene.add(model);
    Subject subject(scene);
    if (subject.leaveOutStrays() == 0) return all;
    const Bounds bounds = subject.bounds();
    return {static_cast<float>(bounds.min.y), static_cast<float>(bounds.max.y)};
}

/// Scalars lie in the second UV set, with a V of 0, or of 1 where one is missing. Any other V is of a real UV set.
bool hasScalars(const MeshData& mesh) {
    const auto isScalar = [](const glm::vec2& stored) { return stored.y == 0 || stored == glm::vec2(0, 1); };
    return !mesh.uvs[1].empty() && std::ranges::all_of(mesh.uvs[1], isScalar);
}

} // namespace

ColorCoding::ColorCoding(const Model& plain, const ColorRequest& request) {
    ModelData data = plain.data();
    if (request.source == ColorRequest::Source::Height) giveHeights(data);

    paints_[1]->setDoubleSided(true);
    // Empty for a mesh that has none.
    std::map<const Mesh*, std::vector<float>> scalars;
    std::array<float, 2> ends{INFINITY, -INFINITY};
    for (GeometryObject& geometry : data.geometries) {
        for (MeshPart& part : geometry.parts) {
            const auto [entry, isNew] = scalars.try_emplace(part.mesh.get());
            std::vector<float>& values = entry->second;
            if (isNew && hasScalars(part.mesh->data())) values = scalarsOf(part.mesh->data());
            if (values.empty()) continue;
            part.material = paints_[part.material && part.material->doubleSided() ? 1 : 0];
            part.variants.clear();
            for (const std::uint32_t vertex : part.indices())
                if (const float value = values[vertex]; std::isfinite(value))
                    ends = {std::min(ends[0], value), std::max(ends[1], value)};
        }
    }
    if (ends[0] > ends[1])
        throw Error(ErrorCode::NotFound, "the model has no scalars to colour by; a PLY file can bring them as a vertex "
                                         "property named scalar, scalar_NAME, quality or intensity");
    model_ = std::make_shared<Model>(std::move(data));
    if (request.source == ColorRequest::Source::Height) ends = heightsWithoutStrays(model_, ends);
    map_.fitTo(ends);
    fullRange_ = {map_.low, map_.high};
    restyle(request);
}

void ColorCoding::restyle(const ColorRequest& request) {
    const auto [low, high] = request.range.value_or(fullRange_);
    const ColorMap map{.colors = colorsOf(request.palette), .low = low, .high = high, .bands = request.bands};
    for (const std::shared_ptr<Material>& paint : paints_) {
        paint->setEffect(request.isLit ? Effect::pbr() : Effect::unlit());
        paint->setToneMapped(request.isLit);
        map.applyTo(*paint);
    }
    // Only a map that the materials have accepted reaches the legend.
    map_ = map;
    legendTitle_ = request.title.value_or(request.source == ColorRequest::Source::Height ? "Height, m" : "");
    if (!request.hasLegend) legendTitle_.reset();
}

} // namespace sheaf::cli
