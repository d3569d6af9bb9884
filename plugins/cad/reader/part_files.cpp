#include "reader/part_files.hpp"

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <StepAP214_AppliedExternalIdentificationAssignment.hxx>
#include <StepBasic_DocumentFile.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TDataStd_AsciiString.hxx>
#include <TopoDS_Shape.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_TransferReader.hxx>

namespace sheaf::cad {
namespace {

/// OpenCASCADE's own `FileName` gives nothing for an AP214 file that it does not find on the disk.
std::string writtenName(const STEPConstruct_ExternRefs& references, int number) {
    const Handle(StepBasic_DocumentFile) file = references.DocFile(number);
    if (file.IsNull()) return references.FileName(number) ? references.FileName(number) : "";

    for (Interface_EntityIterator users = references.Graph().Sharings(file); users.More(); users.Next()) {
        const auto naming = Handle(StepAP214_AppliedExternalIdentificationAssignment)::DownCast(users.Value());
        if (!naming.IsNull() && !naming->AssignedId().IsNull() && !naming->AssignedId()->IsEmpty())
            return naming->AssignedId()->ToCString();
    }
    return file->Id().IsNull() ? "" : file->Id()->ToCString();
}

} // namespace

void notePartFiles(const Handle(XSControl_WorkSession) & session, const Handle(TDocStd_Document) & document) {
    STEPConstruct_ExternRefs references(session);
    references.LoadExternRefs();
    const Handle(Transfer_TransientProcess) results = session->TransferReader()->TransientProcess();
    for (int number = 1; number <= references.NbExternRefs(); ++number) {
        const Handle(StepBasic_ProductDefinition) product = references.ProdDef(number);
        if (product.IsNull()) continue;
        const TopoDS_Shape shape = TransferBRep::ShapeResult(results, product);
        // The file of a part that has a shape here is only a drawing or the like.
        if (shape.IsNull() || shape.NbChildren() > 0) continue;
        const TDF_Label part = XCAFDoc_DocumentTool::ShapeTool(document->Main())->FindShape(shape);
        if (!part.IsNull()) TDataStd_AsciiString::Set(part, writtenName(references, number).c_str());
    }
}

std::string fileOf(const TDF_Label& part) {
    Handle(TDataStd_AsciiString) name;
    return part.FindAttribute(TDataStd_AsciiString::GetID(), name) ? name->Get().ToCString() : "";
}

} // namespace sheaf::cad
