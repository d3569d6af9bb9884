#include "loaders/step/cad_refusal.hpp"

#include "loaders/common/refusing_loader.hpp"
#include "loaders/step/step_schema.hpp"

namespace sheaf {
namespace {

bool isStepOrIges(std::string_view extension, const FileData& data) {
    if (const StepSchema schema = stepSchemaOf(data.text()); schema != StepSchema::None)
        return schema == StepSchema::Cad && extension != ".ifc";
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
