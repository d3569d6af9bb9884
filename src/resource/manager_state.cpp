#include "resource/manager_state.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"

#include <array>

namespace sheaf {
namespace {

std::array<std::pair<ResourceType, std::string_view>, 7> builtinTypes() {
    return {{{ResourceType::of<Model>(), "a model"},
             {ResourceType::of<Mesh>(), "a mesh"},
             {ResourceType::of<Image>(), "an image"},
             {ResourceType::of<Material>(), "a material"},
             {ResourceType::of<Shader>(), "a shader"},
             {ResourceType::of<Effect>(), "an effect"},
             {ResourceType::of<Archive>(), "an archive"}}};
}

} // namespace

void ManagerState::warn(std::string_view message) {
    const std::scoped_lock lock(handlerMutex);
    if (warningHandler) warningHandler(message);
}

void ManagerState::noteRead(const std::filesystem::path& file) {
    if (!readHandler) return;
    const std::scoped_lock lock(handlerMutex);
    readHandler(file);
}

void ManagerState::forget(const std::filesystem::path& file) {
    ++era;
    inFlight.forget(file);
    cache.forget(file);
}

void ManagerState::forgetAll() {
    ++era;
    inFlight.forgetAll();
    cache.forgetAll();
}

bool ManagerState::hasLoader(std::type_index type, std::string_view extension) const {
    return std::ranges::any_of(
        loaders, [&](const auto& loader) { return loader->resourceType() == type && loader->canLoad(extension, {}); });
}

const IResourceLoader* ManagerState::saverFor(std::type_index type, std::string_view extension) const {
    for (const auto& loader : loaders)
        if (loader->resourceType() == type && loader->canSave(extension)) return loader.get();
    return nullptr;
}

void rethrowNaming(const std::filesystem::path& file) {
    const std::string prefix = toText(file) + ':';
    try {
        throw;
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(prefix)) throw;
        // An argument that a constructor refused came from the file, not from the caller.
        fail(error.code() == ErrorCode::InvalidArgument ? ErrorCode::InvalidData : error.code(), prefix, ' ',
             error.what());
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::LimitExceeded, prefix, " there is not enough memory");
    } catch (const std::filesystem::filesystem_error& error) {
        fail(ErrorCode::Io, prefix, ' ', error.code().message());
    } catch (const std::exception& error) {
        fail(ErrorCode::InvalidData, prefix, ' ', error.what());
    } catch (...) {
        fail(ErrorCode::InvalidData, prefix, " the loader threw something that is not a std::exception");
    }
}

std::string_view describeType(std::type_index type) {
    for (const auto& [builtin, description] : builtinTypes())
        if (builtin.index == type) return description;
    return "this type of resource";
}

std::type_index builtinTypeOf(const IResource& resource) {
    for (const auto& [builtin, description] : builtinTypes())
        if (builtin.includes(resource)) return builtin.index;
    return typeid(resource);
}

} // namespace sheaf
