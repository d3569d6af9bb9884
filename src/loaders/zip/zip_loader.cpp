#include "loaders/zip/zip_loader.hpp"

#include "loaders/zip/zip_archive.hpp"

namespace sheaf {
namespace {

class ZipLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Archive); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return extension == ".zip" || extension == ".kmz" || startsLikeZip(data);
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        // The archive outlives this call, and bytes with no owner may not.
        const FileData kept = data.owner ? data : FileData::from({data.bytes.begin(), data.bytes.end()});
        try {
            return std::make_shared<ZipArchive>(kept, context.limits());
        } catch (const Error&) {
            if (startsLikeZip(data)) throw;
            return nullptr; // Something else, under the name of an archive.
        }
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeZipLoader() {
    return std::make_shared<ZipLoader>();
}

} // namespace sheaf
