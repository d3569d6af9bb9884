#pragma once

#include "loaders/common/imported_model.hpp"

#include <functional>

namespace sheaf {

/// What the model points into needs to last only for the call, which in a child process never returns.
using Deliver = std::function<void(ImportedModel imported)>;
/// Reads a model with a library that a damaged file can crash, hang, or have take all memory. Of the context it may use
/// the path, options and limits, `read` and `warn`.
using Import = std::function<void(LoadContext& context, const Deliver& deliver)>;

[[nodiscard]] inline std::shared_ptr<Model> importHere(const Import& import, LoadContext& context) {
    std::shared_ptr<Model> model;
    import(context, [&](ImportedModel imported) { model = finishImport(std::move(imported), context); });
    return model;
}

/// Runs `import` in a child process, so that each of those ends is an `Error` that names the `library`. The size of
/// `file` decides what it may take. Where there is no `fork`, this is `importHere`.
[[nodiscard]] std::shared_ptr<Model> importInChild(std::string_view library, const Import& import, const FileData& file,
                                                   LoadContext& context);

} // namespace sheaf
