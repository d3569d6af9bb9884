#include "batch/programs/material_traits.hpp"

namespace sheaf {
namespace {

constexpr std::string_view alphaMask = "ALPHA_MASK", alphaBlend = "ALPHA_BLEND", doubleSided = "DOUBLE_SIDED";

struct MacroMeaning {
    std::string_view name;
    bool MaterialTraits::* trait;
};

constexpr MacroMeaning meanings[] = {{"UNLIT", &MaterialTraits::isUnlit},
                                     {alphaMask, &MaterialTraits::cutsOut},
                                     {alphaBlend, &MaterialTraits::blends},
                                     {doubleSided, &MaterialTraits::isDoubleSided},
                                     {"TRANSMISSION", &MaterialTraits::transmits},
                                     {"SHADOW_CATCHER", &MaterialTraits::catchesShadows},
                                     {"SOLID_SHADOW", &MaterialTraits::castsSolidShadow},
                                     {"BILLBOARD", &MaterialTraits::turnsToCamera},
                                     {"WIDE_LINES", &MaterialTraits::widensLines},
                                     {"POINT_DIAMETER", &MaterialTraits::sizesPoints},
                                     {"POINT_SIZE", &MaterialTraits::sizesPoints}};

} // namespace

MaterialTraits::MaterialTraits(const Effect& effect, std::span<const std::string> macros)
    : isPlain(effect.description().program.has_value()), displaces(effect.description().displacement != nullptr),
      discards(effect.traits().discards), isUnlit(isPlain || effect.traits().isUnlit) {
    for (const std::string& macro : macros)
        for (const MacroMeaning& meaning : meanings)
            if (macroName(macro) == meaning.name) this->*meaning.trait = true;
}

Queue MaterialTraits::queue() const {
    if (catchesShadows) return Queue::Underlay;
    if (transmits) return Queue::Transmissive;
    if (blends) return Queue::Blended;
    return cutsOut ? Queue::Masked : Queue::Opaque;
}

std::vector<std::string> macrosOf(AlphaMode alphaMode, bool isDoubleSided) {
    std::vector<std::string> macros;
    if (alphaMode == AlphaMode::Mask) macros.emplace_back(alphaMask);
    if (alphaMode == AlphaMode::Blend) macros.emplace_back(alphaBlend);
    if (isDoubleSided) macros.emplace_back(doubleSided);
    return macros;
}

} // namespace sheaf
