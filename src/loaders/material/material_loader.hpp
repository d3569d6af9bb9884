#pragma once

#include <sheaf/resource/resource_manager.hpp>

namespace sheaf {

/// Loads and saves `.mat`, Sheaf's JSON material.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeMaterialLoader();

/// Loads and saves `.effect`, Sheaf's JSON effect.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeEffectLoader();

/// Registers the effects and shaders that any material file may name.
void addBuiltinNames(ResourceManager& resources);

} // namespace sheaf
