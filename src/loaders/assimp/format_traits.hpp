#pragma once

#include <sheaf/resource/load_context.hpp>

struct aiScene;

namespace sheaf {

/// What Assimp's scene does not say, or says differently from one format or version to the next.
struct FormatTraits {
    Convention convention;
    /// Assimp 5 and 6 turn Half-Life models differently.
    bool ignoresRootTransform = false;

    bool linearMaterialColors = false;
    bool linearVertexColors = false;
    /// Fixed-function formats multiply the texture by the colours. Modelling programs show it in their place.
    bool colorTintsMap = false;
    /// Whether back faces are hidden unless a material says otherwise.
    bool cullsBackFaces = false;
    bool uvTransformAboutCenter = false;
    /// The X3D importer stores "repeats" where the wrap mode belongs.
    bool wrapModeIsRepeatFlag = false;

    /// Blender files hold smooth normals for flat faces too.
    bool ignoresNormals = false;
    /// Half-Life meshes arrive posed, and Assimp 5 gets their bones' offsets wrong.
    bool ignoresBones = false;

    bool camerasFaceMinusZ = false;
    /// Whether the files that Assimp asks for are parts of the model, and not optional extras.
    bool namesOtherModels = false;

    /// `importer` is the first extension of the importer that made `scene` from `data`.
    [[nodiscard]] static FormatTraits of(std::string_view importer, const aiScene& scene, const FileData& data);
};

} // namespace sheaf
