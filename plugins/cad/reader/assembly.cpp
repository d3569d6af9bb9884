#include "reader/assembly.hpp"

#include "reader/part_files.hpp"

#include <BRepBndLib.hxx>
#include <Bnd_Box.hxx>
#include <TDF_Tool.hxx>
#include <TDataStd_Name.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <map>

namespace sheaf::cad {
namespace {

using Labels = NCollection_Sequence<TDF_Label>;

Labels rootsOf(const Handle(TDocStd_Document) & document) {
    Labels roots;
    XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetFreeShapes(roots);
    return roots;
}

/// In UTF-8. Empty if it has none, or one that OpenCASCADE made up.
std::string nameOf(const TDF_Label& label) {
    Handle(TDataStd_Name) attribute;
    if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return {};
    std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
    const bool isKind = name == "COMPOUND" || name == "SOLID" || name == "SHELL" || name == "FACE";
    return isKind || name.starts_with("=>") || name.starts_with("Open CASCADE STEP translator") ? "" : name;
}

/// Most programs only number the placings of a part, as "NAUO12" or "12".
bool isOnlyANumber(std::string_view name) {
    if (name.starts_with("NAUO")) name.remove_prefix(4);
    return name.find_first_not_of("0123456789 ") == std::string_view::npos;
}

glm::dmat4 toMatrix(const gp_Trsf& transform) {
    glm::dmat4 matrix(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column) matrix[column][row] = transform.Value(row + 1, column + 1);
    return matrix;
}

class Describer {
public:
    Describer(const Handle(TDocStd_Document) & document, const Fineness& fineness, Reply& reply)
        : colors_(XCAFDoc_DocumentTool::ColorTool(document->Main())), fineness_(fineness), reply_(reply) {}

    /// `label` is a part or an assembly, or the placing of one.
    void addNode(const TDF_Label& label, std::optional<std::uint32_t> parent) {
        TDF_Label product = label;
        XCAFDoc_ShapeTool::GetReferredShape(label, product);
        Node node{.name = nameOf(label),
                  .parent = parent,
                  .transform = toMatrix(XCAFDoc_ShapeTool::GetLocation(label).Transformation()),
                  .color = colorOf(label),
                  .isVisible = colors_->IsVisible(label) && colors_->IsVisible(product),
                  .file = fileOf(product)};
        if (isOnlyANumber(node.name)) node.name = nameOf(product);
        if (!node.color) node.color = colorOf(product);
        if (!node.color && parent) node.color = reply_.nodes[*parent].color;
        if (!XCAFDoc_ShapeTool::IsAssembly(product)) node.shape = shapeOf(product);

        const auto index = static_cast<std::uint32_t>(reply_.nodes.size());
        reply_.nodes.push_back(std::move(node));
        Labels components;
        XCAFDoc_ShapeTool::GetComponents(product, components);
        for (const TDF_Label& component : components) addNode(component, index);
    }

    [[nodiscard]] int lostFaces() const { return lostFaces_; }

private:
    [[nodiscard]] Color colorOf(const TDF_Label& label) const {
        Quantity_ColorRGBA color;
        for (const XCAFDoc_ColorType type : {XCAFDoc_ColorSurf, XCAFDoc_ColorGen})
            if (colors_->GetColor(label, type, color)) return toLinear(color);
        return std::nullopt;
    }

    std::uint32_t shapeOf(const TDF_Label& part) {
        TCollection_AsciiString address;
        TDF_Tool::Entry(part, address);
        const auto [entry, isNew] =
            shapes_.try_emplace(address.ToCString(), static_cast<std::uint32_t>(shapes_.size()));
        if (isNew) {
            MeshedShape meshed = meshShape(part, fineness_);
            meshed.shape.name = nameOf(part);
            lostFaces_ += meshed.lostFaces;
            reply_.shapes.push_back(std::move(meshed.shape));
        }
        return entry->second;
    }

    Handle(XCAFDoc_ColorTool) colors_;
    const Fineness& fineness_;
    Reply& reply_;
    std::map<std::string, std::uint32_t> shapes_;
    int lostFaces_ = 0;
};

} // namespace

double diagonalOf(const Handle(TDocStd_Document) & document) {
    Bnd_Box box;
    for (const TDF_Label& root : rootsOf(document)) BRepBndLib::Add(XCAFDoc_ShapeTool::GetShape(root), box);
    if (box.IsOpen()) box = box.FinitePart();
    return box.IsVoid() ? 0 : std::sqrt(box.SquareExtent());
}

void describeAssembly(const Handle(TDocStd_Document) & document, const Fineness& fineness, Reply& reply) {
    Describer describer(document, fineness, reply);
    for (const TDF_Label& root : rootsOf(document)) describer.addNode(root, std::nullopt);
    if (describer.lostFaces() > 0)
        reply.warnings.push_back(std::to_string(describer.lostFaces()) +
                                 " of its faces could not be meshed, and are left out");
}

} // namespace sheaf::cad
