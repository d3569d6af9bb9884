#include "loaders/opengex/opengex_loader.hpp"

#include "loaders/opengex/scene.hpp"

#include <cmath>

namespace sheaf {
namespace opengex {
namespace {

// clang-format off
constexpr std::string_view knownStructures[] = {
    "Metric", "Name", "Param", "Color", "Texture", "Material", "MaterialRef", "ObjectRef",
    "Node", "BoneNode", "GeometryNode", "LightNode", "CameraNode", "Transform", "Translation", "Rotation", "Scale",
    "GeometryObject", "Mesh", "VertexArray", "IndexArray", "Morph", "MorphWeight",
    "Skin", "Skeleton", "BoneRefArray", "BoneCountArray", "BoneIndexArray", "BoneWeightArray",
    "LightObject", "Atten", "CameraObject", "Clip", "Animation", "Track", "Time", "Value", "Key"};
// clang-format on

double readUnit(const Structure& metric) {
    const double size = metric.values(1)[0];
    if (!std::isfinite(size) || size <= 0) metric.reject("cannot give a unit the size ", size);
    return size;
}

UpAxis readUpAxis(const Structure& metric) {
    const std::string& axis = metric.string();
    if (axis != "y" && axis != "z") metric.reject(R"(must give "y" or "z" as up, not ")", axis, '"');
    return axis == "y" ? UpAxis::Y : UpAxis::Z;
}

Metrics readMetrics(const Structure& root, ModelData& model) {
    Metrics metrics;
    for (const Structure* metric : root.all("Metric")) {
        const std::string_view key = metric->text("key");
        if (key == "distance") metrics.meters = readUnit(*metric);
        if (key == "angle") metrics.radians = readUnit(*metric);
        if (key == "time") metrics.seconds = readUnit(*metric);
        if (key == "up") metrics.upAxis = readUpAxis(*metric);
        if (key == "forward") model.metadata["forward"] = metric->string();
    }
    return metrics;
}

class OpenGexLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".ogex" || data.text().starts_with("Metric (key");
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const FileData file = fromUtf16(data);
        const openddl::Document document(file.text(), knownStructures, context.limits().nesting);
        if (document.root().children.empty()) fail(ErrorCode::InvalidData, "the file has no OpenGEX structures");
        ModelData model;
        Source source{document, context, {context.limits(), data.bytes.size()}, readMetrics(document.root(), model)};
        readScene(source, model);
        return context.finishModel(std::move(model), {source.metrics.meters, source.metrics.upAxis});
    }
};

} // namespace
} // namespace opengex

std::shared_ptr<const IResourceLoader> makeOpenGexLoader() {
    return std::make_shared<opengex::OpenGexLoader>();
}

} // namespace sheaf
