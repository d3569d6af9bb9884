#include "batch/programs/material_traits.hpp"

namespace sheaf {
namespace {

constexpr std::string_view alphaMask = "ALPHA_MASK", alphaBlend = "ALPHA_BLEND", doubleSided = "DOUBLE_SIDED";
/// The first two come with `alphaBlend`.
constexpr std::string_view alphaPremultiplied = "ALPHA_PREMULTIPLIED", alphaAdd = "ALPHA_ADD",
                           skipsToneMapping = "SKIPS_TONE_MAPPING";

struct MacroMeaning {
    std::string_view name;
    bool MaterialTraits::* trait;
};

constexpr MacroMeaning meanings[] = {{"UNLIT", &MaterialTraits::isUnlit},
                                     {alphaMask, &MaterialTraits::cutsOut},
                                     {alphaBlend, &MaterialTraits::blends},
                                     {alphaPremultiplied, &MaterialTraits::isPremultiplied},
                                     {alphaAdd, &MaterialTraits::adds},
                                     {skipsToneMapping, &MaterialTraits::skipsToneMapping},
                                     {doubleSided, &MaterialTraits::isDoubleSided},
                                     {"TRANSMISSION", &MaterialTraits::transmits},
                                     {"SHADOW_CATCHER", &MaterialTraits::catchesShadows},
                                     {"SOLID_SHADOW", &MaterialTraits::castsSolidShadow},
                                     {"BILLBOARD", &MaterialTraits::turnsToCamera},
                                     {"WIDE_LINES", &MaterialTraits::widensLines},
                                     {"POINT_DIAMETER", &MaterialTraits::sizesPoints},
                                     {"POINT_SIZE", &MaterialTraits::sizesPoints}};

} // namespace

MaterialTraits::MaterialTraits(const Material& material, std::span<const std::string> macros)
    : isPlain(material.effect()->description().program.has_value()),
      displaces(material.effect()->description().displacement != nullptr),
      discards(material.effect()->traits().discards), isUnlit(isPlain || material.effect()->traits().isUnlit),
      testsDepth(material.depth().test), writesDepth(material.depth().write), depthBias(material.depth().bias),
      drawOrder(material.drawOrder()) {
    for (const std::string& macro : macros)
        for (const MacroMeaning& meaning : meanings)
            if (macroName(macro) == meaning.name) this->*meaning.trait = true;
}

Queue MaterialTraits::queue() const {
    if (catchesShadows) return Queue::Underlay;
    if (transmits) return Queue::Transmissive;
    // What shows through everything has to come after it.
    if (blends || (!testsDepth && drawOrder >= 0)) return Queue::Blended;
    return cutsOut ? Queue::Masked : Queue::Opaque;
}

PartKind MaterialTraits::kind() const {
    PartKind kind{drawOrder, queue()};
    if (blends && !adds) kind.traits |= PartKind::Covers;
    if (adds || isPremultiplied) kind.traits |= PartKind::Glows;
    if (skipsToneMapping) kind.traits |= PartKind::SkipsToneMapping;
    if (!testsDepth) kind.traits |= PartKind::SkipsDepthTest;
    if (!writesDepth) kind.traits |= PartKind::SkipsDepthWrite;
    return kind;
}

std::vector<std::string> macrosOf(AlphaMode alphaMode, bool isDoubleSided, bool isToneMapped) {
    std::vector<std::string> macros;
    if (alphaMode == AlphaMode::Mask) macros.emplace_back(alphaMask);
    if (isBlended(alphaMode)) macros.emplace_back(alphaBlend);
    if (alphaMode == AlphaMode::Premultiplied) macros.emplace_back(alphaPremultiplied);
    if (alphaMode == AlphaMode::Add) macros.emplace_back(alphaAdd);
    if (!isToneMapped) macros.emplace_back(skipsToneMapping);
    if (isDoubleSided) macros.emplace_back(doubleSided);
    return macros;
}

} // namespace sheaf
