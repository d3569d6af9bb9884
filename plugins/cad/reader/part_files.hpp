#pragma once

#include <TDF_Label.hxx>
#include <TDocStd_Document.hxx>
#include <XSControl_WorkSession.hxx>

#include <string>

// A STEP assembly may keep its parts in other files. They are loaded by the library, so here they are only named.
namespace sheaf::cad {

/// Notes the file of each such part in the document that `session` has filled.
void notePartFiles(const Handle(XSControl_WorkSession) & session, const Handle(TDocStd_Document) & document);

/// As the assembly wrote it. Empty for a part that lies in the same file.
[[nodiscard]] std::string fileOf(const TDF_Label& part);

} // namespace sheaf::cad
