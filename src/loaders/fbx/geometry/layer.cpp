#include "loaders/fbx/geometry/layer.hpp"

namespace sheaf::fbx {

Layer::Layer(const Record& element, const LayerKind& kind, ExpansionBudget& budget) : width_(kind.width) {
    const std::string_view mapping = element.child("MappingInformationType").value().text;
    if (mapping == "ByPolygonVertex")
        key_ = &Corner::corner;
    else if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint")
        key_ = &Corner::point;
    else if (mapping == "ByPolygon")
        key_ = &Corner::polygon;
    else if (mapping != "AllSame")
        return;

    values_ = element.child(kind.values).numbers<double>(budget);
    count_ = values_.size() / width_;
    if (element.child("ReferenceInformationType").value().text != "Direct" && !kind.indices.empty())
        indices_ = element.child(kind.indices).numbers<std::int32_t>(budget);
}

} // namespace sheaf::fbx
