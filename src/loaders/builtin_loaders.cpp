#include <sheaf/loaders/builtin_loaders.hpp>

#include "loaders/image/image_loader.hpp"

namespace sheaf {

void addBuiltinLoaders(ResourceManager& resources) {
    // Later loaders are tried first, so those that read many formats come before those that read one.
    resources.addLoader(makeImageLoader());
}

} // namespace sheaf
