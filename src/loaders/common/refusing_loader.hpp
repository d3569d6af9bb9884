#pragma once

#include <sheaf/core/error.hpp>
#include <sheaf/resource/loader.hpp>

#include <string>

namespace sheaf {

/// Stands where the loader of a format that was left out would be, and says how to get it.
class RefusingLoader final : public IResourceLoader {
public:
    using Claims = bool (*)(std::string_view extension, const FileData& data);

    RefusingLoader(std::type_index type, Claims claims, std::string message)
        : type_(type), claims_(claims), message_(std::move(message)) {}

    [[nodiscard]] std::type_index resourceType() const override { return type_; }
    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        return claims_(extension, data);
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/, LoadContext& /*context*/) const override {
        throw Error(ErrorCode::Unsupported, message_);
    }

private:
    std::type_index type_;
    Claims claims_;
    std::string message_;
};

} // namespace sheaf
