#pragma once

#include <sheaf/resource/load_options.hpp>
#include <sheaf/resource/model.hpp>

#include <functional>

namespace sheaf {

/// Brings a model to metres and Y up through the transforms of its roots. No vertex is touched.
void applyConvention(ModelData& model, double metersPerUnit, UpAxis upAxis);

/// Generates the normals and tangents that a model's materials need and its meshes lack. A mesh for which `isShared`
/// holds is replaced by a copy, and any other is changed in place. If `staysFlat`, normals are generated only where
/// tangents need them.
void completeMeshes(ModelData& model, float creaseDegrees, bool staysFlat,
                    const std::function<bool(const Mesh&)>& isShared);

} // namespace sheaf
