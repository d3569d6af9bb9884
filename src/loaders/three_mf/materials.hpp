#pragma once

#include "loaders/three_mf/slicer_project.hpp"

#include <list>

namespace sheaf::three_mf {

/// All that decides a triangle's material.
struct Surface {
    std::string_view name;
    /// Linear. None leaves it to the filament.
    std::optional<std::array<float, 4>> color;
    Filament filament = 0;
    /// Null if there is none.
    const Texture* texture = nullptr;
    const Finish* finish = nullptr;
    /// Whether the alpha of its texture or vertices counts.
    bool blends = false;

    friend auto operator<=>(const Surface&, const Surface&) = default;
};

/// Of surfaces that have no colour, as in the other formats.
inline constexpr glm::vec4 plainGrey(0.6f, 0.6f, 0.6f, 1);

/// Gives the textures of all parts their images. One that is missing or broken gives a warning.
void loadTextures(ModelParts& parts, const Package& package, LoadContext& context);

/// Makes one material for each surface.
class Materials {
public:
    Materials(const SlicerProject& project, ExpansionBudget& budget, LoadContext& context)
        : project_(project), budget_(budget), context_(context) {}

    /// `properties` are those of the part that the surface is from.
    [[nodiscard]] std::shared_ptr<Material> of(const Surface& surface, const Properties& properties);
    /// Keeps a texture that was made here, so that a surface can point at it.
    [[nodiscard]] const Texture* keep(Texture texture) { return &textures_.emplace_back(std::move(texture)); }

private:
    [[nodiscard]] MaterialDescription describe(const Surface& surface) const;
    void addFinishMaps(const Surface& surface, const Properties& properties, MaterialDescription& description);

    const SlicerProject& project_;
    ExpansionBudget& budget_;
    LoadContext& context_;
    std::list<Texture> textures_;
    std::map<Surface, std::shared_ptr<Material>> materials_;
    /// By the kind of finish and the two images that went into each.
    std::map<std::tuple<Finish::Kind, const Image*, const Image*>, std::shared_ptr<Image>> finishMaps_;
};

} // namespace sheaf::three_mf
