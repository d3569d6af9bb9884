#include "loaders/step/step_schema.hpp"

#include "core/text.hpp"

namespace sheaf {

StepSchema stepSchemaOf(std::string_view text) {
    const std::string_view start = text.substr(0, 65536);
    const std::size_t signature = start.substr(0, 16384).find("ISO-10303-21");
    const std::size_t quote = start.find('\'', start.find("FILE_SCHEMA", signature));
    if (quote == std::string_view::npos) return StepSchema::None;
    return equalIgnoringCase(start.substr(quote + 1, 3), "IFC") ? StepSchema::Ifc : StepSchema::Cad;
}

} // namespace sheaf
