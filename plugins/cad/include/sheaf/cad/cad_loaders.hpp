#pragma once

#include <sheaf/resource/resource_manager.hpp>

#include <filesystem>

#ifndef SHEAF_CAD_READER
/// Where `sheaf-cad-reader` was built or installed. The CMake target `sheaf::cad` defines it.
#define SHEAF_CAD_READER ""
#endif

namespace sheaf {

/// How STEP and IGES files become meshes.
struct CadOptions {
    /// How far triangles may stray from the true surfaces, as a share of the model's diagonal.
    double tolerance = 0.0005;
    /// How far a curve may turn within one triangle, from 1 to 90. It keeps small holes round.
    double angleDegrees = 20;
    /// Neither format declares one. Most programs write Z up, but SolidWorks, Inventor and Creo write Y up.
    UpAxis upAxis = UpAxis::Z;
    /// The program that runs OpenCASCADE. If it is not there, it is looked for beside yours, and then on the `PATH`.
    std::filesystem::path reader = SHEAF_CAD_READER;
};

/// Adds the loader of STEP and IGES files. Call it after `addBuiltinLoaders`. Throws if an option is out of range.
SHEAF_API void addCadLoaders(ResourceManager& resources, const CadOptions& options = {});

} // namespace sheaf
