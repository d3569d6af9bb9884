#pragma once

#include "commands.hpp"

#include <sheaf/resource/model.hpp>

namespace sheaf::cli {

/// A copy of a model that shows a number for each vertex through a colour map. The model itself stays as it is, since
/// others may share its meshes and materials.
class ColorCoding {
public:
    /// The request must have a source. Throws if the model has no such numbers.
    ColorCoding(const Model& plain, const ColorRequest& request);

    /// Takes on everything of the request but its source. That uploads no vertices.
    void restyle(const ColorRequest& request);

    [[nodiscard]] const std::shared_ptr<Model>& model() const { return model_; }
    [[nodiscard]] const ColorMap& map() const { return map_; }
    /// The model's least and greatest value.
    [[nodiscard]] const std::array<double, 2>& fullRange() const { return fullRange_; }
    /// None if there is to be no legend.
    [[nodiscard]] const std::optional<std::string>& legendTitle() const { return legendTitle_; }

private:
    std::shared_ptr<Model> model_;
    /// For parts with one side, and with two.
    std::array<std::shared_ptr<Material>, 2> paints_{std::make_shared<Material>(), std::make_shared<Material>()};
    std::array<double, 2> fullRange_{};
    ColorMap map_;
    std::optional<std::string> legendTitle_;
};

} // namespace sheaf::cli
