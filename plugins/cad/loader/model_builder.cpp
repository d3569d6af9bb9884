#include "loader/model_builder.hpp"

#include <sheaf/core/error.hpp>

#include <array>

namespace sheaf::cad {
namespace {

constexpr double millimeter = 0.001;
using ColorKey = std::array<float, 4>;

/// Light grey for none, as in the other formats.
ColorKey keyOf(const Color& color) {
    const glm::vec4 value = color.value_or(glm::vec4(0.6f, 0.6f, 0.6f, 1));
    return {value.r, value.g, value.b, value.a};
}

/// From a finished model, in metres with Y up, back to the space of the file.
Transform toFileSpace(UpAxis upAxis) {
    const glm::mat3 turn = upAxis == UpAxis::Z   ? glm::mat3(1, 0, 0, 0, 0, 1, 0, -1, 0)
                           : upAxis == UpAxis::X ? glm::mat3(0, -1, 0, 1, 0, 0, 0, 0, 1)
                                                 : glm::mat3(1);
    return {turn * static_cast<float>(1 / millimeter), glm::dvec3(0)};
}

class ModelBuilder {
public:
    ModelBuilder(Reply reply, UpAxis upAxis, LoadContext& context)
        : reply_(std::move(reply)), upAxis_(upAxis), context_(context) {}

    std::shared_ptr<Model> build() && {
        for (const std::string& warning : reply_.warnings) context_.warn(warning);
        for (Shape& shape : reply_.shapes) meshes_.push_back(takeMeshes(shape));
        checkNodes(reply_.nodes.size());
        for (const Node& node : reply_.nodes) addNode(node);
        for (std::uint32_t i = 0; i < reply_.nodes.size(); ++i)
            if (!reply_.nodes[i].file.empty()) addFile(reply_.nodes[i].file, i);
        if (model_.geometries.empty())
            throw Error(ErrorCode::InvalidData, "it has no faces or curves that can be drawn; export it again");
        model_.name = model_.nodes.front().name;
        return context_.finishModel(std::move(model_), {millimeter, upAxis_});
    }

private:
    /// A model that is loaded from a file that this one names.
    struct Included {
        /// Null if it is missing.
        std::shared_ptr<const Model> model;
        std::uint32_t firstGeometry = 0;
    };

    static std::vector<std::shared_ptr<Mesh>> takeMeshes(Shape& shape) {
        std::vector<std::shared_ptr<Mesh>> meshes;
        meshes.reserve(shape.patches.size());
        for (Patch& patch : shape.patches)
            meshes.push_back(
                std::make_shared<Mesh>(MeshData{.positions = std::move(patch.positions),
                                                .normals = std::move(patch.normals),
                                                .indices = std::move(patch.indices),
                                                .primitive = patch.isLines ? Primitive::Lines : Primitive::Triangles}));
        return meshes;
    }

    void checkNodes(std::size_t count) const {
        if (count > context_.limits().nodes)
            throw Error(ErrorCode::LimitExceeded, "its assemblies make more than " +
                                                      std::to_string(context_.limits().nodes) +
                                                      " nodes (Limits::nodes)");
    }

    void addNode(const Node& node) {
        ModelNode added{.name = node.name, .parent = node.parent, .transform = Transform(node.transform)};
        added.flags.visible = node.isVisible;
        if (node.shape && !reply_.shapes.at(*node.shape).patches.empty()) {
            added.transform = added.transform * Transform::at(reply_.shapes[*node.shape].origin);
            added.geometry = geometryOf(*node.shape, node.color);
        }
        model_.nodes.push_back(std::move(added));
    }

    /// A part that is placed in several colours is one geometry for each, and they share its meshes.
    std::uint32_t geometryOf(std::uint32_t index, const Color& color) {
        const auto next = static_cast<std::uint32_t>(model_.geometries.size());
        const auto [entry, isNew] = geometries_.try_emplace({index, keyOf(color)}, next);
        if (!isNew) return entry->second;
        const Shape& shape = reply_.shapes[index];
        GeometryObject geometry{shape.name};
        for (std::size_t i = 0; i < shape.patches.size(); ++i) {
            const Patch& patch = shape.patches[i];
            geometry.parts.push_back({meshes_[index][i], materialOf(patch.color ? patch.color : color, patch.isLines)});
        }
        model_.geometries.push_back(std::move(geometry));
        return next;
    }

    std::shared_ptr<Material> materialOf(const Color& color, bool isLines) {
        const ColorKey key = keyOf(color);
        std::shared_ptr<Material>& material = materials_[{key, isLines}];
        if (material) return material;
        // IGES is mostly loose surfaces, which face either way.
        return material =
                   context_.createMaterial({.name = color ? "color" : "default",
                                            .effect = isLines ? Effect::unlit() : Effect::pbr(),
                                            .parameters = {{"baseColor", glm::vec4(key[0], key[1], key[2], key[3])}},
                                            .alphaMode = key[3] < 1 ? AlphaMode::Blend : AlphaMode::Opaque,
                                            .doubleSided = true});
    }

    const Included& include(const std::string& file) {
        const auto [entry, isNew] = included_.try_emplace(file);
        Included& included = entry->second;
        if (!isNew) return included;
        try {
            included.model = context_.load<Model>({file});
        } catch (const Error& error) {
            if (error.code() != ErrorCode::NotFound && error.code() != ErrorCode::AccessDenied) throw;
            context_.warn(std::string("a part is left out: ") + error.what());
            return included;
        }
        included.firstGeometry = static_cast<std::uint32_t>(model_.geometries.size());
        const std::vector<GeometryObject>& geometries = included.model->data().geometries;
        model_.geometries.insert(model_.geometries.end(), geometries.begin(), geometries.end());
        return included;
    }

    void addFile(const std::string& file, std::uint32_t parent) {
        const auto& [model, firstGeometry] = include(file);
        if (!model) return;
        const auto firstNode = static_cast<std::uint32_t>(model_.nodes.size());
        checkNodes(firstNode + model->data().nodes.size());
        for (const ModelNode& node : model->data().nodes)
            model_.nodes.push_back(
                {.name = node.name,
                 .parent = node.parent ? firstNode + *node.parent : parent,
                 .transform = node.parent ? node.transform : toFileSpace(upAxis_) * node.transform,
                 .geometry = node.geometry ? ModelIndex(firstGeometry + *node.geometry) : std::nullopt,
                 .flags = node.flags});
    }

    Reply reply_;
    UpAxis upAxis_;
    LoadContext& context_;
    /// For each patch of each shape.
    std::vector<std::vector<std::shared_ptr<Mesh>>> meshes_;
    std::map<std::pair<std::uint32_t, ColorKey>, std::uint32_t> geometries_;
    std::map<std::pair<ColorKey, bool>, std::shared_ptr<Material>> materials_;
    std::map<std::string, Included> included_;
    ModelData model_;
};

} // namespace

std::shared_ptr<Model> buildModel(Reply reply, UpAxis upAxis, LoadContext& context) {
    return ModelBuilder(std::move(reply), upAxis, context).build();
}

} // namespace sheaf::cad
