#include "reader/document.hpp"

#include "reader/part_files.hpp"

#include <IGESCAFControl_Reader.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_InterfaceModel.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFApp_Application.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

#include <stdexcept>

#include <sys/resource.h>

namespace sheaf::cad {
namespace {

/// OpenCASCADE opens any file that a STEP file names. Only the library may, through the caller's resolver.
void forbidOpeningFiles() {
    const rlimit none{0, 0};
    if (setrlimit(RLIMIT_NOFILE, &none) != 0)
        throw std::runtime_error("the reader cannot give up its right to open files");
}

/// The first failure in the list, or empty. Not finding another file is none, since the library looks for that.
std::string firstFailure(const Interface_CheckIterator& checks) {
    for (checks.Start(); checks.More(); checks.Next()) {
        const std::string_view failure = checks.Value()->HasFailed() ? checks.Value()->CFail(1) : "";
        if (!failure.empty() && failure.find("external file") == std::string_view::npos) return std::string(failure);
    }
    return {};
}

/// The first fault of the file as a whole that lost an entity, or empty. Many sound files have faults in their header.
std::string firstLoss(const Handle(Interface_Check) & check) {
    for (int number = 1; number <= check->NbFails(); ++number) {
        std::string fault = check->CFail(number);
        for (const char* sign : {"Unresolved", "Syntax", "Parsing", "SEVERAL TIMES"})
            if (fault.find(sign) != std::string::npos) return fault;
    }
    return {};
}

template <class Reader>
Handle(TDocStd_Document) transfer(Reader& reader, const XSControl_Reader& base, const std::string& format,
                                  std::vector<std::string>& warnings) {
    Handle(TDocStd_Document) document;
    XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
    reader.SetColorMode(true);
    reader.SetNameMode(true);
    if (reader.ReadFile("/dev/stdin") != IFSelect_RetDone)
        throw std::runtime_error("it is not valid " + format + "; download or export it again");
    forbidOpeningFiles();

    const std::string syntax = firstLoss(base.Model()->GlobalCheck(true));
    if (!reader.Transfer(document))
        throw std::runtime_error("the " + format + " file has no shapes" + (syntax.empty() ? "" : " (" + syntax + ')'));
    const std::string lost = firstFailure(base.WS()->TransferReader()->TransientProcess()->CheckList(true));
    if (!syntax.empty() || !lost.empty())
        warnings.push_back("some of it could not be read, so parts may be missing (" +
                           (syntax.empty() ? lost : syntax) + ')');
    return document;
}

} // namespace

Handle(TDocStd_Document) readStep(std::vector<std::string>& warnings) {
    STEPCAFControl_Reader reader;
    // Dimensions, tolerances and saved views are not drawn.
    reader.SetGDTMode(false);
    reader.SetViewMode(false);
    reader.SetPropsMode(false);
    Handle(TDocStd_Document) document = transfer(reader, reader.Reader(), "STEP", warnings);
    notePartFiles(reader.Reader().WS(), document);
    return document;
}

Handle(TDocStd_Document) readIges(std::vector<std::string>& warnings) {
    IGESCAFControl_Reader reader;
    // The rest is construction geometry.
    reader.SetReadVisible(true);
    return transfer(reader, reader, "IGES", warnings);
}

} // namespace sheaf::cad
