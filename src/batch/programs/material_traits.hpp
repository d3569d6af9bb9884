#pragma once

#include <sheaf/batch/draw_list.hpp>
#include <sheaf/resource/material.hpp>

#include <span>
#include <string>

namespace sheaf {

/// All that C++ decides by when it draws a material. Effects turn these on through macros, since their GLSL needs them
/// too, and this is the one place that knows the macros' names.
struct MaterialTraits {
    MaterialTraits() = default;
    /// Each of `macros` is "NAME" or "NAME VALUE".
    MaterialTraits(const Material& material, std::span<const std::string> macros);

    [[nodiscard]] Queue queue() const;
    [[nodiscard]] PartKind kind() const;
    /// Whether it meets the depth buffer as a plain solid does, so that culling can tell what hides what.
    [[nodiscard]] bool hasUsualDepth() const { return testsDepth && writesDepth && depthBias == 0 && drawOrder == 0; }
    /// Whether it is drawn into shadow maps: as a solid, or as glass by what it lets through.
    [[nodiscard]] bool castsShadow() const { return castsSolidShadow || (!catchesShadows && (transmits || !blends)); }
    /// Whether the vertex shader moves vertices in a way that depends on the material, the camera or the time.
    [[nodiscard]] bool movesVertices() const { return displaces || turnsToCamera || widensLines; }
    /// Whether a pass that needs only shapes must still run the effect's code.
    [[nodiscard]] bool changesShape() const {
        return !isPlain && (movesVertices() || cutsOut || discards || sizesPoints);
    }
    /// Whether its values and maps count in a shadow.
    [[nodiscard]] bool changesShadow() const { return changesShape() || transmits; }

    friend auto operator<=>(const MaterialTraits&, const MaterialTraits&) = default;

    // From the effect.
    bool isPlain = false;
    bool displaces = false;
    bool discards = false;
    bool isUnlit = false;
    // From the material's alpha mode, sidedness, technique and parameters.
    bool cutsOut = false;
    bool blends = false;
    bool isPremultiplied = false;
    bool adds = false;
    bool skipsToneMapping = false;
    bool isDoubleSided = false;
    bool transmits = false;
    bool catchesShadows = false;
    bool castsSolidShadow = false;
    bool turnsToCamera = false;
    bool widensLines = false;
    bool sizesPoints = false;
    // From the material's own state.
    bool testsDepth = true;
    bool writesDepth = true;
    float depthBias = 0;
    int drawOrder = 0;
};

/// The macros for a material's alpha mode, sidedness and tone mapping.
[[nodiscard]] std::vector<std::string> macrosOf(AlphaMode alphaMode, bool isDoubleSided, bool isToneMapped = true);

/// The NAME of "NAME VALUE".
[[nodiscard]] inline std::string_view macroName(std::string_view macro) {
    return macro.substr(0, macro.find(' '));
}

} // namespace sheaf
