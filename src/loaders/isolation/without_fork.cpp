#include "loaders/isolation/isolated_import.hpp"

namespace sheaf {

std::shared_ptr<Model> importInChild(std::string_view /*library*/, const Import& import, const FileData& /*file*/,
                                     LoadContext& context) {
    return importHere(import, context);
}

} // namespace sheaf
