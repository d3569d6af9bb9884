#include "loaders/assimp/scene_import.hpp"
#include "loaders/common/mesh_repair.hpp"

#include <algorithm>

namespace sheaf {
namespace {

/// Where two of Assimp's types serve one role, the first wins.
constexpr std::pair<aiTextureType, MapRole> textureRoles[] = {
    {aiTextureType_BASE_COLOR, MapRole::Color},
    {aiTextureType_DIFFUSE, MapRole::Color},
    {aiTextureType_SPECULAR, MapRole::Specular},
    {aiTextureType_EMISSION_COLOR, MapRole::Emissive},
    {aiTextureType_EMISSIVE, MapRole::Emissive},
    {aiTextureType_OPACITY, MapRole::Opacity},
    {aiTextureType_NORMALS, MapRole::Normal},
    {aiTextureType_NORMAL_CAMERA, MapRole::Normal},
    {aiTextureType_HEIGHT, MapRole::Bump},
    {aiTextureType_DISPLACEMENT, MapRole::Height},
    {aiTextureType_AMBIENT_OCCLUSION, MapRole::Occlusion},
    {aiTextureType_METALNESS, MapRole::Metallic},
    {aiTextureType_DIFFUSE_ROUGHNESS, MapRole::Roughness},
};

using RawImages = std::map<const aiTexture*, std::shared_ptr<Image>>;

std::shared_ptr<Image> decodeTexels(const aiTexture& texture, const Limits& limits) {
    const std::uint64_t count = std::uint64_t{texture.mWidth} * texture.mHeight;
    if (count > limits.imagePixels ||
        std::max(texture.mWidth, texture.mHeight) > static_cast<unsigned>(limits.imageSide))
        fail(ErrorCode::LimitExceeded, "an embedded image is ", texture.mWidth, " by ", texture.mHeight,
             " pixels; raise Limits::imageSide and Limits::imagePixels");
    std::vector<std::byte> pixels;
    pixels.reserve(count * 4);
    for (const aiTexel& texel : std::span(texture.pcData, count))
        for (const unsigned char channel : {texel.r, texel.g, texel.b, texel.a}) pixels.push_back(std::byte{channel});
    return std::make_shared<Image>(ImageFormat{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)},
                                   std::move(pixels));
}

class MaterialReader {
public:
    MaterialReader(const aiMaterial& material, const SceneImport& import, RawImages& rawImages)
        : material_(material), import_(import), traits_(import.traits), rawImages_(rawImages) {}

    SourceMaterial read(bool hasVertexColors, MaterialBinding& binding) && {
        const aiString name = get<aiString>(AI_MATKEY_NAME).value_or(aiString());
        readMaps(binding);
        const auto& effects = import_.repairs.effectTextures;
        if (const auto effect = effects.find(name.C_Str()); effect != effects.end())
            for (const auto& [role, file] : effect->second) result_.maps.try_emplace(role, SourceMap{{{file}}});
        // Assimp makes these materials up for files that have none.
        const bool isMadeUp = name == aiString(AI_DEFAULT_MATERIAL_NAME) || name == aiString("%%%DEFAULT");
        if (isMadeUp && result_.maps.empty() && isGrey()) return SourceMaterial::plain(hasVertexColors);

        result_.name = toName(name);
        result_.doubleSided = !traits_.cullsBackFaces || get<int>(AI_MATKEY_TWOSIDED).value_or(0) != 0;
        result_.colorTintsMap = traits_.colorTintsMap;
        readPhysical();
        readColors();
        if (!result_.color && hasVertexColors) result_.color = glm::vec3(1);
        if (get<int>(AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading) makeUnlit();
        return std::move(result_);
    }

private:
    template <class T>
    std::optional<T> get(const char* key, unsigned type = 0, unsigned index = 0) const {
        T value{};
        if (material_.Get(key, type, index, value) == aiReturn_SUCCESS) return value;
        return {};
    }
    std::optional<glm::vec3> color(const char* key, unsigned type = 0, unsigned index = 0) const {
        const auto value = get<aiColor3D>(key, type, index);
        if (!value) return {};
        const glm::vec3 stored(value->r, value->g, value->b);
        return traits_.linearMaterialColors || result_.shading == Shading::Physical ? stored
                                                                                    : brightSrgbToLinear(stored);
    }
    [[nodiscard]] bool isGrey() const {
        const glm::vec3 diffuse = color(AI_MATKEY_COLOR_DIFFUSE).value_or(glm::vec3(0));
        return diffuse == glm::vec3(diffuse.r);
    }

    void readPhysical() {
        const auto metallic = get<float>(AI_MATKEY_METALLIC_FACTOR), roughness = get<float>(AI_MATKEY_ROUGHNESS_FACTOR);
        // A roughness alone may only have been derived from a shininess.
        if (!metallic && !result_.maps.contains(MapRole::Metallic) && !result_.maps.contains(MapRole::Roughness))
            return;
        result_.shading = Shading::Physical;
        if (metallic) result_.physical["metallic"] = std::clamp<double>(*metallic, 0, 1);
        if (roughness) result_.physical["roughness"] = std::clamp<double>(*roughness, 0, 1);
    }

    void readColors() {
        result_.color = color(AI_MATKEY_BASE_COLOR);
        const aiColor4D diffuse = get<aiColor4D>(AI_MATKEY_COLOR_DIFFUSE).value_or(aiColor4D(1));
        // Transparent black was never set.
        if (!result_.color && diffuse != aiColor4D(0)) result_.color = color(AI_MATKEY_COLOR_DIFFUSE);
        result_.emissive = color(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
        if (traits_.colorTintsMap && result_.emissive != glm::vec3(0) && result_.maps.contains(MapRole::Color))
            result_.maps.try_emplace(MapRole::Emissive, result_.maps.at(MapRole::Color));

        // Exporters disagree on which end of the scale is opaque, and nobody exports what cannot be seen.
        const float opacity = get<float>(AI_MATKEY_OPACITY).value_or(diffuse.a);
        result_.opacity = opacity > 0 ? opacity : 1;

        const int model = get<int>(AI_MATKEY_SHADING_MODEL).value_or(aiShadingMode_Phong);
        if (model == aiShadingMode_Gouraud || model == aiShadingMode_Flat) return;
        const float strength =
            get<float>(AI_MATKEY_SHININESS_STRENGTH).value_or(get<float>("$mat.blend.specular.intensity").value_or(1));
        result_.specular = color(AI_MATKEY_COLOR_SPECULAR).value_or(glm::vec3(0)) * strength;
        // Below 1 it is no exponent but the eccentricity of the original Blinn model, which is a roughness.
        const float shininess = get<float>(AI_MATKEY_SHININESS).value_or(0);
        result_.specularPower = shininess > 0 && shininess < 1 ? 2 / (shininess * shininess) : shininess;
    }

    /// Collada's unlit material keeps its colour as emission.
    void makeUnlit() {
        result_.shading = Shading::Unlit;
        if (const auto emissive = result_.maps.find(MapRole::Emissive); emissive != result_.maps.end())
            result_.maps.try_emplace(MapRole::Color, emissive->second);
        else if (result_.emissive != glm::vec3(0))
            result_.color = result_.emissive;
    }

    void readMaps(MaterialBinding& binding) {
        for (const auto& [type, role] : textureRoles) {
            std::string file = get<aiString>(AI_MATKEY_TEXTURE(type, 0)).value_or(aiString()).C_Str();
            file.resize(std::min(file.size(), file.find('"'))); // An X3D url lists alternatives.
            if (file.starts_with(noFilePrefix)) {
                import_.context.warn(concat("image \"", nameToUtf8(file.substr(noFilePrefix.size())),
                                            "\" names no file, so its map is left out"));
                continue;
            }
            const bool isPlaceholder = file.empty() || file.starts_with("$texture") || file.starts_with("Procedural,");
            if (isPlaceholder || result_.maps.contains(role)) continue;

            SourceMap& map = result_.maps[role];
            locateImage(file, map);
            map.texture.sampler = {wrap(get<int>(AI_MATKEY_MAPPINGMODE_U(type, 0))),
                                   wrap(get<int>(AI_MATKEY_MAPPINGMODE_V(type, 0)))};
            if (const auto transform = get<aiUVTransform>(AI_MATKEY_UVTRANSFORM(type, 0)))
                map.texture.transform = uvMatrix(*transform);
            if (const float strength = get<float>(AI_MATKEY_BUMPSCALING).value_or(0); strength > 0)
                map.strength = strength;
            if (const int channel = get<int>(AI_MATKEY_UVWSRC(type, 0)).value_or(0); channel > 0) {
                if (!binding.usesSecondUvSet) binding.uvChannels[1] = static_cast<unsigned>(channel);
                binding.usesSecondUvSet = true;
                map.texture.uvSet = 1;
            }
        }
    }

    void locateImage(const std::string& file, SourceMap& map) {
        map.request.file.name = nameToUtf8(file);
        const aiTexture* embedded = import_.scene.GetEmbeddedTexture(file.c_str());
        if (!embedded || !embedded->pcData || embedded->mWidth == 0) return;
        if (embedded->mHeight == 0) { // The bytes of an image file.
            if (file.starts_with('*'))
                map.request.file.name = nameToUtf8(concat("image ", file.substr(1), '.', embedded->achFormatHint));
            map.request.embedded = FileData{{reinterpret_cast<const std::byte*>(embedded->pcData), embedded->mWidth}};
            return;
        }
        auto& image = rawImages_[embedded];
        if (!image) image = decodeTexels(*embedded, import_.context.limits());
        map.texture.image = image;
    }

    [[nodiscard]] Wrap wrap(std::optional<int> mode) const {
        if (traits_.wrapModeIsRepeatFlag) return mode == 0 ? Wrap::Clamp : Wrap::Repeat;
        switch (mode.value_or(aiTextureMapMode_Wrap)) {
        case aiTextureMapMode_Clamp:
        case aiTextureMapMode_Decal: return Wrap::Clamp;
        case aiTextureMapMode_Mirror: return Wrap::Mirror;
        default: return Wrap::Repeat;
        }
    }

    [[nodiscard]] glm::mat3x2 uvMatrix(const aiUVTransform& transform) const {
        const glm::vec2 scale(transform.mScaling.x, transform.mScaling.y), middle(0.5f);
        const glm::vec2 shift(transform.mTranslation.x, transform.mTranslation.y);
        const float cosine = std::cos(transform.mRotation), sine = std::sin(transform.mRotation);
        const glm::mat2 linear(scale * glm::vec2(cosine, sine), scale * glm::vec2(-sine, cosine));
        const glm::vec2 offset = traits_.uvTransformAboutCenter ? linear * (shift - middle) + middle : shift;
        if (!allFinite(linear * offset) || scale == glm::vec2(0)) return glm::mat3x2(1);
        return {linear[0], linear[1], offset};
    }

    const aiMaterial& material_;
    const SceneImport& import_;
    const FormatTraits& traits_;
    RawImages& rawImages_;
    SourceMaterial result_;
};

/// The scene's materials, with the real one in the place of each stand-in, or null if there is none.
std::vector<const aiMaterial*> realMaterials(const SceneImport& import) {
    const auto listed = items(import.scene.mMaterials, import.scene.mNumMaterials);
    std::vector<const aiMaterial*> materials(listed.begin(), listed.end());
    const auto nameOf = [](const aiMaterial* material) -> std::string {
        return material ? material->GetName().C_Str() : "";
    };
    std::map<std::string, const aiMaterial*> firstWithName;
    for (const aiMaterial* material : materials) firstWithName.try_emplace(nameOf(material), material);

    for (const aiMaterial*& material : materials) {
        const auto standIn = import.repairs.standIns.find(nameOf(material));
        if (standIn == import.repairs.standIns.end()) continue;
        const auto [real, isMissing] = firstWithName.try_emplace(standIn->second);
        if (isMissing)
            import.context.warn(concat("a mesh names material \"", nameToUtf8(real->first), "\", which is missing"));
        material = real->second;
    }
    return materials;
}

} // namespace

std::vector<MaterialBinding> importMaterials(const SceneImport& import, std::vector<SourceMaterial>& materials) {
    const std::vector<const aiMaterial*> originals = realMaterials(import);
    RawImages rawImages;
    std::vector<MaterialBinding> bindings;
    std::map<std::pair<const aiMaterial*, bool>, MaterialBinding> known;
    for (const aiMesh* mesh : items(import.scene.mMeshes, import.scene.mNumMeshes)) {
        const aiMaterial* material =
            mesh && mesh->mMaterialIndex < originals.size() ? originals[mesh->mMaterialIndex] : nullptr;
        const bool hasColors = mesh && mesh->HasVertexColors(0);
        const auto [entry, isNew] = known.try_emplace({material, hasColors});
        MaterialBinding& binding = entry->second;
        if (isNew) {
            binding.material = static_cast<std::uint32_t>(materials.size());
            materials.push_back(material ? MaterialReader(*material, import, rawImages).read(hasColors, binding)
                                         : SourceMaterial::plain(hasColors));
        }
        bindings.push_back(binding);
    }
    return bindings;
}

} // namespace sheaf
