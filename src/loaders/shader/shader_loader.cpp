#include "loaders/shader/shader_loader.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace sheaf {
namespace {

std::string sourceText(const FileData& data) {
    if (data.text().find('\0') != std::string_view::npos)
        fail(ErrorCode::InvalidData, "this is UTF-16 or binary data, not GLSL; save the file as UTF-8");
    return std::string(data.text());
}

class ShaderLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Shader); }

    // GLSL has no one extension, and no signature.
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        std::set<std::string> alreadyRead;
        const auto include = [&](std::string_view name, const std::string& includer) {
            const FileReference reference{.name = std::string(name), .from = toPath(includer)};
            Shader::File file{.name = toText(context.find(reference))};
            // A file is expanded once, so its text is needed once.
            if (alreadyRead.insert(file.name).second) file.text = sourceText(context.read(reference));
            return file;
        };
        return std::make_shared<Shader>(Shader::File{toText(context.path()), sourceText(data)}, include);
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override {
        constexpr std::array extensions{".glsl", ".vert", ".frag", ".geom", ".vs", ".fs", ".gs", ".vsh", ".fsh"};
        return std::ranges::find(extensions, extension) != extensions.end();
    }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& /*context*/) const override {
        const auto bytes = std::as_bytes(std::span(static_cast<const Shader&>(resource).text()));
        return {bytes.begin(), bytes.end()};
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeShaderLoader() {
    return std::make_shared<ShaderLoader>();
}

} // namespace sheaf
