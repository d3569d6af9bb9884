#pragma once

#include <TDocStd_Document.hxx>

#include <string>
#include <vector>

// From the file on standard input to OpenCASCADE's shapes, with their names and colours, in millimetres.
// Both throw `std::runtime_error` for a file that gives no shape.
namespace sheaf::cad {

[[nodiscard]] Handle(TDocStd_Document) readStep(std::vector<std::string>& warnings);
[[nodiscard]] Handle(TDocStd_Document) readIges(std::vector<std::string>& warnings);

} // namespace sheaf::cad
