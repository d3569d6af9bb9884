#include "sample_files.hpp"

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <IGESCAFControl_Writer.hxx>
#include <IGESControl_Controller.hxx>
#include <Interface_Static.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPCAFControl_Controller.hxx>
#include <STEPCAFControl_Writer.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <gp_Circ.hxx>

namespace sheaf::test {
namespace {

class Design {
public:
    explicit Design(CadSample sample) {
        Message::DefaultMessenger()->ChangePrinters().Clear();
        switch (sample) {
        case CadSample::Block: addBlock("Block"); break;
        case CadSample::Cart: addCart(); break;
        case CadSample::Ball: addPart(BRepPrimAPI_MakeSphere(10).Shape(), "Ball"); break;
        case CadSample::Ring: addPart(BRepBuilderAPI_MakeEdge(gp_Circ(gp::XOY(), 10)).Shape(), "Ring"); break;
        case CadSample::FarCube: addPart(BRepPrimAPI_MakeBox({1e7, 0, 0}, 0.1, 0.1, 0.1).Shape(), "Cube"); break;
        }
        shapes_->UpdateAssemblies();
    }

    Handle(TDocStd_Document) document = new TDocStd_Document("BinXCAF");

private:
    static TDF_Label named(const TDF_Label& label, const char* name) {
        TDataStd_Name::Set(label, TCollection_ExtendedString(name, true));
        return label;
    }

    TDF_Label addPart(const TopoDS_Shape& shape, const char* name) {
        return named(shapes_->AddShape(shape, false), name);
    }

    TDF_Label addBlock(const char* name) {
        BRepPrimAPI_MakeBox box(10, 20, 30);
        const TDF_Label block = addPart(box.Shape(), name);
        colors_->SetColor(block, Quantity_Color(0.5, 0.5, 0.5, Quantity_TOC_sRGB), XCAFDoc_ColorSurf);
        colors_->SetColor(shapes_->AddSubShape(block, box.TopFace()), Quantity_Color(Quantity_NOC_RED),
                          XCAFDoc_ColorSurf);
        return block;
    }

    void addCart() {
        const TDF_Label wheel = addPart(BRepPrimAPI_MakeBox(10, 10, 10).Shape(), "Wheel");
        colors_->SetColor(wheel, Quantity_Color(Quantity_NOC_GREEN), XCAFDoc_ColorSurf);
        const TDF_Label axle = named(shapes_->NewShape(), "Axle");
        shapes_->AddComponent(axle, wheel, gp_Trsf());
        gp_Trsf turned;
        turned.SetRotation(gp::OZ(), glm::radians(90.0));
        turned.SetTranslationPart({0, 50, 0});
        named(shapes_->AddComponent(axle, wheel, turned), "Left");

        const TDF_Label cart = named(shapes_->NewShape(), "Cart");
        gp_Trsf moved;
        moved.SetTranslation(gp_Vec(100, 0, 0));
        shapes_->AddComponent(cart, axle, moved);
        shapes_->AddComponent(cart, addBlock("Gehäuse"), gp_Trsf());
    }

    Handle(XCAFDoc_ShapeTool) shapes_ = XCAFDoc_DocumentTool::ShapeTool(document->Main());
    Handle(XCAFDoc_ColorTool) colors_ = XCAFDoc_DocumentTool::ColorTool(document->Main());
};

/// With a prefix for their names, each part gets a file.
void writeStep(CadSample sample, const char* unit, const char* partPrefix, const std::filesystem::path& file) {
    const Design design(sample);
    STEPCAFControl_Controller::Init();
    Interface_Static::SetCVal("write.step.unit", unit);
    STEPCAFControl_Writer writer;
    REQUIRE(writer.Transfer(design.document, STEPControl_AsIs, partPrefix));
    REQUIRE(writer.Write(file.c_str()) == IFSelect_RetDone);
}

} // namespace

std::string stepOf(CadSample sample, const char* unit) {
    const ScratchFolder folder;
    writeStep(sample, unit, nullptr, folder.path() / "a.step");
    return readFile(folder.path() / "a.step");
}

void writeStepFiles(CadSample sample, const std::filesystem::path& file) {
    writeStep(sample, "MM", "part-", file);
}

std::string igesOf(CadSample sample, const char* unit) {
    const Design design(sample);
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.iges";
    IGESControl_Controller::Init();
    Interface_Static::SetCVal("write.iges.unit", unit);
    IGESCAFControl_Writer writer;
    REQUIRE(writer.Transfer(design.document));
    REQUIRE(writer.Write(file.c_str()));
    return readFile(file);
}

} // namespace sheaf::test
