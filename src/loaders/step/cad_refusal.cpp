#include "loaders/step/cad_refusal.hpp"

#include "loaders/common/refusing_loader.hpp"

namespace sheaf {
namespace {

bool isStepOrIges(std::string_view extension, const FileData& data) {
    const std::string_view start = data.text().substr(0, 16384);
    const std::string_view header = start.substr(0, start.find("ENDSEC"));
    // IFC is written in STEP's syntax, and only its schema tells it apart.
    if (const std::size_t schema = header.find("FILE_SCHEMA"); schema != std::string_view::npos) {
        if (header.find("'IFC", schema) != std::string_view::npos) return false;
        if (header.find("ISO-10303-21") != std::string_view::npos) return extension != ".ifc";
    }
    return extension == ".step" || extension == ".stp" || extension == ".iges" || extension == ".igs";
}

} // namespace

std::shared_ptr<const IResourceLoader> makeCadRefusal() {
    return std::make_shared<RefusingLoader>(
        typeid(Model), isStepOrIges,
        "STEP and IGES files need the library sheaf::cad; build Sheaf with SHEAF_WITH_CAD, which needs OpenCASCADE, "
        "and in a program of your own call addCadLoaders");
}

} // namespace sheaf
