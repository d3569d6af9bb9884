#include <sheaf/loaders/builtin_loaders.hpp>

#include "loaders/assimp/assimp_loader.hpp"
#include "loaders/fbx/fbx_loader.hpp"
#include "loaders/font/font_loader.hpp"
#include "loaders/gltf/gltf_loader.hpp"
#include "loaders/image/image_loader.hpp"
#include "loaders/material/material_loader.hpp"
#include "loaders/mesh/mesh_loader.hpp"
#include "loaders/model/model_loader.hpp"
#include "loaders/obj/obj_loader.hpp"
#include "loaders/opengex/opengex_loader.hpp"
#include "loaders/ply/ply_loader.hpp"
#include "loaders/shader/shader_loader.hpp"
#include "loaders/step/cad_refusal.hpp"
#include "loaders/stl/stl_loader.hpp"
#include "loaders/three_mf/three_mf_loader.hpp"
#include "loaders/zip/zip_loader.hpp"

namespace sheaf {

void addBuiltinLoaders(ResourceManager& resources) {
    // Later loaders are tried first, so those that read many formats come before those that read one.
    resources.addLoader(makeAssimpLoader());
    resources.addLoader(makeImageLoader());
    resources.addLoader(makeObjLoader());
    resources.addLoader(makeStlLoader());
    resources.addLoader(makePlyLoader());
    resources.addLoader(makeFbxLoader());
    resources.addLoader(makeGltfLoader());
    resources.addLoader(makeOpenGexLoader());
    resources.addLoader(makeThreeMfLoader());
    resources.addLoader(makeCadRefusal());
    resources.addLoader(makeZipLoader());
    resources.addLoader(makeFontLoader());
    resources.addLoader(makeShaderLoader());
    resources.addLoader(makeEffectLoader());
    resources.addLoader(makeMaterialLoader());
    resources.addLoader(makeMeshLoader());
    resources.addLoader(makeModelLoader());
    addBuiltinNames(resources);
}

} // namespace sheaf
