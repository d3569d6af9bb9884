#include "picture_files.hpp"

#include "jobs.hpp"
#include "json.hpp"
#include "output_files.hpp"
#include "system.hpp"

#include <cstdio>
#include <iomanip>
#include <locale>
#include <sstream>

namespace sheaf::cli {
namespace {
namespace fs = std::filesystem;

/// A file's bytes as a resource, so that the manager writes them as safely as any other.
struct RawFile : IResource {
    RawFile(std::string start, std::span<const std::byte> rest) : header(std::move(start)), body(rest) {}

    std::string header;
    std::span<const std::byte> body;
};

class RawFileSaver final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(RawFile); }
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override {
        return false;
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/, LoadContext& /*context*/) const override {
        return nullptr;
    }
    [[nodiscard]] bool canSave(std::string_view /*extension*/) const override { return true; }
    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& /*context*/) const override {
        const auto& file = dynamic_cast<const RawFile&>(resource);
        std::vector<std::byte> bytes(file.header.size() + file.body.size());
        std::ranges::copy(file.body, std::ranges::copy(std::as_bytes(std::span(file.header)), bytes.begin()).out);
        return bytes;
    }
};

RawFile asNpy(const Capture& capture, char type, std::span<const std::byte> values) {
    const std::size_t channels = values.size() / 4 / capture.width / capture.height;
    return {npyHeader(type, capture.height, capture.width, channels), values};
}

/// One of the arrays that a capture may hold.
struct Array {
    const char* ending;
    bool isWanted;
    char type;
    std::span<const std::byte> values;
};

std::array<Array, 6> arraysOf(const Capture& capture, const Outputs& outputs, bool hasImage) {
    const auto bytes = [](const auto& values) { return std::as_bytes(std::span(values)); };
    return {{{".linear.npy", outputs.color == ColorOutput::Linear && !hasImage, 'f',
              capture.color ? capture.color->pixels() : std::span<const std::byte>()},
             {".depth.npy", outputs.depth, 'f', bytes(capture.depth)},
             {".normals.npy", outputs.normals, 'f', bytes(capture.normals)},
             {".ids.npy", outputs.ids, 'u', bytes(capture.ids)},
             {".labels.npy", outputs.labels, 'u', bytes(capture.labels)},
             {".motion.npy", outputs.motion, 'f', bytes(capture.motion)}}};
}

Json rowsOf(const glm::dmat4& matrix) {
    Json rows = Json::array();
    for (int row = 0; row < 4; ++row) rows.push_back({matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
    return rows;
}

Json describeObject(const Scene& scene, const Region& region) {
    const NodeId node = scene.nodeWithId(region.value);
    NodeId labelled = node;
    while (labelled && !scene.style(labelled).label) labelled = scene.parent(labelled);
    const Transform world = scene.worldTransform(node);
    const Bounds local = scene.localBounds(node);
    return {{"id", region.value},
            {"name", scene.name(node)},
            {"label", labelled ? *scene.style(labelled).label : 0},
            {"pixels", region.pixels},
            {"box2d", {{"min", {region.min.x, region.min.y}}, {"max", {region.max.x, region.max.y}}}},
            {"box3d", toJson(local.transformed(world))},
            {"localBox", toJson(local)},
            {"localToWorld", rowsOf(world.matrix())}};
}

void writeToStandardOutput(std::span<const std::byte> bytes) {
    makeBinary(stdout);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throw Error(ErrorCode::Io, "standard output cannot be written");
}

} // namespace

bool isPiped(const RenderRequest& request) {
    return request.output == "-" || request.output == "/dev/stdout";
}

std::string pictureExtension(const RenderRequest& request) {
    if (isPiped(request) || namesManyModels(request)) return "." + request.format.value_or("png");
    std::string extension = toText(toPath(request.output).extension());
    for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
    return extension;
}

PictureFiles::PictureFiles(const fs::path& picture, std::optional<int> number, const RenderRequest& request)
    : picture_(picture), outputs_(request.settings.outputs), saving_(request.saving),
      extension_(pictureExtension(request)), isPiped_(isPiped(request)),
      hasImage_(outputs_.color == ColorOutput::Srgb ||
                (outputs_.color == ColorOutput::Linear && extension_ == ".exr")) {
    if (!number) return;
    std::ostringstream ending;
    ending << '-' << std::setw(4) << std::setfill('0') << *number << toText(picture.extension());
    picture_ = withEnding(ending.str());
}

void PictureFiles::addSavers(ResourceManager& resources) {
    resources.addLoader(std::make_shared<RawFileSaver>());
}

fs::path PictureFiles::withEnding(const std::string& ending) const {
    return fs::path(picture_).replace_extension() += toPath(ending);
}

bool PictureFiles::hasData() const {
    return std::ranges::any_of(arraysOf({}, outputs_, hasImage_), &Array::isWanted);
}

std::vector<fs::path> PictureFiles::paths() const {
    std::vector<fs::path> all;
    if (hasImage_) all.push_back(picture_);
    for (const Array& array : arraysOf({}, outputs_, hasImage_))
        if (array.isWanted) all.push_back(withEnding(array.ending));
    if (hasData()) all.push_back(withEnding(".json"));
    return all;
}

void PictureFiles::describe(const Capture& capture, const Scene& scene, const Camera& camera, double time) {
    const auto [fx, fy, cx, cy, width, height] = camera.intrinsics({capture.width, capture.height});
    Json objects = Json::array();
    for (const Region& region : findRegions(capture.ids, width)) objects.push_back(describeObject(scene, region));
    description_ =
        format({{"time", time},
                {"projection", camera.lens.projection == Projection::Perspective ? "perspective" : "orthographic"},
                {"intrinsics", {{"fx", fx}, {"fy", fy}, {"cx", cx}, {"cy", cy}, {"width", width}, {"height", height}}},
                {"K", {{fx, 0, cx}, {0, fy, cy}, {0, 0, 1}}},
                {"worldToCamera", rowsOf(camera.worldToOpenCv())},
                {"objects", std::move(objects)}},
               -1);
}

void PictureFiles::save(const Capture& capture, ResourceManager& resources) const {
    if (isPiped_) return writeToStandardOutput(resources.saveToMemory(*capture.color, "picture" + extension_, saving_));
    if (hasImage_) resources.save(*capture.color, picture_, saving_);
    for (const Array& array : arraysOf(capture, outputs_, hasImage_))
        if (array.isWanted) resources.save(asNpy(capture, array.type, array.values), withEnding(array.ending));
    if (hasData()) resources.save(RawFile(description_, {}), withEnding(".json"));
}

} // namespace sheaf::cli
