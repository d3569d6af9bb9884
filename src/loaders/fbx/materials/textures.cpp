#include "loaders/fbx/materials/textures.hpp"

#include "loaders/common/base64.hpp"
#include "loaders/common/mesh_repair.hpp"

namespace sheaf::fbx {
namespace {

/// Of a texture or a video, which is what FBX calls an image.
std::string fileNameOf(const Object& object) {
    for (const std::string_view key : {"RelativeFilename", "FileName", "Filename"})
        if (const std::string_view name = object.record->child(key).value().text; !name.empty())
            return decodeText(name, object.record->encoding);
    return {};
}

bool hasContent(const Object& video) {
    return !video.record->child("Content").value().text.empty();
}

glm::mat3x2 uvTransformOf(const Properties& texture, bool isFromBlender) {
    glm::vec2 scale = texture.vector("Scaling", glm::dvec3(1));
    auto angle = static_cast<float>(texture.vector("Rotation").z);
    // Blender writes the inverse of both, and the angle in radians.
    scale = isFromBlender ? 1.0f / scale : scale;
    angle = isFromBlender ? -angle : glm::radians(angle);
    const float cosine = std::cos(angle), sine = std::sin(angle);
    glm::mat3x2 matrix(scale.x * glm::vec2(cosine, sine), scale.y * glm::vec2(-sine, cosine),
                       glm::vec2(texture.vector("Translation")));
    if (texture.flag("UVSwap")) std::swap(matrix[0], matrix[1]);
    const bool isUsable = scale != glm::vec2(0) && allFinite(matrix * glm::vec3(1));
    return isUsable ? matrix : glm::mat3x2(1);
}

} // namespace

Textures::Textures(const Document& document) : document_(document) {
    for (const Object& object : document.objects())
        if (object.kind == "Video" && hasContent(object)) embedding_.try_emplace(fileNameOf(object), &object);
}

const FileTexture* Textures::find(const Object& texture, int depth) {
    if (texture.kind != "Texture" && texture.kind != "LayeredTexture") return nullptr;
    const auto [entry, isNew] = found_.try_emplace(&texture, nullptr);
    if (!isNew) return entry->second;
    checkNesting(depth, document_.context().limits());

    if (auto request = locateImage(texture)) {
        const Properties& properties = texture.properties;
        const auto wrap = [&](std::string_view mode) { return properties.flag(mode) ? Wrap::Clamp : Wrap::Repeat; };
        const Texture use{.sampler = {wrap("WrapModeU"), wrap("WrapModeV")},
                          .transform = uvTransformOf(properties, document_.isFromBlender())};
        own_[&texture] = {{std::move(*request), use}, properties.text("UVSet")};
        entry->second = &own_[&texture];
    }
    // A stack of layers, or a node of 3ds Max such as Normal Bump, stands for the first image that goes into it.
    for (const Link& input : texture.sources)
        if (!entry->second) entry->second = find(*input.object, depth + 1);
    return entry->second;
}

std::optional<ImageRequest> Textures::locateImage(const Object& texture) {
    const Object* video = texture.sourceOf("Video");
    std::string name = fileNameOf(texture);
    if (name.empty() && video) name = fileNameOf(*video);
    // 3ds Max's OSL bitmap keeps its file among its parameters.
    for (const Property& property : texture.properties.own())
        if (name.empty() && property.name.ends_with("|Filename"))
            name = decodeText(property.text(), texture.record->encoding);

    if (!video || !hasContent(*video)) {
        const auto other = embedding_.find(video ? fileNameOf(*video) : name);
        video = other != embedding_.end() && !name.empty() ? other->second : nullptr;
    }
    if (video) return ImageRequest{{name.empty() ? video->name : name}, contentOf(*video)};
    if (name.empty()) return {};
    return ImageRequest{{name}};
}

FileData Textures::contentOf(const Object& video) {
    const Record& content = video.record->child("Content");
    if (content.encoding != Encoding::Text) return {std::as_bytes(std::span(content.value().text))};

    const auto [entry, isNew] = decoded_.try_emplace(&video);
    if (!isNew) return entry->second;
    // Base64, in several pieces if it is long.
    std::vector<std::byte> bytes;
    ValueReader pieces(content);
    for (Value piece = pieces.next(); piece.kind != Value::Kind::Missing; piece = pieces.next()) {
        const auto decoded = decodeBase64(piece.text);
        if (!decoded) fail(ErrorCode::InvalidData, "the embedded image \"", video.name, "\" is not base64");
        bytes.insert(bytes.end(), decoded->begin(), decoded->end());
    }
    entry->second = FileData::from(std::move(bytes));
    return entry->second;
}

} // namespace sheaf::fbx
